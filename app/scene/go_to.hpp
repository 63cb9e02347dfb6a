#pragma once

#include "app/scene/code_run.hpp"

namespace gridscope {

// The global coordinates of the cell that the user typed: "6,4" in the scene's convention or "x=6, y=4",
// a data index such as "50", or a thread id such as "id 54". Case is ignored. Needs a legal shape. Throws
// InputError.
Dim3 findCell(const Scene& scene, std::string_view typed, const CodeRun* run = nullptr);

// "9,700" can be coordinates or an index. If it could be either, this says how it was read.
std::string noteOnReading(const Scene& scene, std::string_view typed);

}  // namespace gridscope
