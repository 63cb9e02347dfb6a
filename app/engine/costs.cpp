#include "app/engine/costs.hpp"

#include <algorithm>

namespace gridscope::engine {
namespace {

constexpr u32 kBanks = 32;

// The most distinct words that are asked of one bank.
u32 wavefronts(std::span<i64> words) {
  std::ranges::sort(words);
  std::array<u32, kBanks> asked{};
  for (size_t i = 0; i < words.size(); ++i) {
    if (i == 0 || words[i] != words[i - 1]) ++asked[u64(words[i]) % kBanks];
  }
  return std::ranges::max(asked);
}

bool sharesWithNeighbor(Lanes lanes, const i64* offsets, u32 distance) {
  for (size_t i = 0; i < lanes.size(); ++i) {
    for (size_t other = i + 1; other < lanes.size() && other <= i + distance; ++other) {
      if ((lanes[i] ^ lanes[other]) == int(distance) && offsets[i] != offsets[other]) return false;
    }
  }
  return true;
}

}  // namespace

Cost globalCost(Lanes lanes, const i64* offsets, u64 bytes) {
  std::array<i64, kWarpSize> storage{};
  const std::span sorted(storage.data(), lanes.size());
  std::copy_n(offsets, lanes.size(), sorted.begin());
  if (!std::ranges::is_sorted(sorted)) std::ranges::sort(sorted);
  i64 distinct = 0;
  i64 sectors = 0;
  i64 lines = 0;
  i64 end = sorted[0] - 256;
  for (const i64 offset : sorted) {
    const i64 last = offset + i64(bytes) - 1;
    const auto added = [&](int shift) {
      return (last >> shift) - std::max((end - 1) >> shift, (offset >> shift) - 1);
    };
    distinct += added(0);
    sectors += added(5);
    lines += added(7);
    end = last + 1;
  }
  return {u32(sectors), u32((distinct + 31) / 32), u32(lines)};
}

Cost sharedCost(Lanes lanes, const i64* offsets, u64 bytes, u64 piece, bool loads) {
  const auto words_each = u32(std::max<u64>(piece / 4, 1));
  u32 group = kWarpSize / words_each;
  if (words_each > 1 && loads &&
      (sharesWithNeighbor(lanes, offsets, 1) || sharesWithNeighbor(lanes, offsets, 2)))
    group *= 2;
  u32 total = 0;
  for (size_t begin = 0, end = 0; begin < lanes.size(); begin = end) {
    std::array<i64, size_t{2} * kBanks> words;
    size_t count = 0;
    for (; end < lanes.size() && lanes[end] / group == lanes[begin] / group; ++end) {
      for (u32 word = 0; word < words_each; ++word) words[count++] = (offsets[end] >> 2) + word;
    }
    total += wavefronts({words.data(), count});
  }
  // The later pieces of a struct meet the banks in the same pattern as its first.
  const auto pieces = u32(bytes / piece);
  return {total * pieces, std::min(total, words_each) * pieces};
}

}  // namespace gridscope::engine
