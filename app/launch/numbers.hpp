// Exact numbers as text, free of the locale.
#pragma once

#include <string>
#include <string_view>

#include "kernels/thread_math.hpp"

namespace gridscope {

std::string decimal(Wide value);
// With thousands separators, for counts. Coordinates and indices never get them.
std::string grouped(Wide value);
// "1 block", "1,024 blocks"
std::string counted(Wide count, std::string_view noun);
// A whole percentage that never rounds to none or all: "24%", "<1%", ">99%".
std::string percent(Wide part, Wide whole);
// Three digits, but never an exponent for a large value: "0.333", "12.5", "2,048".
std::string roughly(double value);
// "(3, 2, 1)", or its first `rank` components.
std::string tuple(Dim3 value, int rank = 3, std::string_view separator = ", ");

constexpr double toDouble(Wide value) { return double(u64(value >> 64)) * 0x1p64 + double(u64(value)); }

// Rounds down; negative values give 0.
constexpr Wide toWide(double value) {
  if (!(value > 0)) return 0;
  const auto high = u64(value / 0x1p64);
  return Wide(high) << 64 | u64(value - double(high) * 0x1p64);
}

template <class Int>
constexpr Int ceilDiv(Int value, Int divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

}  // namespace gridscope
