#include "app/layout/cells.hpp"

#include "app/layout/flat_cells.hpp"

namespace gridscope {

Paint paintOf(const Picture& picture, Dim3 global, Grain grain) {
  return paintOf(picture.scene, picture.palette, threadAt(picture.scene.launch, global), grain);
}

Grain addCells(Drawing& drawing, const Picture& picture, const FlatView& view, Dim3 origin, bool on_pixels) {
  const CellColors colors{[&](Dim3 global, Grain grain) { return paintOf(picture, global, grain); },
                          [&](Dim3 block_idx) { return picture.palette.border(hueOfBlock(block_idx)); },
                          picture.palette.colorBy() == ColorBy::Block ? 9 : 5.5, on_pixels};
  return addFlatCells(drawing, view, colors, origin);
}

}  // namespace gridscope
