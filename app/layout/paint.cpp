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
  return paintOf(scene, palette, cell, grain, activityOf(scene).markOf(scene, cell, grain != Grain::Threads));
}

Paint paintOf(const Scene& scene, const Palette& palette, const ThreadRecord& cell, Grain grain, Mark mark) {
  const Theme& theme = themeOf(scene.theme);
  const bool shows_warps = palette.colorBy() == ColorBy::Warp || palette.colorBy() == ColorBy::WarpState;
  if (mark != Mark::Working && (mark != Mark::Stopped || !shows_warps)) return styleOf(mark, theme);
  return {blurs(palette.colorBy(), grain) ? palette.blur() : palette.fillOfWorker(cell),
          mark == Mark::Stopped ? theme.paper : Color{}};
}

}  // namespace gridscope
