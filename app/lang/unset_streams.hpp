// Memory that was never set reads as zero here, but a stream of zero is the default one and would work.
#pragma once

#include "app/lang/builder.hpp"

namespace gridscope::lang {

// For a variable with no initializer. If it is a local cudaStream_t or an array of them, this fills it with a
// handle that no stream has, and returns true.
bool spoilStreams(Builder& build, Variable* variable, Steps& steps);

}  // namespace gridscope::lang
