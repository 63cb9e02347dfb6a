#include "app/figure/cells.hpp"

#include "app/layout/flat_cells.hpp"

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

Paint paintOf(const Picture& picture, Dim3 global, Grain grain) {
  const Palette& palette = picture.palette;
  const Theme& theme = themeOf(picture.scene.theme);
  const ThreadRecord cell = threadAt(picture.scene.launch, global);
  const Mark mark = markOf(picture.scene, cell);
  const bool shows_warps = palette.colorBy() == ColorBy::Warp || palette.colorBy() == ColorBy::WarpState;
  if (mark == Mark::Working || (mark == Mark::Stopped && shows_warps)) {
    return {blurs(palette.colorBy(), grain) ? palette.blur() : palette.fill(cell),
            mark == Mark::Stopped ? theme.paper : Color{}};
  }
  const MarkStyle style = styleOf(mark, theme);
  return {style.fill, style.hatch,
          mark == Mark::Uncovered || mark == Mark::PastEnd ? Stripes::Crossed : Stripes::Rising};
}

Grain addCells(Drawing& drawing, const Picture& picture, const FlatView& view, Dim3 origin) {
  const CellColors colors{[&](Dim3 global, Grain grain) { return paintOf(picture, global, grain); },
                          [&](Dim3 block_idx) { return picture.palette.border(hueOfBlock(block_idx)); },
                          picture.palette.colorBy() == ColorBy::Block ? 9 : 5.5};
  return addFlatCells(drawing, view, colors, origin);
}

}  // namespace gridscope
