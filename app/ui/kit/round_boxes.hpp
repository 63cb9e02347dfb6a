// Boxes with round corners, as a few rectangles and four stamps. ImGui's own are hundreds of long, thin
// triangles, which took software OpenGL a third of each frame.
#pragma once

#include <map>

#include "app/layout/geometry.hpp"
#include "app/layout/theme.hpp"

namespace gridscope {

class RoundBoxes {
 public:
  // In pixels, with `rect` on whole ones. The line lies inside it, and a width of 0 fills it.
  void draw(const Rect& rect, double radius, double line_width, Color color, double density);

 private:
  int stampFor(int radius, int line_width);

  std::map<std::pair<int, int>, int> stamps_;  // places in the font atlas
};

}  // namespace gridscope
