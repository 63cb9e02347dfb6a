// A compiled function as text, so that a test or a person can see what the compiler made of it.
#pragma once

#include "app/lang/program.hpp"

namespace gridscope::lang {

// A statement on each line, indented, with expressions in prefix form: (set i (add.i32 i 1)).
std::string dump(const Function& function);

}  // namespace gridscope::lang
