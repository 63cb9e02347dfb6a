// Fields to type in.
#pragma once

#include "app/ui/kit/widgets.hpp"

namespace gridscope {

struct Typing {
  bool changed = false;
  bool entered = false;
};

struct FieldOptions {
  std::string_view hint;
  Face face = Face::Sans;
  bool multiline = false;
  bool focus_now = false;
  bool wrong = false;
  bool numeric = false;      // asks a touch screen for its keypad
  bool rests_right = false;  // as a number does
};

Typing textField(Painter& ui, std::string_view name, const Rect& rect, std::string& text,
                 const FieldOptions& options = {});

struct NumberRange {
  u64 least = 0;
  u64 most = 0;
};

// What is being typed or was last touched. It outlives the frame, and one serves all number controls.
struct NumberEditing {
  std::string name;  // of the field that has the cursor
  std::string text;
  std::string error;
  std::string refusal;  // why the field that was just left kept its value
  u64 before = 0;
  std::string slider;          // that the arrow keys move
  bool arrows_step = true;     // false while they belong to a clicker, and then + and - step
  bool pointer_counts = true;  // the arrow keys move the slider under it
  bool arrows_taken = false;   // in this frame
};

// True if it changed the value. Wheel and arrow keys step by one.
bool numberField(Painter& ui, NumberEditing& editing, const std::string& name, const Rect& rect, u64& value,
                 NumberRange range);

bool stepNumber(u64& value, NumberRange range, int steps);
// Whole notches of the wheel over the last control, unless its panel scrolls.
int wheelSteps();

}  // namespace gridscope
