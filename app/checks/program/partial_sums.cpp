// One launch leaves a result for each block, and the launch that combines them reads only some.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"
#include "app/launch/numbers.hpp"

namespace gridscope::checks {
namespace {

struct Partials {
  Span launch;
  u64 count = 0;
  u32 reader = 0;
  std::optional<Finding> finding;  // unless something else reads them too
};

u64 sumOver(const WatchedLaunch& launch, u64 BufferReport::* count) {
  u64 sum = 0;
  for (const Buffer& buffer : launch.buffers) sum += buffer.report.*count;
  return sum;
}

bool leavesPartials(const WatchedLaunch& launch, const Buffer& buffer) {
  const u64 blocks = launch.report.blocks_run;
  return launch.report.complete && blocks > 1 && launch.lanes > 1 && !buffer.has_atomics &&
         buffer.report.written_elements == blocks &&
         sumOver(launch, &BufferReport::read_elements) >= 4 * blocks;
}

bool readsOnlySome(Partials& partials, const WatchedLaunch& launch, const Buffer& buffer) {
  const u64 read = buffer.report.read_elements;
  const bool reduces = sumOver(launch, &BufferReport::written_elements) <= launch.report.blocks_run &&
                       read > launch.report.blocks_run;
  if (partials.finding || !launch.report.complete || !reduces || read >= partials.count) return false;
  const u32 bytes = buffer.report.element_bytes;
  for (u64 element = 0; element < partials.count; ++element) {
    if ((buffer.global->marksAt(i64(element * bytes)) & mark::kRead) != 0 ||
        buffer.allocation->bytes.load(element * bytes, scalarIn(buffer.item)->scalar) == 0)
      continue;
    partials.reader = launch.index;
    partials.finding = {
        FindingKind::LostValue,
        launch.plan.where,
        fmt::format(
            "The launch on line {} leaves {}, one for each block, but this one reads only {} of them. "
            "The rest, such as {}, are left out. Give it enough threads, or a loop over all of them.",
            partials.launch.line, counted(partials.count, "partial result"), grouped(read),
            buffer.spoken(i64(element))),
        std::nullopt,
        buffer.report.name,
        i64(element)};
    for (u64 unread = element; unread < partials.count; ++unread) {
      if ((buffer.global->marksAt(i64(unread * bytes)) & mark::kRead) == 0)
        partials.finding->addElement(i64(unread));
    }
    return true;
  }
  return false;
}

}  // namespace

void checkPartialSums(WatchedProgram& program) {
  auto& all = program.keep<std::map<u32, Partials>>();  // by allocation
  const auto settle = [&](u32 allocation) {
    if (const auto partials = all.extract(allocation); partials && partials.mapped().finding)
      program.findIn(partials.mapped().reader, *partials.mapped().finding);
  };
  program.on_launch.listen([&all, settle](WatchedLaunch& launch) {
    launch.on_end.listen([&all, &launch, settle]() {
      for (const Buffer& buffer : launch.buffers) {
        const u32 id = buffer.allocation->id;
        const auto known = all.find(id);
        if (known != all.end() && buffer.report.read_elements > 0 &&
            !readsOnlySome(known->second, launch, buffer))
          all.erase(known);
        if (buffer.report.written_elements == 0) continue;
        settle(id);
        if (leavesPartials(launch, buffer)) all[id] = {launch.plan.where, buffer.report.written_elements};
        // The host may add up the rest by itself.
        if (buffer.allocation->isOnHost()) all.erase(id);
      }
    });
  });
  program.events.on_transfer.listen([&all](const Transfer& transfer) {
    if (transfer.from) all.erase(allocationOf(transfer.from->pointer));
  });
  program.events.on_device_free.listen([settle](const Allocation& allocation) { settle(allocation.id); });
  program.on_end.listen([&all, settle](bool ended) {
    while (ended && !all.empty()) settle(all.begin()->first);
  });
}

}  // namespace gridscope::checks
