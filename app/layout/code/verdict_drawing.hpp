// The verdict, where it cannot scroll.
#pragma once

#include "app/layout/drawing.hpp"
#include "app/scene/code_verdict.hpp"

namespace gridscope {

double heightOf(const Sketch& sketch, double size);
void addSketch(Drawing& drawing, const Sketch& sketch, const Rect& area, double size, const Theme& theme,
               const MeasureText& measure);

// The headline, and as many whole remarks and notes as fit.
Drawing drawVerdict(const CodeRun& run, const Rect& area, double size, const Theme& theme,
                    const MeasureText& measure);

}  // namespace gridscope
