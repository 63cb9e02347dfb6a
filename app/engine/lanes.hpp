// Sets of the threads of a block.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "app/lang/arithmetic.hpp"

namespace gridscope::engine {

// Here a lane is a thread's place in its block, since up to a whole block runs in step.
constexpr u32 kMostLanes = 1024;

using Lanes = std::span<const u16>;  // in rising order

struct LaneSet {
  std::array<u32, kMostLanes / kWarpSize> warps{};

  void add(u32 lane) { warps[lane / kWarpSize] |= 1U << lane % kWarpSize; }
  [[nodiscard]] bool has(u32 lane) const { return (warps[lane / kWarpSize] >> lane % kWarpSize & 1) != 0; }
  [[nodiscard]] bool isEmpty() const { return *this == LaneSet{}; }
  // The default would call memcmp, which in a browser goes byte by byte.
  bool operator==(const LaneSet& other) const {
    u32 differences = 0;
    for (size_t warp = 0; warp < warps.size(); ++warp) differences |= warps[warp] ^ other.warps[warp];
    return differences == 0;
  }
  // Lanes 0 to count - 1.
  static LaneSet firstOnes(u32 count);
  [[nodiscard]] u32 count() const {
    u32 all = 0;
    for (const u32 warp : warps) all += warp == 0 ? 0 : u32(std::popcount(warp));
    return all;
  }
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

// The lanes that are running, in the forms that loops over them need.
class ActiveLanes {
 public:
  // `warps` is how many the block has.
  void assign(const LaneSet& lanes, u32 warps);

  [[nodiscard]] const LaneSet& set() const { return set_; }
  [[nodiscard]] Lanes list() const { return list_; }
  [[nodiscard]] u32 count() const { return u32(list_.size()); }
  [[nodiscard]] u32 first() const { return list_.front(); }
  // From the first to the last, with any between them that are not running.
  [[nodiscard]] u32 span() const { return list_.back() + 1U - list_.front(); }
  [[nodiscard]] bool hasNoGaps() const { return span() == count(); }

 private:
  LaneSet set_;
  Lanes list_;
  std::array<u16, kMostLanes> storage_{};
};

}  // namespace gridscope::engine
