#include "app/launch/numbers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridscope {

std::string decimal(Wide value) {
  if (value >> 64 == 0) return std::to_string(u64(value));
  constexpr u64 kEighteenDigits = 1'000'000'000'000'000'000;
  const std::string low = std::to_string(u64(value % kEighteenDigits));
  return decimal(value / kEighteenDigits) + std::string(18 - low.size(), '0') + low;
}

std::string grouped(Wide value) {
  std::string text = decimal(value);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string counted(Wide count, std::string_view noun) {
  return grouped(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string percent(Wide part, Wide whole) {
  if (part == 0 || whole == 0) return "0%";
  const long rounded = std::lround(100 * toDouble(part) / toDouble(whole));
  if (rounded == 0) return "<1%";
  if (rounded == 100 && part < whole) return ">99%";
  return std::to_string(rounded) + "%";
}

std::string roughly(double value) {
  return value < 100 ? fmt::format("{:.3g}", value) : grouped(toWide(value + 0.5));
}

std::string tuple(Dim3 value, int rank, std::string_view separator) {
  std::string text = "(";
  for (int axis = 0; axis < rank; ++axis) {
    if (axis > 0) text += separator;
    text += std::to_string(value[axis]);
  }
  return text + ")";
}

}  // namespace gridscope
