// Find, which takes the place of the editor's heading while it is open.
#pragma once

#include "app/editor/text_editor.hpp"
#include "app/ui/state/session.hpp"

namespace gridscope {

class FindBar {
 public:
  // A selection within one line becomes what is looked for.
  void open(const std::string& selected);
  // True if it moved the selection.
  bool draw(Painter& ui, Session& session, TextEditor& editor, Rect row);

  [[nodiscard]] bool isOpen() const { return open_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  // True once after it has closed, when the keyboard goes back to the editor.
  bool takeClosing() { return std::exchange(closing_, false); }

 private:
  std::string text_;
  bool open_ = false;
  bool focus_ = false;
  bool closing_ = false;
};

}  // namespace gridscope
