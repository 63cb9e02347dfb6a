#include "app/engine/memory.hpp"

#include "app/lang/errors.hpp"

namespace gridscope::trace {

Stain Allocation::stainAt(u64 offset, u64 count) const {
  for (u64 at = offset; is_stained && at < offset + count; ++at) {
    if (const Stain stain = stains.get(at); stain != 0) return stain;
  }
  return 0;
}

void Allocation::setStain(u64 offset, u64 count, Stain stain) {
  if (stain == 0 && offset == 0 && count == size && region != Region::Local) return stains.clear();
  is_stained |= stain != 0;
  for (u64 at = offset; is_stained && at < offset + count; ++at) {
    if (stain != 0 || stains.find(at) != nullptr)
      stains[at] = stain;
    else
      at |= decltype(stains)::kSize - 1;  // on to the next page
  }
}

void Allocation::copyStains(u64 offset, const Allocation& source, u64 from, u64 count) {
  if (&source == this || !source.is_stained) return setStain(offset, count, 0);
  setStain(offset, count, 0);
  for (u64 i = 0; i < count; ++i) {
    const Stain* stain = source.stains.find(from + i);
    if (stain == nullptr) i = ((from + i) | (decltype(stains)::kSize - 1)) - from;
    if (stain != nullptr && *stain != 0) setStain(offset + i, 1, *stain);
  }
}

Memory::Memory(Budget& budget) : budget_(budget) {
  // Every address that a real process could have leads nowhere.
  while (all_.size() <= allocationOf((u64{1} << 47) - 1)) allocate(Region::Nowhere, 0);
}

Allocation& Memory::allocate(Region region, u64 size, u32 copies) {
  constexpr size_t kMostAllocations = 500'000;
  constexpr size_t kRemembered = 20'000;
  auto id = u32(all_.size());
  if (freed_.size() > kRemembered) {
    id = freed_.front();
    freed_.pop_front();
  } else if (id < kMostAllocations + kRemembered) {
    all_.emplace_back();
  } else {
    lang::overLimit({}, "the program is over the limit of 500,000 allocations at a time");
  }
  budget_.work += 200;
  all_[id] = std::make_unique<Allocation>(budget_, region, size, copies);
  all_[id]->id = id;
  return *all_[id];
}

void Memory::free(Allocation& allocation) {
  allocation.region = Region::Freed;
  allocation.size = 0;
  allocation.bytes.release();
  allocation.stains.clear();
  allocation.coverage.setAll();
  freed_.push_back(allocation.id);
}

std::string Memory::text(u64 pointer, u32 lane, size_t most) {
  Allocation& allocation = find(pointer);
  std::string letters;
  for (i64 at = offsetOf(pointer);
       allocation.holds(at, 1) && letters.size() < std::min<size_t>(most, 1 << 22); ++at) {
    const u64 letter = allocation.bytes.load(allocation.baseFor(lane) + u64(at), lang::Scalar::U8);
    if (letter == 0) break;
    letters += char(letter);
  }
  budget_.work += 4 * letters.size();
  return letters;
}

}  // namespace gridscope::trace
