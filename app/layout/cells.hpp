// A picture's cells as vector shapes: what the shaders draw in the window.
#pragma once

#include "app/layout/paint.hpp"
#include "app/layout/picture.hpp"

namespace gridscope {

Paint paintOf(const Picture& picture, Dim3 global, Grain grain);

// `origin` is where the view's lattice starts in the scene's launch: not 0 when it holds just one block.
Grain addCells(Drawing& drawing, const Picture& picture, const FlatView& view, Dim3 origin = {},
               bool on_pixels = false);
Grain addCells(Drawing& drawing, const Picture& picture, const SolidView& view, Dim3 origin = {});

}  // namespace gridscope
