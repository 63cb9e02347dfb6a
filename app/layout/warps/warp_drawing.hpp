// The selected block unrolled into rows of 32 lanes, and the memory that the selected warp touches.
#pragma once

#include "app/layout/drawing.hpp"
#include "app/scene/scene.hpp"

namespace gridscope {

// The selected thread, or the first one if none is. The launch must have a legal shape.
ThreadRecord focusedThread(const Scene& scene);

// By WarpState. At a picked branch, they say what a warp did there.
std::array<std::string_view, 3> warpStateNames(const Scene& scene);

Drawing drawWarps(const Scene& scene, const Rect& canvas, std::optional<Dim3> hovered = {});

// The global coordinates of the thread whose lane is at this point.
std::optional<Dim3> pickLane(const Scene& scene, const Rect& canvas, Vec2 point);

}  // namespace gridscope
