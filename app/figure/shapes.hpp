// Measuring, moving and combining drawings, and a few shapes that several figures use.
#pragma once

#include <optional>

#include "app/layout/tiles.hpp"

namespace gridscope {

template <class... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};

// Everything that leaves ink. Empty, at the origin, if nothing does.
Rect boundsOf(const Drawing& drawing);

// The part's clips do not outlast it.
void append(Drawing& drawing, Drawing part, Vec2 offset = Vec2(0));

// About the origin.
Drawing scaled(Drawing drawing, double factor);

// A line through the points, with a head at the last.
void addArrow(Drawing& drawing, std::vector<Vec2> points, Color color);

// Wraps text downward from the top of `room`, ends it with an ellipsis if it does not fit, and returns
// the height that it took.
double addParagraph(Drawing& drawing, const Rect& room, std::string_view text, double size, Color color,
                    Face face = Face::Sans);

}  // namespace gridscope
