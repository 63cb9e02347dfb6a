// One SM's slots, the four limits on them, and occupancy against block size.
#pragma once

#include "app/layout/drawing.hpp"
#include "app/scene/scene.hpp"

namespace gridscope {

// The launch must have a legal shape. `hovered` is a block size on the plot. The heading leaves `reserved`
// points free at its right end.
Drawing drawOccupancy(const Scene& scene, const Rect& canvas, std::optional<u32> hovered = {},
                      double reserved = 0);

// The threads per block of the plot's bar at this point.
std::optional<u32> pickBlockSize(const Rect& canvas, Vec2 point);

// A block of this many threads, a multiple of 32, that is flat if the launch is 1D.
Dim3 blockOfSize(const Launch& launch, u32 threads);

}  // namespace gridscope
