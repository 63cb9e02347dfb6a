// Breaks text into lines.
#pragma once

#include "app/layout/drawing.hpp"

namespace gridscope {

// At spaces and newlines, and inside a word only if it is wider than a line.
std::vector<std::string> wrapText(std::string_view text, double width, Face face, double size,
                                  const MeasureText& measure);

struct StyledRun {
  std::string text;
  Face face = Face::Sans;
};
using StyledLine = std::vector<StyledRun>;

// The same, but what stands between `backticks` is set as code. A lone backtick stays as it is.
std::vector<StyledLine> wrapCaption(std::string_view text, double width, Face face, double size,
                                    const MeasureText& measure);
// From `at` to the right.
void addStyledLine(Drawing& drawing, Vec2 at, const StyledLine& line, double size, Color color,
                   const MeasureText& measure);

// Monospace: before an operator if it can, so that each line reads as a step of the sum.
std::vector<std::string> wrapCode(std::string_view code, size_t columns, size_t indent = 2);

}  // namespace gridscope
