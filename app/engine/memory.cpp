#include "app/engine/memory.hpp"

#include "app/lang/errors.hpp"

namespace gridscope::engine {

UndefinedTag Allocation::tagAt(u64 offset, u64 count) const {
  for (u64 at = offset; is_undefined && at < offset + count; ++at) {
    if (const UndefinedTag tag = tags.get(at); tag != 0) return tag;
  }
  return 0;
}

void Allocation::setTag(u64 offset, u64 count, UndefinedTag tag) {
  if (tag == 0 && offset == 0 && count == size && region != Region::Local) return tags.clear();
  is_undefined |= tag != 0;
  for (u64 at = offset; is_undefined && at < offset + count; ++at) {
    if (tag != 0 || tags.find(at) != nullptr)
      tags[at] = tag;
    else
      at |= decltype(tags)::kSize - 1;  // on to the next page
  }
}

void Allocation::copyTags(u64 offset, const Allocation& source, u64 from, u64 count) {
  if (&source == this || !source.is_undefined) return setTag(offset, count, 0);
  setTag(offset, count, 0);
  for (u64 i = 0; i < count; ++i) {
    const UndefinedTag* tag = source.tags.find(from + i);
    if (tag == nullptr) i = ((from + i) | (decltype(tags)::kSize - 1)) - from;
    if (tag != nullptr && *tag != 0) setTag(offset + i, 1, *tag);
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
  allocation.tags.clear();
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

}  // namespace gridscope::engine
