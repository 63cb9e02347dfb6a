// Every change to the shape of a scene's launch, with all that has to follow it.
#pragma once

#include "app/scene/scene.hpp"

namespace gridscope {

enum class Extent : u8 { Grid, Block, Data };

// What a slider does. Moving the side that is computed unties grid and data. Where main gave the launch, the
// grid follows the block, so that it goes on covering what it covered.
void resize(Scene& scene, Extent which, Dim3 size);

// Ties grid and data, or unties them.
void chooseSizing(Scene& scene, Sizing sizing);

// Takes a launch as it is, and unties grid and data if the tie would change it.
void adoptLaunch(Scene& scene, const Launch& launch);

// The same for what stands between <<< and >>>. The data then follows the launch.
void adoptShape(Scene& scene, const LaunchShape& shape);

// Has the grid cover the threads that it has now, whatever the block becomes.
void holdCoverage(Scene& scene);

}  // namespace gridscope
