// Turns findings that rest only on what gridscope guessed into questions.
#pragma once

#include "app/report/report.hpp"

namespace gridscope::checks {

void questionFindings(LaunchReport& launch, Guess guess);

}  // namespace gridscope::checks
