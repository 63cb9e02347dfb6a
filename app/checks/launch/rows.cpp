// A subscript falls outside its row, and lands in another.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"
#include "app/launch/numbers.hpp"

namespace gridscope::checks {

void checkRows(WatchedLaunch& launch) {
  launch.on_past_row.listen([&launch](const lang::Node& subscript, u64 row, i64 index, u32 lane) {
    const Allocation& allocation = launch.run.memory.find(row);
    // Past the whole array, that is the finding.
    if (!allocation.holds(offsetOf(moved(row, u64(index) * subscript.bits)), subscript.bits)) return;
    const auto buffer = std::ranges::find(launch.buffers, &allocation, &Buffer::allocation);
    const std::string name = buffer != launch.buffers.end() ? buffer->report.name : nameOf(allocation, "");
    const ThreadPlace thread{launch.block, lane};
    launch.mark_thread(thread, mark::kOutOfBounds);
    Finding* finding = launch.find(FindingKind::OutOfBounds, subscript.site->where, thread, name);
    if (finding == nullptr) return;
    finding->message = fmt::format(
        "In thread {}, the last subscript of {} is {}, but it must be from 0 to {}. It lands in {} row. "
        "Check "
        "it, or make the rows longer.",
        launch.spoken(thread), launch.run.text(subscript.site->where), index, subscript.label - 1,
        index < 0 ? "an earlier" : "a later");
    if (buffer != launch.buffers.end())
      finding->element = (offsetOf(row) + index * i64(subscript.bits)) / buffer->report.element_bytes;
  });
}

}  // namespace gridscope::checks
