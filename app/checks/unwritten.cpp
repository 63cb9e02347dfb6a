// A launch leaves gaps in a buffer. Whether anything fills them is known only when it is freed.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"
#include "app/launch/numbers.hpp"

namespace gridscope::trace {
namespace {

// A copy set the rest, so it is no finding. But a grid that is too small looks just like this.
void noteUnreached(WatchedLaunch& launch, const BufferReport& buffer) {
  const LaunchReport& report = launch.report;
  const bool is_what_if = launch.plan.is_chosen && launch.run.request.what_if;
  const auto is_its_size = [&](const Parameter& parameter) {
    return !parameter.is_buffer && parameter.value == std::to_string(buffer.elements);
  };
  if (!report.complete || buffer.written_elements >= buffer.elements ||
      buffer.written_elements != volume(launch.plan.grid * launch.plan.block) ||
      (!is_what_if && std::ranges::none_of(report.parameters, is_its_size)))
    return;
  launch.run.note(
      fmt::format("{} writes only {} of the {} elements of {}, one for each thread. If it should write all, "
                  "the grid is too small.",
                  report.kernel, grouped(buffer.written_elements), grouped(buffer.elements), buffer.name));
}

void findGaps(WatchedLaunch& launch, const Buffer& buffer) {
  Allocation& allocation = *buffer.allocation;
  if (buffer.global->readsItsInput() && allocation.is_dynamic && allocation.coverage.isEmpty() &&
      !allocation.is_doubtful && launch.run.report.complete) {
    launch.run.note(
        fmt::format("{} reads {}, which nothing has set. Here it holds zeros, but on a GPU it may hold "
                    "anything. Copy to it, or clear it with cudaMemset.",
                    launch.report.kernel, buffer.report.name));
  }
  if (buffer.report.written_elements == 0) return;
  const bool made_up = launch.plan.on_first_use != nullptr;
  if (made_up && buffer.has_atomics) allocation.coverage.setAll();
  buffer.global->cover(allocation.coverage, made_up && buffer.global->readsItsInput()
                                                ? mark::kWritten | mark::kRead
                                                : mark::kWritten);
  if (allocation.coverage.isAllSet()) return noteUnreached(launch, buffer.report);
  if (buffer.index >= kMostListedBuffers) return;
  const Buffer::FirstStore& store = *buffer.first_store;
  PartlyWritten partly{allocation.id,
                       buffer.index,
                       std::max<u64>(buffer.item->size(), 1),
                       {FindingKind::Unwritten,
                        store.where,
                        "",
                        launch.nameOf(store.thread),
                        buffer.report.name,
                        {},
                        store.site}};
  const u32 stamp =
      buffer.global->stampNear(allocation.coverage.gaps(partly.item_bytes, allocation.rows).first);
  if (stamp != 0) partly.finding.witness = launch.nameOf(launch.writerOf(stamp));
  launch.partly_written.push_back(std::move(partly));
}

}  // namespace

void checkUnwritten(WatchedLaunch& launch) {
  launch.on_end.listen([&launch]() {
    for (const Buffer& buffer : launch.buffers) {
      if (buffer.global) findGaps(launch, buffer);
    }
  });
}

}  // namespace gridscope::trace
