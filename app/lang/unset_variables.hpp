// Finds variables that can never hold a value, as `sum` in `float sum; ... sum += x;`.
#pragma once

#include "app/lang/builder.hpp"

namespace gridscope::lang {

// Turns their reads into GetUnset. A variable that only some threads set is left alone, since shuffles pass
// such values around harmlessly.
void markUnsetReads(const Frame& frame);

}  // namespace gridscope::lang
