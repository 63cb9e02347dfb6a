// When an answer is the solution's. Sums in another order round differently, so reals have a tolerance.
#pragma once

#include <span>
#include <string>

#include "app/report/exercise.hpp"

namespace gridscope::exercises {

// The elements that differ. What the solution left unset may hold anything.
std::vector<u32> wrongElements(const ExpectedBuffer& expected, std::span<const Number> actual);

// A sentence on the first line that differs. Empty if none does.
std::string differenceInOutput(std::string_view expected, std::string_view actual);

}  // namespace gridscope::exercises
