// The library functions that only compute.
#pragma once

#include <cmath>

#include "app/lang/arithmetic.hpp"
#include "app/lang/natives.hpp"

namespace gridscope::engine {

// With fewer than three arguments, the last is repeated. `single` says that they are floats, not doubles.
using PureFunction = u64 (*)(u64 a, u64 b, u64 c, bool single);
PureFunction pureFunction(lang::Native native);

// What an atomic, or a __reduce_*_sync, makes of the old value.
using AtomicUpdate = u64 (*)(u64 old, u64 operand, u64 last_operand, lang::Scalar scalar);
AtomicUpdate updateOf(lang::Native native, lang::Scalar scalar);

// a * b + c with one rounding.
u64 fused(u64 a, u64 b, u64 c, bool single);
// The same for many lanes. No operand overlaps the results.
void fusedForLanes(u64* results, const u64* a, const u64* b, const u64* c, size_t count, bool single);

}  // namespace gridscope::engine
