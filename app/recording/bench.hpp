// Times `check` on classic kernels, from their source to their report, with every check on.
#pragma once

#include <string>
#include <vector>

#include "kernels/thread_math.hpp"

namespace gridscope {

struct KernelTiming {
  std::string name;
  u64 threads = 0;
  u64 accesses = 0;
  double median_ms = 0;

  [[nodiscard]] double threadsPerSecond() const { return double(threads) / median_ms * 1000; }
};

// The first two come at two sizes, which shows how the time grows.
std::vector<KernelTiming> measureKernels(int repeats);

}  // namespace gridscope
