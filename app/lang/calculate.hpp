// What each operator means. The tables of arithmetic.hpp are made from this, and the host's thread has it
// inline.
#pragma once

#include <utility>

#include "app/lang/arithmetic.hpp"

namespace gridscope::lang {

template <class T>
bool compareNumbers(Arithmetic operation, T a, T b) {
  switch (operation) {
    case Arithmetic::Less: return a < b;
    case Arithmetic::LessEqual: return a <= b;
    case Arithmetic::Greater: return a > b;
    case Arithmetic::GreaterEqual: return a >= b;
    case Arithmetic::Equal: return a == b;
    default: return a != b;
  }
}

template <class T>
u64 shiftBits(Arithmetic operation, u64 bits, u32 count, bool on_device) {
  using enum Arithmetic;
  constexpr u32 kWidth = 8 * sizeof(T);
  const T value = T(bits);
  if (count >= kWidth && on_device) return operation == ShiftRight && std::cmp_less(value, 0) ? ~u64{0} : 0;
  return operation == ShiftLeft ? bits << count % kWidth : u64(value >> count % kWidth);
}

template <class T>
u64 divideWhole(Arithmetic operation, T a, T b) {
  if (b == 0) return u64(T(-1));  // a GPU does not trap
  if (std::cmp_equal(b, -1)) return operation == Arithmetic::Divide ? u64(T(0 - u64(a))) : 0;
  return u64(operation == Arithmetic::Divide ? a / b : a % b);
}

template <Arithmetic kOperation, class T>
[[gnu::always_inline]] inline u64 calculate(u64 x, u64 y, [[maybe_unused]] bool on_device) {
  using enum Arithmetic;
  [[maybe_unused]] const T a = fromBits<T>(x);
  [[maybe_unused]] const T b = fromBits<T>(y);
  if constexpr (compares(kOperation)) {
    return u64(compareNumbers(kOperation, a, b));
  } else if constexpr (std::is_floating_point_v<T>) {
    return toBits(kOperation == Add        ? a + b
                  : kOperation == Subtract ? a - b
                  : kOperation == Multiply ? a * b
                                           : a / b);
  } else if constexpr (shifts(kOperation)) {
    return shiftBits<T>(kOperation, x, u32(y), on_device);
  } else if constexpr (divides(kOperation)) {
    return divideWhole(kOperation, a, b);
  } else if constexpr (kOperation >= And) {
    return u64(kOperation == And ? a & b : kOperation == Or ? a | b : a ^ b);
  } else {
    return kOperation == Add ? x + y : kOperation == Subtract ? x - y : x * y;
  }
}

}  // namespace gridscope::lang
