// A thread misses a barrier that others of its block reach.
#include <fmt/format.h>

#include "app/checks/checks.hpp"
#include "app/launch/numbers.hpp"

namespace gridscope::trace {

void checkBarriers(WatchedLaunch& launch) {
  launch.on_partial_barrier.listen([&launch](Span where, const LaneSet& reached, u32 count) {
    for (u32 lane = 0; lane < launch.lanes; ++lane) {
      if (reached.has(lane)) continue;
      launch.mark_thread({launch.block, lane}, mark::kFaulty);
      launch.run.budget.work += 5;
      Finding* finding = launch.find(FindingKind::DivergentBarrier, where, {launch.block, lane});
      if (finding == nullptr) continue;
      finding->message = fmt::format(
          "Thread {} never reaches this barrier, though {} of its block's {} threads do. Every thread of a "
          "block must reach each "
          "__syncthreads(), so keep it out of an if, and do not return before it.",
          launch.spoken({launch.block, lane}), grouped(count), grouped(launch.lanes));
    }
  });
}

}  // namespace gridscope::trace
