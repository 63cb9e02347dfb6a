#pragma once

#include "app/layout/picture.hpp"

namespace gridscope {

// Where an arrow key leads: one cell right or down on screen (`screen_axis` 0 or 1) or deeper (2),
// or back the other way. At an edge it stays.
Dim3 neighborOf(const Picture& picture, Dim3 global, int screen_axis, bool forward,
                Scope step = Scope::Thread);

}  // namespace gridscope
