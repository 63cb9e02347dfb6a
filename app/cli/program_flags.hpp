// What `check` and `trace` share: a program or one kernel from the command line, and why it could not run.
#pragma once

#include "app/cli/arguments.hpp"
#include "app/report/report.hpp"

namespace gridscope {

std::vector<Flag> withProgramFlags(std::vector<Flag> flags);

// These throw InputError.
Request readRequest(const Arguments& arguments);
// If the code did not run to its end, or a flag names no parameter.
void requireRun(const Arguments& arguments, const Request& request, const Report& report);

// As they should be shown.
std::vector<std::string> fileNames(const Arguments& arguments, const Request& request);

}  // namespace gridscope
