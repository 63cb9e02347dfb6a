// Moving along a block's timeline.
#pragma once

#include "app/scene/code_run.hpp"

namespace gridscope {

// The pick, moved to the nearest place that this timeline has.
TimePick within(const Timeline& timeline, TimePick pick);
StepRange stepsAt(const Timeline& timeline, TimePick pick);
// The line that says most about it.
Span placeInTime(const Timeline& timeline, TimePick pick);

// The next or previous phase or statement. Empty at the end.
std::optional<TimePick> beside(const Timeline& timeline, TimePick pick, bool forward, bool by_statement);

// As a clicker does: by whichever the scene's position is. False if the scene is not in time, or at its end.
bool stepInTime(Scene& scene, const CodeRun* run, bool forward);

// Two accesses to one element that nothing orders.
struct RacingPair {
  Timeline::Touched first;
  Timeline::Touched second;
};

// The first in the phase, among the elements that the checks found contested.
std::optional<RacingPair> raceIn(const Detail& detail, u32 phase);

}  // namespace gridscope
