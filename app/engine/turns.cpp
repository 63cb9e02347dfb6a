// Another legal order: between barriers, one warp or one thread runs at a time.
#include <algorithm>

#include "app/engine/machine.hpp"

namespace gridscope::trace {

void Machine::takeTurns(std::span<Node* const> steps) {
  const bool by_thread = turns_ >= Turns::ThreadsForward;
  const bool backward = turns_ == Turns::WarpsBackward || turns_ == Turns::ThreadsBackward;
  const u32 size = by_thread ? 1 : kWarpSize;
  const u32 count = by_thread ? block_lanes_ : warps_;
  const auto waits = [&](const Node* step) {
    return waitsOf(*step).for_block || (by_thread && waitsOf(*step).for_warp);
  };
  while (!steps.empty() && count_ > 0) {
    const auto free = steps.first(size_t(std::ranges::find_if(steps, waits) - steps.begin()));
    if (free.empty()) execute(*steps.front());
    steps = steps.subspan(std::max<size_t>(free.size(), 1));
    if (free.empty()) continue;
    const lang::Scoped one_turn(turns_, Turns::Together);
    const lang::Scoped others_wait(has_parked_lanes_, true);
    const LaneSet all = running_;
    LaneSet went_on;
    for (u32 turn = 0; turn < count; ++turn) {
      const u32 first = (backward ? count - 1 - turn : turn) * size;
      LaneSet own;
      own.warps[first / kWarpSize] =
          all.warps[first / kWarpSize] & (by_thread ? 1U << first % kWarpSize : ~0U);
      activate(own);
      for (const Node* step : free) {
        if (count_ > 0) execute(*step);
      }
      if (count_ > 0) went_on |= running_;
    }
    activate(went_on);
  }
}

}  // namespace gridscope::trace
