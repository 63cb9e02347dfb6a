// The library functions that only compute.
#pragma once

#include <cmath>

#include "app/lang/arithmetic.hpp"
#include "app/lang/natives.hpp"

namespace gridscope::trace {

// With fewer than three arguments, the last is repeated. `single` says that they are floats, not doubles.
using PureFunction = u64 (*)(u64 a, u64 b, u64 c, bool single);
PureFunction pureFunction(lang::Native native);

// What an atomic, or a __reduce_*_sync, makes of the old value.
using AtomicUpdate = u64 (*)(u64 old, u64 operand, u64 last_operand, lang::Scalar scalar);
AtomicUpdate updateOf(lang::Native native);

inline u64 fused(u64 a, u64 b, u64 c, bool single) {
  using lang::fromBits;
  return single ? lang::toBits(std::fma(fromBits<float>(a), fromBits<float>(b), fromBits<float>(c)))
                : lang::toBits(std::fma(fromBits<double>(a), fromBits<double>(b), fromBits<double>(c)));
}

}  // namespace gridscope::trace
