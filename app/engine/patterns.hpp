// Most indices are a base plus a multiple of each component of threadIdx. The part that depends on the thread
// is a Pattern, which is made once for a launch. So adding or scaling such an index takes one step for a
// whole block, and so do its bounds and the cost of an access through it.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "app/engine/lanes.hpp"

namespace gridscope::engine {

struct Pattern {
  using Strides = std::array<i64, 3>;  // for threadIdx.x, y and z

  Strides strides{};
  std::vector<i64> values;  // by lane
  std::optional<i64> step;  // from each lane to the next, if that is always the same
  i64 lowest = 0;
  i64 highest = 0;
  u64 any_bits = 0;  // that are set in some value, which tells their alignment
};

class Patterns {
 public:
  static constexpr i64 kLargestStride = i64{1} << 31;

  void reset(Dim3 block);
  // The same strides always give the same pattern. Null if one is too large, or there are too many patterns.
  const Pattern* find(Pattern::Strides strides);
  // All of its values are 0.
  [[nodiscard]] const Pattern* flat() const { return &all_.front(); }

 private:
  static constexpr size_t kMostPatterns = 200;

  Dim3 block_;
  std::deque<Pattern> all_;
  std::array<const Pattern*, 512> table_{};  // a hash table with open addressing
};

}  // namespace gridscope::engine
