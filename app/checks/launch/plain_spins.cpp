// A thread waits in a loop for another to change memory that is neither volatile nor atomic.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {

void checkPlainSpins(WatchedLaunch& launch) {
  launch.on_plain_spin.listen([&launch](Span loop, u32 lane) {
    launch.mark_thread({launch.block, lane}, mark::kFaulty);
    if (Finding* finding = launch.find(FindingKind::PlainSpin, loop, {launch.block, lane})) {
      finding->message = fmt::format(
          "Thread {} waits in this loop for another thread to change memory that is neither volatile nor "
          "atomic. nvcc reads such memory only once, so on a GPU the loop never ends, or is removed. Order "
          "the threads with __syncthreads(), or make the flag volatile and call __threadfence() before "
          "setting it.",
          launch.spoken({launch.block, lane}));
    }
  });
}

}  // namespace gridscope::checks
