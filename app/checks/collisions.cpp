// Two threads write one global element, with nothing to order them.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"

namespace gridscope::trace {
namespace {

// Threads that differ only in an index that the kernel never reads all do the same.
void blameUnreadIndex(LaunchReport& report, const std::deque<Buffer>& buffers, const KernelFacts& facts) {
  const auto collision = std::ranges::find(report.findings, FindingKind::WriteCollision, &Finding::kind);
  for (int index = 0; index < 6 && collision != report.findings.end(); ++index) {
    const bool of_block = index >= 3;
    const char axis = "xyz"[index % 3];
    const u64 size = (of_block ? report.grid : report.block)[index % 3];
    if (size == 1 || facts.built_ins[size_t(index)]) continue;
    // A buffer with no room to spare, such as a counter, is meant to be shared.
    const auto buffer =
        std::ranges::find(buffers, collision->buffer, [](const Buffer& one) { return one.report.name; });
    if (index % 3 < facts.axes && buffer != buffers.end() &&
        buffer->report.written_elements == buffer->report.elements)
      return;
    collision->causes.push_back(
        {report.where,
         fmt::format(
             "{}Dim.{} is {}, but the kernel never reads {}Idx.{}, so those {}s all do the same work.",
             of_block ? "grid" : "block", axis, size, of_block ? "block" : "thread", axis,
             of_block ? "block" : "thread"),
         index % 3 < facts.axes ? "Use it in the index."
                                : fmt::format("Use it in the index, or make the launch {}D.", facts.axes)});
    return;
  }
}

}  // namespace

void checkCollisions(WatchedLaunch& launch) {
  launch.on_collision.listen([&launch](const Access& access, const Buffer& buffer,
                                       const Collision& collision) {
    launch.mark_thread(collision.thread, mark::kContested);
    launch.mark_thread(collision.earlier, mark::kContested);
    launch.mark_element(buffer.index, collision.element, mark::kContested);
    if (!collision.is_first) return;
    Finding* finding =
        launch.find(FindingKind::WriteCollision, access.where, collision.thread, buffer.report.name);
    if (finding == nullptr) return;
    finding->element = collision.element;
    finding->site = access.site;
    finding->message = fmt::format(
        "Thread {} and thread {} both write {}[{}], and nothing says which goes first. If each should have "
        "its own element, check the index. If they share one, use an atomic such as atomicAdd, or let only "
        "one write.",
        launch.spoken(collision.earlier), launch.spoken(collision.thread), buffer.report.name,
        collision.element);
  });
  launch.on_end.listen([&launch]() { blameUnreadIndex(launch.report, launch.buffers, launch.facts); });
}

}  // namespace gridscope::trace
