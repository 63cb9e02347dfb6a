// Undefined values, lane by lane. None of this runs until a check has stained one.
#include <algorithm>

#include "app/engine/machine.hpp"

namespace gridscope::trace {

void Machine::stain(u32 lane, Stain stain) {
  if (stain == 0) return;
  stains_.resize(block_lanes_);
  if (stains_[lane] == 0) stains_[lane] = stain;
}

void Machine::takeStains(const Stains& from) {
  for (const u32 lane : lanes()) stain(lane, from[lane]);
  budget_.work += count_;
}

void Machine::giveStains(Stains& to) const {
  to.resize(block_lanes_);
  for (const u32 lane : lanes()) to[lane] = stains_.empty() ? 0 : stains_[lane];
  if (std::ranges::count(to, 0) == std::ssize(to)) to.clear();
}

void Machine::restoreStains(const Stains& outer) {
  for (u32 lane = 0; lane < outer.size(); ++lane) stain(lane, outer[lane]);
}

void Machine::useStains(StainUse use, Span where) {
  Stain last = 0;
  for (const u32 lane : lanes()) {
    if (stains_[lane] != 0 && std::exchange(last, stains_[lane]) != stains_[lane])
      surroundings_->usedStain(last, use, where);
  }
}

void Machine::loadStains(const Allocation& allocation, u32 first, std::span<const i64> offsets, u64 bytes) {
  for (const i64 offset : offsets) stain(list_[first++], allocation.stainAt(u64(offset), bytes));
  budget_.work += 4 * bytes * offsets.size();
}

void Machine::storeStains(Allocation& allocation, u32 first, std::span<const i64> offsets, u64 bytes) {
  for (const i64 offset : offsets)
    allocation.setStain(u64(offset), bytes, stains_.empty() ? 0 : stains_[list_[first++]]);
  budget_.work += 4 * bytes * offsets.size();
}

}  // namespace gridscope::trace
