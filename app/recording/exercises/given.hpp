// Puts the exercise's own functions, main above all, in the place of a submission's.
#pragma once

#include <string>
#include <vector>

#include "app/report/source.hpp"

namespace gridscope::trace {

struct WithGiven {
  // As the student numbers it. 0 for a line that was put in.
  [[nodiscard]] u32 ownLine(u32 line) const { return line - 1 < own_lines.size() ? own_lines[line - 1] : 0; }

  std::string text;
  std::vector<u32> own_lines;
  std::vector<std::string> changed;  // the functions that differed
};

// A function of the starter is given unless it holds the placeholder.
WithGiven withGivenFunctions(std::string_view submission, std::string_view starter);

}  // namespace gridscope::trace
