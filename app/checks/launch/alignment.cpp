// An address is not a multiple of its type's alignment.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {

void checkAlignment(WatchedLaunch& launch) {
  launch.on_irregular_access.listen([&launch](const Access& access, const Buffer& buffer) {
    for (size_t i = 0; i < access.lanes.size(); ++i) {
      const i64 offset = access.offsets[i];
      if (!access.allocation->holds(offset, access.bytes) || u64(offset) % access.type->alignment() == 0)
        continue;
      const ThreadPlace thread{launch.block, access.lanes[i]};
      launch.mark_thread(thread, mark::kFaulty);
      launch.error = 716;
      Finding* finding = launch.find(FindingKind::Misaligned, access.where, thread, buffer.report.name);
      if (finding == nullptr) continue;
      finding->site = access.site;
      finding->element = offset / buffer.report.element_bytes;
      finding->message = fmt::format(
          "Thread {} {} a {} at byte {} of {}. A GPU stops the kernel unless that is a multiple of {}.",
          launch.spoken(thread), verbFor(access.use), access.type->plain->name, offset, buffer.report.name,
          access.type->alignment());
    }
  });
}

}  // namespace gridscope::checks
