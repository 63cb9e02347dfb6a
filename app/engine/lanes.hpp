// The threads of a block that are running, and the values that they hold.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "app/lang/arithmetic.hpp"

namespace gridscope::trace {

// Here a lane is a thread's place in its block, since a whole block runs in step.
constexpr u32 kMostLanes = 1024;

using Lanes = std::span<const u16>;  // in rising order

struct LaneSet {
  std::array<u32, kMostLanes / kWarpSize> warps{};

  void add(u32 lane) { warps[lane / kWarpSize] |= 1U << lane % kWarpSize; }
  [[nodiscard]] bool has(u32 lane) const { return (warps[lane / kWarpSize] >> lane % kWarpSize & 1) != 0; }
  [[nodiscard]] bool isEmpty() const { return warps == LaneSet{}.warps; }
  LaneSet& operator|=(const LaneSet& other) {
    for (size_t warp = 0; warp < warps.size(); ++warp) warps[warp] |= other.warps[warp];
    return *this;
  }
  [[nodiscard]] LaneSet without(LaneSet other) const {
    for (size_t warp = 0; warp < warps.size(); ++warp) other.warps[warp] = warps[warp] & ~other.warps[warp];
    return other;
  }
  [[nodiscard]] LaneSet within(const LaneSet& other) const { return without(without(other)); }
  template <class Visit>
  void forEach(Visit visit) const {
    for (u32 warp = 0; warp < warps.size(); ++warp) {
      for (u32 rest = warps[warp]; rest != 0; rest &= rest - 1)
        visit(warp * kWarpSize + u32(std::countr_zero(rest)));
    }
  }
};

// One value for all running lanes, or one for each of them in turn. It fits two registers.
struct Value {
  const u64* each = nullptr;
  union {
    u64 bits = 0;      // without `each`
    const u64* drift;  // with it: null, or how far each is from its exact value, after a wrap
  };

  static Value uniform(u64 value) {
    Value result;
    result.bits = value;
    return result;
  }
  static Value varying(const u64* values, const u64* drifts = nullptr) {
    Value result{values};
    result.drift = drifts;
    return result;
  }

  [[nodiscard]] u64 operator[](size_t position) const { return each != nullptr ? each[position] : bits; }
  [[nodiscard]] const u64* drifts() const { return each != nullptr ? drift : nullptr; }
  [[nodiscard]] u64 driftAt(size_t position) const { return drifts() != nullptr ? drift[position] : 0; }
  [[nodiscard]] lang::Operand operand() const& {
    return {each != nullptr ? each : &bits, size_t(each != nullptr)};
  }
};

}  // namespace gridscope::trace
