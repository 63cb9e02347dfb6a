// A launch's traffic as a table, beside the one that the scene compares it with.
#pragma once

#include "app/layout/code/traced.hpp"

namespace gridscope {

constexpr double kTrafficRow = 19;

double trafficWidth(const Traced& traced);
double trafficHeight(const Traced& traced);
// As many rows as there is room for.
Drawing drawTraffic(const Traced& traced, const Rect& area);

}  // namespace gridscope
