// In the presenter, a step whose figure is not the view: a block pulled out, an image or an unrolled array.
#pragma once

#include "app/ui/code/cached.hpp"
#include "app/ui/kit/painter.hpp"
#include "app/ui/state/session.hpp"

namespace gridscope {

class FigurePane {
 public:
  // False, with nothing drawn, if the step shows the view.
  bool draw(Painter& ui, Session& session, const Rect& area);

 private:
  Cached<Drawing> drawing_;
  FigureKind kind_ = FigureKind::View;
};

}  // namespace gridscope
