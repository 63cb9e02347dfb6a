// Finds the loads that may rightly meet another thread's write: a look at a volatile flag, and the plain read
// that starts a compare-and-swap loop or spares an atomicMax.
#pragma once

#include <span>

#include "app/lang/flat_code.hpp"

namespace gridscope::lang {

// Sets each Load's `role`. `temporaries` are the registers that hold a new value after each write.
void findLoadRoles(FlatFunction& code, std::span<const u32> temporaries);

}  // namespace gridscope::lang
