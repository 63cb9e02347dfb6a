#include "app/engine/coverage.hpp"

#include <algorithm>
#include <bit>

namespace gridscope::engine {
namespace {

u64 maskOf(u64 offset, u64 count) { return ~u64{0} >> (64 - count) << offset % 64; }

}  // namespace

void Coverage::setAll() {
  all_ = true;
  bits_.clear();
}

Coverage::Coverage(Budget& budget, const Coverage& other)
    : budget_(budget), size_(other.size_), set_bytes_(other.set_bytes_), all_(other.all_), bits_(budget) {
  other.bits_.forEachPage([&](u64 first, const auto& page) { std::ranges::copy(page, &bits_[first]); });
}

void Coverage::set(u64 offset, u64 count) {
  if (count >= size_ || count > u64{1} << 30) return setAll();  // a miss is better than gigabytes of bits
  for (u64 run = 0; count > 0 && !all_; offset += run, count -= run) {
    run = std::min(count, 64 - offset % 64);
    u64& word = bits_[offset / 64];
    set_bytes_ += u64(std::popcount(maskOf(offset, run) & ~word));
    word |= maskOf(offset, run);
    budget_.work += 5;
    if (set_bytes_ >= size_) setAll();
  }
}

bool Coverage::anySet(u64 offset, u64 count) const {
  for (u64 run = 0; count > 0 && !all_; offset += run, count -= run) {
    run = std::min(count, 64 - offset % 64);
    if ((bits_.get(offset / 64) & maskOf(offset, run)) != 0) return true;
  }
  return all_;
}

Coverage::Gaps Coverage::gaps(u64 element_bytes, Rows rows) const {
  if (rows.pitch == 0) rows = {size_, size_};
  const u64 per_row = rows.width / element_bytes;
  if (all_ || per_row == 0) return {};
  // Set elements are counted, not the gaps, so this takes time for what was touched only.
  const u64 total = size_ / rows.pitch * per_row;
  const auto offsetOf = [&](u64 element) {
    return element / per_row * rows.pitch + element % per_row * element_bytes;
  };
  u64 set = 0;
  u64 next = 0;
  std::optional<u64> first;
  bits_.forEachPage([&](u64 first_word, const auto& words) {
    for (u64 i = 0; i < words.size(); ++i) {
      for (u64 word = words[size_t(i)]; word != 0;) {
        const u64 base = (first_word + i) * 64;
        const u64 offset = base + u64(std::countr_zero(word));
        const u64 column = offset % rows.pitch / element_bytes;
        const u64 element = offset / rows.pitch * per_row + column;
        const u64 end = offset - offset % rows.pitch % element_bytes + element_bytes;
        word = end - base >= 64 ? 0 : word & ~u64{0} << (end - base);
        if (column >= per_row || element < next || element >= total) continue;
        if (element > next && !first) first = next;
        next = element + 1;
        ++set;
      }
    }
  });
  return {total - set, offsetOf(first.value_or(next))};
}

}  // namespace gridscope::engine
