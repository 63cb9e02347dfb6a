// How a thread is painted as a shape: what the shaders do for each pixel.
#pragma once

#include "app/layout/palette.hpp"
#include "app/layout/tiles.hpp"

namespace gridscope {

// Whether the colors change faster than `grain`, and so blur into one.
bool blurs(ColorBy color_by, Grain grain);

Paint paintOf(const Scene& scene, const Palette& palette, const ThreadRecord& cell, Grain grain);
// As if it had this mark.
Paint paintOf(const Scene& scene, const Palette& palette, const ThreadRecord& cell, Grain grain, Mark mark);

}  // namespace gridscope
