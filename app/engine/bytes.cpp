#include "app/engine/bytes.hpp"

#include <algorithm>

namespace gridscope::trace {
namespace {

// Aligned, so that none crosses a page.
bool areWords(std::span<const i64> offsets, u32 size) {
  i64 any_bits = 0;
  for (const i64 offset : offsets) any_bits |= offset;
  return size == 4 && (any_bits & 3) == 0;
}

}  // namespace

Bytes::Bytes(Budget& budget, u64 size) : budget_(budget), size_(size), pages_(budget) {
  if (size > u64{256} << 10) return;
  budget.take(size);
  flat_.resize(size_t(size));
}

void Bytes::release() {
  budget_.giveBack(flat_.size());
  flat_ = std::vector<u8>();
  pages_.clear();
  filler_ = nullptr;
}

void Bytes::flatten() {
  if (size_ > u64{64} << 20 || filler_ || budget_.isShortOfMemory()) return;
  budget_.take(size_);
  flat_.resize(size_t(size_));
  pages_.forEachPage([&](u64 first, const auto& page) {
    std::memcpy(&flat_[size_t(first)], page.data(), size_t(std::min(kPage, size_ - first)));
  });
  pages_.clear();
}

u8* Bytes::touch(u64 offset) {
  u8* byte = &pages_[offset];
  if (filler_) {
    filler_({byte - offset % kPage, kPage}, offset - offset % kPage);
    budget_.work += kPage;
  }
  return byte;
}

// visit(position, its bytes). Neighboring lanes mostly share a page, which is then found once.
template <class Visit>
void Bytes::forEachPlace(std::span<const i64> offsets, Visit visit) {
  u64 page = UINT64_MAX;
  u8* start = nullptr;
  for (size_t i = 0; i < offsets.size(); ++i) {
    const auto offset = u64(offsets[i]);
    if (offset / kPage != page) {
      page = offset / kPage;
      start = at(page * kPage);
    }
    visit(i, start + offset % kPage);
  }
}

void Bytes::loadEach(std::span<const i64> offsets, lang::Scalar scalar, u64* results) {
  if (!areWords(offsets, lang::sizeOf(scalar))) {
    for (size_t i = 0; i < offsets.size(); ++i) results[i] = load(u64(offsets[i]), scalar);
    return;
  }
  const u64 sign = scalar == lang::Scalar::I32 ? u64{1} << 31 : 0;
  forEachPlace(offsets, [=](size_t i, const u8* bytes) {
    u32 word = 0;
    std::memcpy(&word, bytes, 4);
    results[i] = (word ^ sign) - sign;
  });
}

void Bytes::storeEach(std::span<const i64> offsets, u32 size, lang::Operand values) {
  if (!areWords(offsets, size)) {
    for (size_t i = 0; i < offsets.size(); ++i)
      store(u64(offsets[i]), size, values.values[i * values.stride]);
    return;
  }
  forEachPlace(offsets, [=](size_t i, u8* bytes) {
    const auto word = u32(values.values[i * values.stride]);
    std::memcpy(bytes, &word, 4);
  });
}

void Bytes::fillLazily(Filler filler) {
  pages_.clear();
  filler_ = std::move(filler);
  if (filler_ && !flat_.empty()) filler_(flat_, 0);
}

void Bytes::fill(u64 offset, u64 count, u8 value) {
  if (count == size_ && flat_.empty()) {
    return fillLazily(value == 0 ? Filler()
                                 : [value](std::span<u8> bytes, u64) { std::ranges::fill(bytes, value); });
  }
  for (u64 run = 0; count > 0; offset += run, count -= run) {
    run = std::min(count, kPage - offset % kPage);
    if (value != 0 || !isUntouchedZero(offset)) std::memset(at(offset), value, size_t(run));
    budget_.work += 10;
    budget_.isOverdue();
  }
}

void Bytes::copy(u64 to, Bytes& source, u64 from, u64 count) {
  if (&source == this && to > from && to < from + count) {
    Bytes between(budget_, count);
    between.copy(0, source, from, count);
    return copy(to, between, 0, count);
  }
  if (count == size_ && count == source.size_ && flat_.empty() && source.flat_.empty() && &source != this) {
    // Only what was touched is copied, so a huge buffer that is mostly untouched stays cheap.
    fillLazily(source.filler_);
    return source.pages_.forEachPage(
        [&](u64 first, const auto& page) { std::ranges::copy(page, &pages_[first]); });
  }
  for (u64 run = 0; count > 0; to += run, from += run, count -= run) {
    run = std::min({count, kPage - to % kPage, kPage - from % kPage});
    if (!source.isUntouchedZero(from) || !isUntouchedZero(to))
      std::memmove(at(to), source.at(from), size_t(run));
    budget_.work += 6 + run / 8;
    if (count > kPage) budget_.isOverdue();
  }
}

}  // namespace gridscope::trace
