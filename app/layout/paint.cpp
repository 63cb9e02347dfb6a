#include "app/layout/paint.hpp"

namespace gridscope {

bool blurs(ColorBy color_by, Grain grain) {
  switch (color_by) {
    case ColorBy::Thread:
    case ColorBy::Warp:
    case ColorBy::Lane: return grain != Grain::Threads;
    case ColorBy::Block:
    case ColorBy::Sm:
    case ColorBy::StartOrder: return grain == Grain::Regions;
    default: return false;
  }
}

Paint paintOf(const Scene& scene, const Palette& palette, const ThreadRecord& cell, Grain grain) {
  const Theme& theme = themeOf(scene.theme);
  const Mark mark = markOf(scene, cell);
  const bool shows_warps = palette.colorBy() == ColorBy::Warp || palette.colorBy() == ColorBy::WarpState;
  if (mark == Mark::Working || (mark == Mark::Stopped && shows_warps)) {
    return {blurs(palette.colorBy(), grain) ? palette.blur() : palette.fill(cell),
            mark == Mark::Stopped ? theme.paper : Color{}};
  }
  const MarkStyle style = styleOf(mark, theme);
  return {style.fill, style.hatch,
          mark == Mark::Uncovered || mark == Mark::PastEnd ? Stripes::Crossed : Stripes::Rising};
}

}  // namespace gridscope
