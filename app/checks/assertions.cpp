// An assert fails in a kernel.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::trace {

void checkAssertions(WatchedLaunch& launch) {
  launch.on_failed_assertion.listen([&launch](Span where, const std::string& condition, u32 lane) {
    launch.mark_thread({launch.block, lane}, mark::kFaulty);
    if (Finding* finding = launch.find(FindingKind::Assertion, where, {launch.block, lane})) {
      finding->message = fmt::format("The assertion {} fails in thread {}, which stops the kernel.",
                                     condition, launch.spoken({launch.block, lane}));
    }
  });
}

}  // namespace gridscope::trace
