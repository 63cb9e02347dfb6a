// GPUs by name. docs/cuda-rules.md names the sources.
#pragma once

#include <vector>

#include "app/launch/architecture.hpp"

namespace gridscope {

constexpr u32 kMostSms = 4096;

struct GpuModel {
  std::string_view name;
  std::string_view capability;
  u32 sms = 0;
  std::string_view also = {};  // other words that a search finds it by
};

// The newest first.
std::span<const GpuModel> gpuModels();

// Case, spaces and dashes are ignored, and so are words such as NVIDIA and GeForce. Null if there is none.
const GpuModel* findGpuModel(std::string_view name);
// Those whose name or capability holds the text.
std::vector<const GpuModel*> searchGpuModels(std::string_view text);

// The one that stands for a capability when no GPU is named.
const GpuModel& typicalGpu(const Architecture& arch);

}  // namespace gridscope
