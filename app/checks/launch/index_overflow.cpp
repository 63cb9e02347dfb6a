// An address comes from a value that wrapped around.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {

void checkIndexOverflow(WatchedLaunch& launch) {
  launch.on_irregular_access.listen([&launch](const Access& access, const Buffer& buffer) {
    const i64 element_bytes = buffer.report.element_bytes;
    for (size_t i = 0; i < access.lanes.size() && access.overflow_deltas != nullptr; ++i) {
      if (access.overflow_deltas[i] == 0) continue;
      const ThreadPlace thread{launch.block, access.lanes[i]};
      launch.mark_thread(thread, mark::kFaulty);
      Finding* finding = launch.find(FindingKind::IndexOverflow, access.where, thread, buffer.report.name);
      if (finding == nullptr) continue;
      const i64 offset = access.offsets[i];
      const i64 exact = i64(u64(offset) + access.overflow_deltas[i]) / element_bytes;
      finding->site = access.site;
      if (exact < 0 && offset >= 0)
        finding->follows = FindingKind::OutOfBounds;  // as it would be with no wrap
      finding->element = offset >> std::countr_zero(buffer.report.element_bytes);
      finding->message = fmt::format(
          "In thread {}, the index into {} should be {}, but it wrapped around to {}. {}",
          launch.spoken(thread), buffer.report.name, exact, offset / element_bytes,
          exact < 0 ? "An unsigned number, such as threadIdx.x, cannot go below zero: put it in an int first."
                    : "It does not fit in 32 bits: cast to size_t before multiplying, as in "
                      "(size_t)blockIdx.x * blockDim.x.");
    }
  });
}

}  // namespace gridscope::checks
