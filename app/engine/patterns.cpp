#include "app/engine/patterns.hpp"

#include <algorithm>

namespace gridscope::engine {

void Patterns::reset(Dim3 block) {
  block_ = block;
  all_.clear();
  table_ = {};
  find({});
}

const Pattern* Patterns::find(Pattern::Strides strides) {
  u64 hash = 0;
  for (const i64 stride : strides) {
    if (stride > kLargestStride || stride < -kLargestStride) return nullptr;
    hash = (hash + u64(stride)) * 0x9E37'79B9'7F4A'7C15;
  }
  auto slot = size_t(hash >> 55);
  for (; table_[slot] != nullptr; slot = (slot + 1) % table_.size()) {
    if (table_[slot]->strides == strides) return table_[slot];
  }
  if (all_.size() == kMostPatterns) return nullptr;
  Pattern& pattern = all_.emplace_back(Pattern{strides});
  pattern.values.reserve(volume<size_t>(block_));
  for (u64 z = 0; z < block_.z; ++z) {
    for (u64 y = 0; y < block_.y; ++y) {
      for (u64 x = 0; x < block_.x; ++x)
        pattern.values.push_back(strides[0] * i64(x) + strides[1] * i64(y) + strides[2] * i64(z));
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    const i64 stride = strides[size_t(axis)];
    (stride < 0 ? pattern.lowest : pattern.highest) += stride * i64(block_[axis] - 1);
    pattern.any_bits |= u64(stride);
  }
  const auto isUneven = [&](i64 one, i64 next) { return next - one != strides[0]; };
  if (std::ranges::adjacent_find(pattern.values, isUneven) == pattern.values.end()) pattern.step = strides[0];
  return table_[slot] = &pattern;
}

}  // namespace gridscope::engine
