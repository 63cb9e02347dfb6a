// What can be asked about code before it is run. RecordedRun runs it.
#pragma once

#include "app/report/report.hpp"

namespace gridscope {

// For the request's kernel, with no main. Empty if it does not compile.
std::optional<SuitedLaunch> suitedLaunch(const Request& request);

// The kernels of a file that has no main. Empty if it has one.
std::vector<KernelOffer> loneKernels(const Request& request);

// The file's kernels with what main would give them, found quickly by running no kernel.
std::vector<KernelOffer> surveyKernels(const Request& request);

// Appends the headers that the files include, as far as `read` finds them. Throws InputError.
void addHeaders(std::vector<SourceFile>& files, const FileReader& read,
                const std::vector<std::string>& defines);

// "scale" names "physics::scale<float>".
bool namesKernel(std::string_view asked, std::string_view kernel);

}  // namespace gridscope
