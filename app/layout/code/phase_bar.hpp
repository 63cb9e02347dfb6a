// A block's phases in a row, with a bar for each barrier between them.
#pragma once

#include "app/layout/code/traced.hpp"

namespace gridscope {

constexpr double kPhaseBarHeight = 44;

class PhaseBar {
 public:
  // `traced` must outlive this. Its run has a timeline.
  PhaseBar(const Traced& traced, const Rect& area);

  // Where there is only one phase, this goes by statement.
  [[nodiscard]] TimePick pick(Vec2 point) const;
  [[nodiscard]] Drawing draw(const MeasureText& measure) const;

 private:
  [[nodiscard]] Rect rectOf(double first, double end) const;

  const Traced& traced_;
  const Timeline& timeline_;
  Rect area_;
};

}  // namespace gridscope
