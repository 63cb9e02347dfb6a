// How the Code tab's views share their room, and the verdict where it cannot scroll.
#pragma once

#include "app/layout/code/traced.hpp"
#include "app/scene/code_verdict.hpp"

namespace gridscope {

// From top to bottom. One that is left out has no room or nothing to show.
struct Arrangement {
  std::optional<Rect> threads;
  std::optional<Rect> lanes;
  std::optional<Rect> buffers;
};

Arrangement arrangeViews(const Traced& traced, const Rect& area, double gap, bool with_lanes = true);

struct TimeArrangement {
  Rect arrays;
  std::optional<Rect> threads;
  std::optional<Rect> traffic;
};

// The threads and the traffic go under the arrays, unless they are given a place of their own.
TimeArrangement arrangeTime(const Traced& traced, const Rect& area, std::optional<Rect> lower = {});
Drawing drawTime(const Traced& traced, const TimeArrangement& parts, const MeasureText& measure);

// The headline, and as many whole remarks and notes as fit.
Drawing drawVerdict(const CodeRun& run, const Rect& area, double size, const Theme& theme,
                    const MeasureText& measure);

// For a run with no threads to draw.
std::string whyNoThreads(const CodeRun& run);

}  // namespace gridscope
