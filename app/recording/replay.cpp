#include "app/recording/replay.hpp"

#include <algorithm>

#include "app/recording/device/detail_recorder.hpp"
#include "app/recording/device/launcher.hpp"
#include "app/recording/flow/flow_tracing.hpp"
#include "app/recording/flow/flow_tracker.hpp"

namespace gridscope::trace {
namespace {

Request focusedOn(Request request, const Focus& focus) {
  request.focus = focus;
  return request;
}

// A replay meets only some of the buffers and accesses, and in another order.
void renumber(Detail& detail, const LaunchReport& from, const LaunchReport& to) {
  std::vector<u32> places;
  for (const AccessReport& access : from.accesses) {
    const auto found = std::ranges::find_if(to.accesses, [&](const AccessReport& known) {
      return known.site == access.site && known.use == access.use &&
             to.buffers[known.buffer].name == from.buffers[access.buffer].name;
    });
    places.push_back(found == to.accesses.end() ? UINT32_MAX : u32(found - to.accesses.begin()));
  }
  moveAccesses(detail, places);
  std::vector<BufferDetail> buffers(to.buffers.size());
  for (size_t i = 0; i < buffers.size(); ++i) {
    const auto found = std::ranges::find(from.buffers, to.buffers[i].name, &BufferReport::name);
    if (found != from.buffers.end())
      buffers[i] = std::move(detail.buffers[size_t(found - from.buffers.begin())]);
  }
  detail.buffers = std::move(buffers);
}

}  // namespace

Replay::Replay(Recorded& recorded, u32 launch, const KeepGoing& keep_going)
    : recorded_(recorded),
      start_(*recorded.starts.find(launch)),
      report_(recorded.report.launches[launch]),
      keep_going_(keep_going) {}

Detail Replay::launch(Run& run, PartialRun part) {
  start_.restore(run);
  // What was sampled or cut short gets the allowance that it had, so that it comes out much the same.
  run.budget.work = report_.complete ? 0 : start_.work;
  run.budget.renewDeadline();
  LaunchPlan plan = start_.plan;
  plan.is_chosen = true;
  part.original = &report_;
  LaunchOutcome outcome =
      Launcher(run, recorded_.device ? *recorded_.device : *recorded_.host).launch(plan, &part);
  if (!part.blocks) start_.footprints = std::move(outcome.footprints);
  renumber(*outcome.detail, outcome.report, report_);
  return std::move(*outcome.detail);
}

Detail Replay::whole(const Focus& focus) {
  const Request request = focusedOn(recorded_.request, focus);
  Run run(request, keep_going_);
  Detail detail = launch(run, {});
  for (const LaunchStart::Gaps& gaps : start_.gaps)
    markGaps(detail.buffers[gaps.buffer], report_.buffers[gaps.buffer], *gaps.coverage, gaps.item_bytes,
             gaps.rows);
  return detail;
}

Detail Replay::blocks(const Focus& focus, const std::vector<u64>& blocks) {
  const Request request = focusedOn(recorded_.request, focus);
  Run run(request, keep_going_);
  return launch(run, {.blocks = start_.footprints.withEarlier(blocks)});
}

Flow Replay::flow(const Focus& focus, u32 buffer, const Detail& touches, const std::vector<u64>& candidates) {
  std::vector<u64> writers;
  Focus last = focus;
  for (const Touch& touch : touches.touches) {
    if (report_.accesses[touch.access].use == Use::Load) continue;
    writers.push_back(touch.thread.block);
    last.thread = globalPosition(unflatten(touch.thread.block, report_.grid), report_.block,
                                 unflatten(touch.thread.place, report_.block));
  }
  if (touches.touch_count > touches.touches.size() || writers.empty()) writers = candidates;
  if (touches.touch_count > touches.touches.size())
    last.thread = unflatten(writers.back(), report_.grid) * report_.block;
  const BufferReport& array = report_.buffers[buffer];
  const bool is_input = array.space != Space::Shared && array.written_elements == 0;
  if (is_input) writers.resize(std::min<size_t>(writers.size(), 1));
  last.first_elements[focus.buffer] = u64(*focus.element);

  const Request request = focusedOn(recorded_.request, last);
  Run run(request, keep_going_);
  FlowTracker tracker(report_, run.memory);
  const Detail detail = launch(run, {.blocks = start_.footprints.withEarlier(writers), .onlooker = &tracker});
  const ValueId result = tracker.originOf(buffer, *focus.element);
  Flow flow = traceBack(tracker.graph(), result, report_,
                        detail.timeline ? *detail.timeline : Timeline{.block = UINT64_MAX});
  if (result == 0 && flow.is_complete && array.space != Space::Shared)
    flow.parts[buffer].sources = {*focus.element};
  const BufferDetail& cells = detail.buffers[buffer];
  if (u64(*focus.element) - cells.first < cells.cells.size())
    flow.value = cells.cells[size_t(u64(*focus.element) - cells.first)].value;
  flow.is_complete = flow.is_complete && report_.complete && start_.footprints.isComplete();
  return flow;
}

}  // namespace gridscope::trace
