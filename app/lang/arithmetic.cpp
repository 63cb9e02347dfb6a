#include "app/lang/arithmetic.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>
#include <utility>

namespace gridscope::lang {
namespace {

using enum Arithmetic;

// In the order of Scalar.
using ScalarTypes = std::tuple<bool, std::int8_t, u8, std::int16_t, u16, i32, u32, i64, u64, float, double>;
constexpr size_t kScalars = std::tuple_size_v<ScalarTypes>;
constexpr auto kFirstPromoted = size_t(Scalar::I32);
constexpr size_t kPromoted = kScalars - kFirstPromoted;
constexpr size_t kOperations = size_t(NotEqual) + 1;

template <class T>
bool compare(Arithmetic operation, T a, T b) {
  switch (operation) {
    case Less: return a < b;
    case LessEqual: return a <= b;
    case Greater: return a > b;
    case GreaterEqual: return a >= b;
    case Equal: return a == b;
    default: return a != b;
  }
}

template <class T>
u64 shift(Arithmetic operation, u64 bits, u32 count, bool on_device) {
  constexpr u32 kWidth = 8 * sizeof(T);
  const T value = T(bits);
  if (count >= kWidth && on_device) return operation == ShiftRight && std::cmp_less(value, 0) ? ~u64{0} : 0;
  return operation == ShiftLeft ? bits << count % kWidth : u64(value >> count % kWidth);
}

template <class T>
u64 divide(Arithmetic operation, T a, T b) {
  if (b == 0) return u64(T(-1));  // a GPU does not trap
  if (std::cmp_equal(b, -1)) return operation == Divide ? u64(T(0 - u64(a))) : 0;
  return u64(operation == Divide ? a / b : a % b);
}

template <Arithmetic kOperation, class T>
u64 calculate(u64 x, u64 y, [[maybe_unused]] bool on_device) {
  [[maybe_unused]] const T a = fromBits<T>(x);
  [[maybe_unused]] const T b = fromBits<T>(y);
  if constexpr (compares(kOperation)) {
    return u64(compare(kOperation, a, b));
  } else if constexpr (std::is_floating_point_v<T>) {
    return toBits(kOperation == Add        ? a + b
                  : kOperation == Subtract ? a - b
                  : kOperation == Multiply ? a * b
                                           : a / b);
  } else if constexpr (shifts(kOperation)) {
    return shift<T>(kOperation, x, u32(y), on_device);
  } else if constexpr (divides(kOperation)) {
    return divide(kOperation, a, b);
  } else if constexpr (kOperation >= And) {
    return u64(kOperation == And ? a & b : kOperation == Or ? a | b : a ^ b);
  } else {
    return kOperation == Add ? x + y : kOperation == Subtract ? x - y : x * y;
  }
}

// A GPU clamps what does not fit. x86 gives the most negative value, and goes through a wider signed type.
template <class To>
To truncate(double value, bool on_device) {
  using Limits = std::numeric_limits<To>;
  if (value > double(Limits::min()) - 1 && value < double(Limits::max()) + 1) return To(value);
  if constexpr (sizeof(To) < 4) {
    return on_device && !Limits::is_signed ? To(truncate<u32>(value, true))
                                           : To(truncate<i32>(value, on_device));
  } else {
    if (on_device)
      return value > 0 ? Limits::max() : value < 0 ? Limits::min() : sizeof(To) == 8 ? To(INT64_MIN) : 0;
    if constexpr (Limits::is_signed)
      return Limits::min();
    else
      return To(truncate<i64>(value, false));
  }
}

template <class From, class To>
u64 convert(u64 bits, u64 /*unused*/, [[maybe_unused]] bool on_device) {
  const From value = fromBits<From>(bits);
  if constexpr (std::is_same_v<To, bool>)
    return u64(value != 0);
  else if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>)
    return u64(truncate<To>(value, on_device));
  else
    return toBits(To(value));
}

template <auto kOne>
void forLanes(u64* results, Operand a, Operand b, size_t count) {
  for (size_t i = 0; i < count; ++i) results[i] = kOne(a.values[i * a.stride], b.values[i * b.stride], true);
}

template <auto kOne>
constexpr Operation kOperationOf{kOne, forLanes<kOne>};

template <size_t kIndex>
using Promoted = std::tuple_element_t<kFirstPromoted + kIndex % kPromoted, ScalarTypes>;

template <size_t... kIndex>
constexpr auto arithmeticTable(std::index_sequence<kIndex...> /*all*/) {
  return std::array{kOperationOf<calculate<Arithmetic(kIndex / kPromoted), Promoted<kIndex>>>...};
}

template <size_t... kIndex>
constexpr auto conversionTable(std::index_sequence<kIndex...> /*all*/) {
  return std::array{
      kOperationOf<convert<Promoted<kIndex>, std::tuple_element_t<kIndex / kPromoted, ScalarTypes>>>...};
}

constexpr auto kArithmetic = arithmeticTable(std::make_index_sequence<kOperations * kPromoted>());
constexpr auto kConversions = conversionTable(std::make_index_sequence<kScalars * kPromoted>());

constexpr auto kBinaryOperators = std::to_array<BinaryOperator>({{"||", 1, {}},
                                                                 {"&&", 2, {}},
                                                                 {"|", 3, Or},
                                                                 {"^", 4, Xor},
                                                                 {"&", 5, And},
                                                                 {"==", 6, Equal},
                                                                 {"!=", 6, NotEqual},
                                                                 {"<", 7, Less},
                                                                 {"<=", 7, LessEqual},
                                                                 {">", 7, Greater},
                                                                 {">=", 7, GreaterEqual},
                                                                 {"<<", 8, ShiftLeft},
                                                                 {">>", 8, ShiftRight},
                                                                 {"+", 9, Add},
                                                                 {"-", 9, Subtract},
                                                                 {"*", 10, Multiply},
                                                                 {"/", 10, Divide},
                                                                 {"%", 10, Remainder}});

size_t column(Scalar scalar) { return std::max(size_t(scalar), kFirstPromoted) - kFirstPromoted; }

}  // namespace

const Operation& arithmetic(Arithmetic operation, Scalar scalar) {
  return kArithmetic[size_t(operation) * kPromoted + column(scalar)];
}

const Operation& conversion(Scalar from, Scalar to) {
  return kConversions[size_t(to) * kPromoted + column(from)];
}

const BinaryOperator* findBinaryOperator(std::string_view spelling) {
  const auto found = std::ranges::find(kBinaryOperators, spelling, &BinaryOperator::spelling);
  return found == kBinaryOperators.end() ? nullptr : &*found;
}

}  // namespace gridscope::lang
