#include "app/scene/code_time.hpp"

#include <algorithm>

namespace gridscope {

TimePick within(const Timeline& timeline, TimePick pick) {
  pick.phase = std::min(pick.phase, u32(timeline.phases.size() - 1));
  const StepRange steps = timeline.stepsOf(pick.phase);
  if (steps.first == steps.end) pick.statement.reset();
  if (pick.statement) pick.statement = std::min(*pick.statement, steps.end - steps.first - 1);
  return pick;
}

StepRange stepsAt(const Timeline& timeline, TimePick pick) {
  pick = within(timeline, pick);
  const StepRange steps = timeline.stepsOf(pick.phase);
  return pick.statement ? StepRange{steps.first + *pick.statement, steps.first + *pick.statement + 1} : steps;
}

Span placeInTime(const Timeline& timeline, TimePick pick) {
  const StepRange steps = stepsAt(timeline, pick);
  for (u32 step = steps.first; step < steps.end; ++step) {
    if (step + 1 == steps.end || !timeline.accessesIn({step, step + 1}).empty())
      return timeline.steps[step].where;
  }
  return {};
}

std::optional<TimePick> beside(const Timeline& timeline, TimePick pick, bool forward, bool by_statement) {
  pick = within(timeline, pick);
  const u32 move = forward ? 1 : UINT32_MAX;
  if (!by_statement)
    return pick.phase + move < timeline.phases.size() ? std::optional(TimePick{pick.phase + move})
                                                      : std::nullopt;
  // From a whole phase, the first move goes into it.
  const StepRange steps = stepsAt(timeline, pick);
  const u32 step = pick.statement ? steps.first + move : forward ? steps.first : steps.end - 1;
  if (step >= timeline.steps.size()) return std::nullopt;
  const u32 phase = timeline.phaseOf(step);
  return TimePick{phase, step - timeline.phases[phase]};
}

bool stepInTime(Scene& scene, const CodeRun* run, bool forward) {
  std::optional<TimePick>& time = scene.code.view.time;
  if (scene.tab != Tab::Code || !time || run == nullptr || run->timeline() == nullptr) return false;
  const auto next = beside(*run->timeline(), *time, forward, time->statement.has_value());
  if (next) time = next;
  return next.has_value();
}

std::optional<RacingPair> raceIn(const Detail& detail, u32 phase) {
  std::map<std::pair<u32, i64>, std::vector<Timeline::Touched>> earlier;
  std::optional<RacingPair> race;
  detail.timeline->forEachTouch(detail.timeline->stepsOf(phase), [&](const Timeline::Touched& touch) {
    const BufferDetail& buffer = detail.buffers[touch.buffer];
    const u64 cell = u64(touch.element) - buffer.first;
    if (race || cell >= buffer.cells.size() || (buffer.cells[size_t(cell)].marks & mark::kContested) == 0)
      return;
    std::vector<Timeline::Touched>& others = earlier[{touch.buffer, touch.element}];
    for (const Timeline::Touched& other : others) {
      if (!race && other.lane != touch.lane && (other.use == Use::Store || touch.use == Use::Store))
        race = {other, touch};
    }
    if (std::ranges::count(others, touch.use, &Timeline::Touched::use) < 8) others.push_back(touch);
  });
  return race;
}

}  // namespace gridscope
