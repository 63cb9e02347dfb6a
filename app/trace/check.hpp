// Compiles CUDA C and runs it, with every check on.
#pragma once

#include <functional>

#include "app/trace/report.hpp"

namespace gridscope {

// Called every few milliseconds with a share from 0 to 1 that never falls. False cancels the run.
using KeepGoing = std::function<bool(double share)>;

// The same request always gives the same report. Empty only if it was cancelled.
std::optional<Report> check(const Request& request, const KeepGoing& keep_going = {});

// The file's kernels with what main would give them, found quickly by running no kernel.
std::vector<KernelOffer> surveyKernels(const Request& request);

// "scale" names "physics::scale<float>".
bool namesKernel(std::string_view asked, std::string_view kernel);

}  // namespace gridscope
