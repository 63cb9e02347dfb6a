// Compiles CUDA C and runs it, with every check on.
#pragma once

#include "app/report/report.hpp"

namespace gridscope {

// The same request always gives the same report. Empty only if it was cancelled.
std::optional<Report> check(const Request& request, const KeepGoing& keep_going = {});

// The file's kernels with what main would give them, found quickly by running no kernel.
std::vector<KernelOffer> surveyKernels(const Request& request);

// "scale" names "physics::scale<float>".
bool namesKernel(std::string_view asked, std::string_view kernel);

}  // namespace gridscope
