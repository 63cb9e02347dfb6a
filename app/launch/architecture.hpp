// The limits of each compute capability. docs/cuda-rules.md names the sources.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "kernels/thread_math.hpp"

namespace gridscope {

struct LaunchLimits {
  Dim3 grid;
  Dim3 block;
  u64 block_threads = 0;
  u64 shared_bytes = 0;  // without opting in to more
};

struct SmResources {
  u32 warps = 0;
  u32 blocks = 0;
  u32 shared_kib = 0;
  u32 reserved_shared_bytes = 0;  // taken by the system from each block
  u32 shared_unit = 256;
  u32 registers = 65536;
  u32 block_registers = 65536;
  u32 partitions = 4;
};

struct Architecture {
  std::string_view name;   // "9.0"
  std::string_view cards;  // "H100, H200"
  LaunchLimits limits;
  std::optional<SmResources> sm;  // absent before 3.0, which allocates by other rules
  u32 thread_registers = 255;
  bool confirmed = true;  // false if the row is not from a current NVIDIA source

  // For one block of a kernel that opts in, which it can from 7.0 on.
  [[nodiscard]] u64 mostSharedBytes() const;
};

std::span<const Architecture> architectures();

// Takes "9.0", "9", "90" and "sm_90". Null if there is no such capability.
const Architecture* findArchitecture(std::string_view name);

const Architecture& defaultArchitecture();

}  // namespace gridscope
