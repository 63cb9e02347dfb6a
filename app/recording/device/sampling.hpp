// Which blocks of a launch to run.
#pragma once

#include "app/engine/budget.hpp"

namespace gridscope::trace {

// Runs all in order if the work allows. If not, it goes on with the last, the corners, the edges and
// `wanted`, and then with blocks spread over the grid. `run_block` says whether it can take more.
void runOrSample(Dim3 grid, std::optional<u64> wanted, Budget& budget,
                 const std::function<bool(u64 block)>& run_block);

}  // namespace gridscope::trace
