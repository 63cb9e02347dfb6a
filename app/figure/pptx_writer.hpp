// A PowerPoint file, as ECMA-376 describes it. Its fixed parts are in pptx/.
#pragma once

#include <functional>
#include <string>

#include "app/layout/geometry.hpp"
#include "app/layout/text_wrap.hpp"
#include "app/layout/theme.hpp"

namespace gridscope {

// Places and sizes are in points. Text between `backticks` is code.
struct Slide {
  std::string title;
  double title_size = 0;
  std::string svg;
  std::string png;
  std::string description;
  Rect figure_place;
  std::string caption;
  std::string answer;  // under the caption
  double caption_size = 0;
  std::string notes;
};

struct SlideDesign {
  std::string title;
  Vec2 size;
  Rect title_place;
  Rect caption_place;
  Theme theme;
};

std::string writePptx(const SlideDesign& design, size_t count, const std::function<Slide(size_t)>& slideAt);

}  // namespace gridscope
