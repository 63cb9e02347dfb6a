#include "app/report/exercise.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace gridscope {

double Number::real() const { return kind == Kind::Real ? std::bit_cast<double>(bits) : double(i64(bits)); }

std::string textOf(Number number, bool is_single) {
  if (number.kind == Number::Kind::Unset) return "?";
  if (number.kind == Number::Kind::Whole) return std::to_string(i64(number.bits));
  const double real = number.real();
  const bool fits = !(std::abs(real) > std::numeric_limits<float>::max());
  return is_single && fits ? fmt::format("{}", float(real)) : fmt::format("{}", real);
}

std::optional<Number> numberIn(std::string_view text, bool is_real, bool is_single) {
  if (text == "?") return Number{};
  if (text.empty()) return std::nullopt;
  if (is_real) {
    const std::string digits(text);
    char* end = nullptr;
    const double real = is_single ? std::strtof(digits.c_str(), &end) : std::strtod(digits.c_str(), &end);
    if (end != digits.c_str() + digits.size()) return std::nullopt;
    return Number{Number::Kind::Real, std::bit_cast<u64>(real)};
  }
  i64 whole = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return Number{Number::Kind::Whole, u64(whole)};
}

bool Exercise::isUntouched(std::string_view text) const {
  if (!text.starts_with(starter)) return false;
  text.remove_prefix(starter.size());
  if (!text.starts_with(kCasesNotice)) return text.empty();
  const size_t end_of_cases = text.find('\n', kCasesNotice.size() + 1);
  return text.find_first_not_of(" \t\n", end_of_cases) == std::string_view::npos;
}

}  // namespace gridscope
