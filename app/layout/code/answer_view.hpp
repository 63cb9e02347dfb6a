// A wrong answer: what a buffer should hold beside what it does, or else the same for the output.
#pragma once

#include <optional>

#include "app/layout/drawing.hpp"
#include "app/layout/theme.hpp"
#include "app/report/exercise.hpp"

namespace gridscope {

class AnswerView {
 public:
  // The result has a wrong buffer or wrong output.
  AnswerView(const ExerciseCase& wanted, const CaseResult& result, const Rect& room);

  [[nodiscard]] double bottom() const { return bottom_; }
  [[nodiscard]] Drawing draw(const Theme& theme, const MeasureText& measure, std::optional<u64> picked) const;

  // Empty for an element that is out of view.
  [[nodiscard]] std::optional<Rect> rectOf(u64 element, bool of_actual) const;
  [[nodiscard]] std::optional<u64> pick(Vec2 point) const;
  [[nodiscard]] std::string describe(u64 element) const;

 private:
  void arrangeCells();
  [[nodiscard]] Rect mapRect() const;
  [[nodiscard]] bool showsAll() const { return columns_ * rows_ >= expected_->values.size(); }
  [[nodiscard]] bool isWrong(u64 element) const;
  void addCells(Drawing& drawing, const Theme& theme, bool of_actual, std::optional<u64> picked) const;
  void addMap(Drawing& drawing, const Theme& theme) const;
  void addOutput(Drawing& drawing, const Theme& theme, const MeasureText& measure) const;

  const ExerciseCase& wanted_;
  const CaseResult& result_;
  const ExpectedBuffer* expected_ = nullptr;
  Rect room_;
  double bottom_ = 0;
  // The window on the buffer, which is folded at `fold_`.
  u64 fold_ = 1;
  u64 first_column_ = 0;
  u64 first_row_ = 0;
  u64 columns_ = 1;
  u64 rows_ = 1;
  Vec2 cell_{0};
  Vec2 corner_{0};
  Vec2 to_actual_{0};
  double row_pitch_ = 0;
  bool is_strip_ = false;  // each row of the expected has the actual under it
};

}  // namespace gridscope
