#include "app/engine/math.hpp"

#include <algorithm>
#include <map>
#include <numbers>

namespace gridscope::trace {
namespace {

using namespace lang;

// Floats go through double, which gives the correctly rounded result that CUDA's own are within a few ulps
// of.
template <auto kFunction>
u64 real(u64 a, u64 b, u64 /*c*/, bool single) {
  if (single) return toBits(float(kFunction(double(fromBits<float>(a)), double(fromBits<float>(b)))));
  return toBits(double(kFunction(fromBits<double>(a), fromBits<double>(b))));
}

double sinPi(double x) {
  return x == std::trunc(x) ? std::copysign(0, x) : std::sin(std::numbers::pi * std::remainder(x, 2));
}

u64 nextAfter(u64 a, u64 b, u64 /*c*/, bool single) {
  return single ? toBits(std::nextafter(fromBits<float>(a), fromBits<float>(b)))
                : toBits(std::nextafter(fromBits<double>(a), fromBits<double>(b)));
}

u64 reversedBits(u64 a, u64 /*b*/, u64 /*c*/, bool /*single*/) {
  u64 result = 0;
  for (int i = 0; i < 64; ++i) result = result << 1 | (a >> i & 1);
  return result;
}

#define ONE(name) {#name, real<[](double x, double) { return std::name(x); }>}
#define TWO(name) {#name, real<[](double x, double y) { return std::name(x, y); }>}

const std::map<std::string_view, PureFunction>& pureFunctions() {
  static const std::map<std::string_view, PureFunction> functions{
      ONE(sqrt),
      ONE(cbrt),
      ONE(exp),
      ONE(exp2),
      ONE(expm1),
      ONE(log),
      ONE(log2),
      ONE(log10),
      ONE(log1p),
      ONE(sin),
      ONE(cos),
      ONE(tan),
      ONE(asin),
      ONE(acos),
      ONE(atan),
      ONE(sinh),
      ONE(cosh),
      ONE(tanh),
      ONE(asinh),
      ONE(acosh),
      ONE(atanh),
      ONE(erf),
      ONE(erfc),
      ONE(tgamma),
      ONE(lgamma),
      ONE(fabs),
      ONE(floor),
      ONE(ceil),
      ONE(trunc),
      ONE(round),
      ONE(rint),
      ONE(nearbyint),
      TWO(pow),
      TWO(atan2),
      TWO(fmod),
      TWO(remainder),
      TWO(fmin),
      TWO(fmax),
      TWO(fdim),
      TWO(hypot),
      TWO(copysign),
      {"rsqrt", real<[](double x, double) { return 1 / std::sqrt(x); }>},
      {"exp10", real<[](double x, double) { return std::pow(10, x); }>},
      {"sinpi", real<[](double x, double) { return sinPi(x); }>},
      {"cospi", real<[](double x, double) { return sinPi(0.5 - std::abs(std::remainder(x, 2))); }>},
      {"normcdf", real<[](double x, double) { return std::erfc(-x / std::numbers::sqrt2) / 2; }>},
      {"nextafter", nextAfter},
      {"fma", fused},
      {"__float_as_int", [](u64 a, u64, u64, bool) { return canonical(a, Scalar::I32); }},
      {"__int_as_float", [](u64 a, u64, u64, bool) { return canonical(a, Scalar::U32); }},
      {"__double_as_longlong", [](u64 a, u64, u64, bool) { return a; }},
      {"__longlong_as_double", [](u64 a, u64, u64, bool) { return a; }},
      {"__popcll", [](u64 a, u64, u64, bool) { return u64(std::popcount(a)); }},
      {"__clzll", [](u64 a, u64, u64, bool) { return u64(std::countl_zero(a)); }},
      {"__brevll", reversedBits},
      {"__umul64hi", [](u64 a, u64 b, u64, bool) { return u64(Wide(a) * b >> 64); }}};
  return functions;
}

template <Arithmetic kOperation>
u64 combined(u64 old, u64 operand, u64 /*last*/, Scalar scalar) {
  return arithmetic(kOperation, scalar).one(old, operand, true);
}

template <Arithmetic kKeepsOld>
u64 extreme(u64 old, u64 operand, u64 /*last*/, Scalar scalar) {
  return combined<kKeepsOld>(old, operand, 0, scalar) != 0 ? old : operand;
}

}  // namespace

PureFunction findPure(std::string_view name) {
  auto found = pureFunctions().find(name);
  if (found == pureFunctions().end() && name.ends_with('f'))
    found = pureFunctions().find(name.substr(0, name.size() - 1));
  return found == pureFunctions().end() ? nullptr : found->second;
}

AtomicUpdate findAtomic(std::string_view name) {
  using enum Arithmetic;
  static const std::map<std::string_view, AtomicUpdate> updates{
      {"add", combined<Add>},
      {"sub", combined<Subtract>},
      {"and", combined<And>},
      {"or", combined<Or>},
      {"xor", combined<Xor>},
      {"min", extreme<Less>},
      {"max", extreme<Greater>},
      {"exch", [](u64, u64 operand, u64, Scalar) { return operand; }},
      {"inc", [](u64 old, u64 most, u64, Scalar) { return old >= most ? 0 : old + 1; }},
      {"dec", [](u64 old, u64 most, u64, Scalar) { return old == 0 || old > most ? most : old - 1; }},
      {"cas", [](u64 old, u64 expected, u64 value, Scalar) { return old == expected ? value : old; }}};
  name.remove_prefix(name.starts_with("atomic") ? 6 : 9);  // or "__reduce_"
  std::string key(name.substr(0, name.find('_')));
  for (char& letter : key) letter |= 32;
  return updates.at(key);
}

}  // namespace gridscope::trace
