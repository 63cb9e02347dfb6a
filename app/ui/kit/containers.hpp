// Panels, menus and dialogs. Inside each, content flows down from the top.
#pragma once

#include "app/ui/kit/painter.hpp"

namespace gridscope {

// A fixed part of the window, open for as long as this lives.
class Panel {
 public:
  // None has a background: clearing the window paints those, which is far quicker in software.
  enum class Kind : std::uint8_t { Scrolling, Fixed, Overlay };

  Panel(const char* name, const Rect& rect, Kind kind, Vec2 padding = {18, 12});
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel();
};

// A menu or a dialog, to fill only if it converts to true.
class Popup {
 public:
  // Opens under `anchor` when `open_now`, and closes on a click outside or Esc.
  static Popup menu(const char* name, bool open_now, const Rect& anchor, double width);
  // Shown for as long as this is called. `open` turns false on Esc or Close.
  static Popup dialog(Painter& ui, const char* title, double width, bool& open);
  Popup(const Popup&) = delete;
  Popup& operator=(const Popup&) = delete;
  ~Popup();

  explicit operator bool() const { return shown_; }
  static void close();
  [[nodiscard]] static bool anyIsOpen();

 private:
  explicit Popup(bool shown) : shown_(shown) {}

  bool shown_;
};

// The lines that part the stage from the panels around it.
void frameStage(const Painter& ui, const Rect& stage);

// Takes the next strip of the current panel, with `gap` above it.
Rect nextRow(double height, double gap = 0);
double rowWidth();
// Calls `draw(index, rect)` for each of the rows that is in sight.
void visibleRows(size_t count, double height, const std::function<void(size_t, Rect)>& draw);

// Cuts a piece, and a gap, off one end of `row`.
Rect takeLeft(Rect& row, double width, double gap = 6);
Rect takeRight(Rect& row, double width, double gap = 6);

}  // namespace gridscope
