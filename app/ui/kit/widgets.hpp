// Buttons, choices and text. Those that take no rectangle take the panel's next row.
#pragma once

#include <span>

#include "app/ui/kit/containers.hpp"

namespace gridscope {

// On a touch screen these are large enough for a finger.
double controlHeight();
double sliderHeight();

struct Contact {
  bool hovered = false;
  bool held = false;
  bool clicked = false;
};

// Makes a rectangle respond to the pointer. `name` is unique in its panel, and is what tests call it.
Contact sense(Painter& ui, std::string_view name, const Rect& rect, bool any_button = false);

enum class Look : std::uint8_t { Plain, On, Disabled, Menu };
constexpr Look onIf(bool on) { return on ? Look::On : Look::Plain; }
constexpr Look enabledIf(bool enabled) { return enabled ? Look::Plain : Look::Disabled; }

bool button(Painter& ui, const Rect& rect, std::string_view text, Look look = Look::Plain,
            std::string_view name = {});
double buttonWidth(const Painter& ui, std::string_view text, Look look = Look::Plain);
// A button of its natural width, taken off the left of `row`.
bool nextButton(Painter& ui, Rect& row, std::string_view text, Look look = Look::Plain,
                std::string_view name = {});
bool checkbox(Painter& ui, const Rect& rect, std::string_view text, bool& value);
// A row of a menu or a list, with a dimmer note at its right end.
bool listItem(Painter& ui, const Rect& rect, std::string_view text, Look look, std::string_view note,
              std::string_view name = {});
inline bool listItem(Painter& ui, std::string_view text, Look look = Look::Plain, std::string_view note = {},
                     std::string_view name = {}) {
  return listItem(ui, nextRow(controlHeight()), text, look, note, name);
}

// A row of buttons, one for each value. True if one was clicked.
template <class Enum>
bool choiceButtons(Painter& ui, Rect& row, Enum& value) {
  const Enum before = value;
  for (size_t i = 0; i < kChoices<Enum>.size(); ++i) {
    if (nextButton(ui, row, kChoices<Enum>[i].title, onIf(before == Enum(i)))) value = Enum(i);
  }
  return value != before;
}

template <class Enum>
double choiceButtonsWidth(const Painter& ui) {
  double width = 0;
  for (const Choice& choice : kChoices<Enum>) width += buttonWidth(ui, choice.title) + 6;
  return width;
}

template <class Enum>
bool choiceItems(Painter& ui, Enum& value) {
  bool chosen = false;
  for (size_t i = 0; i < kChoices<Enum>.size(); ++i) {
    if (!listItem(ui, kChoices<Enum>[i].title, onIf(value == Enum(i)))) continue;
    value = Enum(i);
    chosen = true;
  }
  return chosen;
}

// One line, cut short with an ellipsis if it does not fit. A size of 0 is the ordinary one.
void label(Painter& ui, const Rect& rect, std::string_view text, Color color, Face face = Face::Sans,
           double size = 0, Align align = Align::Left);
void heading(Painter& ui, std::string_view text, double gap = 14);
void paragraph(Painter& ui, std::string_view text, Color color, double gap = 6, Face face = Face::Sans,
               double size = 0);
// A name, with its value at the right, or below if that is too long.
void fact(Painter& ui, std::string_view name, std::string_view value, std::optional<Color> color = {});
void separator(Painter& ui);
void tooltip(Painter& ui, std::string_view text, std::optional<Color> color = {});

// Code in a frame. Returns the frame.
struct CodeLine {
  std::string text;
  Color color;
  Face face = Face::Mono;
};
Rect codeCard(Painter& ui, std::span<const CodeLine> lines, double gap = 8, double size = 15);
// Writes monospace text with the components of each tuple, "(3, 2)", in their axes' colors.
void drawTuples(Painter& ui, Vec2 at, std::string_view text, double size, bool reversed = false);

// "Ctrl+S" as this machine's keyboard has it: "Cmd+S" on a Mac.
std::string keyName(std::string_view keys);

// An error's lowercase clause as a sentence.
std::string asSentence(std::string_view clause);
std::vector<std::string> splitLines(std::string_view text);

}  // namespace gridscope
