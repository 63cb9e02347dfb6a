// One block at one place on its timeline.
#pragma once

#include "app/layout/code/array_sheet.hpp"
#include "app/scene/code_time.hpp"

namespace gridscope {

// The arrays: what they hold, what is being touched, and what was touched before.
class TimeView {
 public:
  // `traced` must outlive this. Its run has a timeline, and its scene a place on it.
  TimeView(const Traced& traced, const Rect& area, MeasureText measure);

  [[nodiscard]] std::optional<ElementPick> pick(Vec2 point) const { return sheet_.pick(point); }
  [[nodiscard]] Drawing draw() const;

 private:
  [[nodiscard]] std::vector<ArrayUse> uses() const;
  [[nodiscard]] Legend legend(double width) const;
  [[nodiscard]] std::vector<std::string> raceLines(double width) const;

  const Traced& traced_;
  const Timeline& timeline_;
  Rect area_;
  MeasureText measure_;
  TimePick time_;
  StepRange steps_;
  std::optional<RacingPair> race_;
  std::vector<std::string> race_lines_;
  Legend legend_;
  ArraySheet sheet_;
};

// The threads: which work, wait or sit out, warp by warp.
class BlockAtWork {
 public:
  BlockAtWork(const Traced& traced, const Rect& area);

  // The height that it would like.
  static double heightFor(const Traced& traced, double width);
  [[nodiscard]] std::optional<Dim3> pick(Vec2 point) const;
  [[nodiscard]] Drawing draw(const MeasureText& measure) const;

 private:
  [[nodiscard]] Rect rectOf(u32 lane) const;

  const Traced& traced_;
  Rect area_;
  u32 columns_;
  Vec2 corner_;
  double cell_;
};

}  // namespace gridscope
