// Runs a kernel without main, with arguments and buffers that are given or else follow the data.
#pragma once

#include "app/trace/device/launcher.hpp"

namespace gridscope::trace {

// Throws CodeError.
void runLoneKernel(Run& run, Launcher& launcher, const lang::Function& kernel);

}  // namespace gridscope::trace
