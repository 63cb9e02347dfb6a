// How long each value in a register is needed. When some threads of a block set a register, the engine keeps
// the other threads' values only if those stand where they may still read it. Otherwise a value that is the
// same for all running threads stays one number.
#pragma once

#include <span>

#include "app/lang/flat_code.hpp"

namespace gridscope::lang {

// Sets each instruction's `live_until`. `temporaries` are the registers that hold a new value after each
// write.
void findLiveRanges(FlatFunction& code, std::span<const u32> temporaries);

}  // namespace gridscope::lang
