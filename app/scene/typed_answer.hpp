// Judges what a student types at a step that asks.
#pragma once

#include <string>
#include <string_view>

#include "app/scene/deck.hpp"

namespace gridscope {

// By the step's `accepts`, which has "|" between alternatives. If one has numbers, the same numbers in the
// same order are right, however they are set off; if not, its words are, in any case. Numbers that are named,
// as in "threadIdx (1,0), blockIdx (2,1)", count under their names, and a tuple may have the axes that are
// not used.
bool isAccepted(std::string_view typed, const Step& step);

// "8*9 = 72" and "72 = 8*9" become "72". So does "8*9" alone, if `sum_alone`.
std::string withoutWorking(std::string_view typed, bool sum_alone);

}  // namespace gridscope
