// Presenter mode: the stage, the sliders that matter and a caption, in type for the back of a hall.
#pragma once

#include "app/ui/backdrop.hpp"
#include "app/ui/stage/figure_pane.hpp"
#include "app/ui/stage/stage.hpp"

namespace gridscope {

class Presenter {
 public:
  // It lays itself out on a page of this many points, which makes 14-point text 32 pixels high at 1080p.
  static constexpr Vec2 kPage{834, 469};
  static constexpr double kTextSize = 14;
  static constexpr double kWidestUpright = 560;

  void draw(Painter& ui, Session& session, Stage& stage, Backdrop& backdrop);
  // Steps once the frame is in the window, so that the next step can fade in over it.
  void afterFrame(Session& session);
  [[nodiscard]] bool isAboutToMove() const { return move_ != Move::None; }

 private:
  enum class Move : std::uint8_t { None, Forward, Back, First, Last, Leave, Explore };

  void readKeys(Session& session);
  void sidebar(Painter& ui, Session& session, const Rect& area);
  // These take what they need of `row`.
  void stepButtons(Painter& ui, Session& session, Rect& row);
  void footer(Painter& ui, Session& session, const Rect& area);
  void fade(Session& session);

  Move move_ = Move::None;
  bool just_revealed_ = false;  // by the last move
  FigurePane figure_;
  RenderTarget last_step_;
  std::optional<double> fade_start_;
};

}  // namespace gridscope
