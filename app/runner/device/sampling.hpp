// Which blocks of a launch to run.
#pragma once

#include "app/engine/budget.hpp"

namespace gridscope::runner {

using namespace engine;

struct BlockStarter {
  std::function<bool(u64 block)> start;  // false if it can take no more
  std::function<bool()> has_waiting_blocks;
};

// Runs all in order if the work allows, and then gives true. If not, it goes on with the last, the corners,
// the edges and `wanted`, and then with blocks spread over the grid. While blocks wait for others, it skips
// none: it goes on in order, and stops spreading out once a block would need one that was skipped.
bool runOrSample(Dim3 grid, std::optional<u64> wanted, Budget& budget, const BlockStarter& starter);

}  // namespace gridscope::runner
