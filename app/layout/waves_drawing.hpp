// The grid dealt out to the SMs, wave by wave.
#pragma once

#include "app/layout/drawing.hpp"
#include "app/scene/scene.hpp"

namespace gridscope {

// The launch must have a legal shape. The heading leaves `reserved` points free at its right end.
Drawing drawWaves(const Scene& scene, const Rect& canvas, const MeasureText& measure, double reserved = 0);

}  // namespace gridscope
