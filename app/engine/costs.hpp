// What one warp's access costs. docs/cuda-rules.md has the rules, which were checked against an H100's
// counters.
#pragma once

#include "app/engine/lanes.hpp"

namespace gridscope::engine {

struct Cost {
  u32 actual = 0;  // sectors or wavefronts
  u32 ideal = 0;
  u32 lines = 0;
};

// `lanes` are all in one warp, and each has an offset.
Cost globalCost(Lanes lanes, const i64* offsets, u64 bytes);
// `piece` is what one instruction moves: the type's alignment, up to 16.
Cost sharedCost(Lanes lanes, const i64* offsets, u64 bytes, u64 piece, bool loads);

// Most warps repeat the last one's pattern, moved by whole lines.
class CostCache {
 public:
  template <class Compute>
  Cost get(Lanes lanes, const i64* offsets, Compute compute) {
    const i64 base = offsets[0] & ~i64{127};
    i64 differs = lanes.size() == kWarpSize && is_filled_ ? 0 : 1;
    for (size_t i = 0; i < lanes.size(); ++i) differs |= (offsets[i] - base) ^ pattern_[i];
    if (differs == 0) return cost_;
    for (size_t i = 0; i < lanes.size(); ++i) pattern_[i] = offsets[i] - base;
    is_filled_ = lanes.size() == kWarpSize;
    return cost_ = compute();
  }

 private:
  std::array<i64, kWarpSize> pattern_{};
  bool is_filled_ = false;
  Cost cost_;
};

}  // namespace gridscope::engine
