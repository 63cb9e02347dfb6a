// Puts the panels together into a frame.
#pragma once

#include "app/ui/dialogs/dialogs.hpp"
#include "app/ui/presenter.hpp"

namespace gridscope {

class App {
 public:
  explicit App(Session& session) : session_(session) {}

  // Draws one frame into the window. Returns the seconds until it needs another, if no event comes.
  double frame();
  [[nodiscard]] bool wantsDigits() const { return ui_.wantsDigits(); }

  bool always_draws = false;  // for those who read the pixels back, or time them

 private:
  enum class Drawer : std::uint8_t { Sliders, Details, Memory, Picture };

  [[nodiscard]] bool wantsFingers() const;
  [[nodiscard]] double density() const;
  void editor(Backdrop& backdrop);
  void uprightEditor(Backdrop& backdrop);
  void sidewaysEditor(Backdrop& backdrop);
  // One panel at a time, under the stage or beside it.
  void drawers(Rect area);
  // Takes its room off the top of `area`.
  void compactBar(Rect& area);
  // The stage, less the notice at its foot.
  void stageWithNotice(Rect area);
  void rightPanel();

  Session& session_;
  Painter ui_;
  Stage stage_;
  Presenter presenter_;
  Dialogs dialogs_;
  std::string go_to_text_;
  Drawer drawer_ = Drawer::Sliders;  // what a phone shows with the stage
  bool more_buttons_ = false;        // and above it
};

}  // namespace gridscope
