// Which faces of the 3D lattice can be seen.
#pragma once

#include <vector>

#include "app/layout/solid_view.hpp"

namespace gridscope {

// One side of a box of cells. A box is one block along an axis with visible gaps, and else many.
struct SolidFace {
  int normal = 0;
  Bounds box;
  Bounds cells;  // the box's outer layer, less what is far out of view
};

// Where rays, cast all over the plot, first meet the lattice.
std::vector<Hit> castAllOver(const SolidView& view);

// The faces that were hit, the farthest first. Gaps count only between blocks `least_pitch` points apart.
std::vector<SolidFace> facesHit(const SolidView& view, const std::vector<Hit>& hits, double least_pitch);

}  // namespace gridscope
