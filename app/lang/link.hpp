// Joins source files that were compiled apart: what one declares, another may define.
#pragma once

#include <set>

#include "app/lang/program.hpp"

namespace gridscope::lang {

// `undefined` are the variables that were only declared. Problems go into the program.
void link(Program& program, const std::set<Variable*>& undefined);

}  // namespace gridscope::lang
