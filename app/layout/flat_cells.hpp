// The 2D lattice as shapes. Their number follows the room, not the threads.
#pragma once

#include "app/layout/flat_view.hpp"
#include "app/layout/tiles.hpp"

namespace gridscope {

struct CellColors {
  std::function<Paint(Dim3 global, Grain grain)> paint;
  std::function<Color(Dim3 block_idx)> border;
  double smallest_framed = 9;  // block, in points
  bool on_pixels = false;      // gaps under a pixel wide would come and go, and look like a pattern
};

// `origin` is where the view's lattice starts in the launch: not 0 when it holds just one block.
Grain addFlatCells(Drawing& drawing, const FlatView& view, const CellColors& colors, Dim3 origin = {});

}  // namespace gridscope
