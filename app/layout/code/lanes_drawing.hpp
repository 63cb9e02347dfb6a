// The picked access or branch, lane by lane.
#pragma once

#include "app/layout/code/traced.hpp"

namespace gridscope {

// For an access, the focused warp's lanes joined to sectors or banks. For a branch, the focused block's
// warps, and which it splits. The heading leaves `reserved` points free at its right end.
Drawing drawLanes(const Traced& traced, const Rect& area, const MeasureText& measure, double reserved = 0);

// The height that it would like.
double lanesHeight(const Traced& traced);

// The global coordinates of the thread whose lane is at this point.
std::optional<Dim3> pickTracedLane(const Traced& traced, const Rect& area, Vec2 point);

}  // namespace gridscope
