// Carries a camera from the pane that it was framed in to the one that shows it.
#pragma once

#include "app/layout/geometry.hpp"
#include "app/scene/code.hpp"

namespace gridscope {

struct Framing {
  Framing(const Pane& framed_in, Vec2 shown_in)
      : pane(framed_in.value_or(shown_in)), ratio(smaller(shown_in / pane)) {}

  Vec2 pane;
  double ratio;  // of a length here to the same length there
};

}  // namespace gridscope
