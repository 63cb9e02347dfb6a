// Why CUDA would not start a launch.
#pragma once

#include "app/engine/launch_plan.hpp"
#include "app/engine/run.hpp"
#include "app/launch/problems.hpp"

namespace gridscope::engine {

struct LaunchRefusal {
  LaunchRefusal(Run& run, const LaunchPlan& plan);

  [[nodiscard]] bool isRefused() const { return !problems.empty() || is_over_bounds || resident_blocks; }
  [[nodiscard]] u32 error() const { return resident_blocks ? 720 : u32(isRefused()); }

  std::vector<Problem> problems;
  bool is_over_bounds = false;         // of __launch_bounds__
  std::optional<u64> resident_blocks;  // if a cooperative launch has more
};

}  // namespace gridscope::engine
