#pragma once

#include "app/engine/execution_events.hpp"
#include "app/engine/run.hpp"

namespace gridscope::engine {

// What printf makes of a format, which is the first argument, and the rest. Throws CodeError.
// `untimed` gets the same with a "~" for each argument that comes from a clock.
std::string formatted(Run& run, Arguments arguments, u32 lane, Span where, std::string* untimed = nullptr);

}  // namespace gridscope::engine
