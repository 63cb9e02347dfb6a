#include "app/launch/gpus.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace gridscope {
namespace {

// The first of each capability is its typical one.
constexpr auto kGpus = std::to_array<GpuModel>({
    {"DGX Spark", "12.1", 48, "GB10"},
    {"RTX 5090", "12.0", 170},
    {"Jetson Thor", "11.0", 20},
    {"B300", "10.3", 148},
    {"B200", "10.0", 148},
    {"H100", "9.0", 132, "SXM"},
    {"H200", "9.0", 132},
    {"RTX 4090", "8.9", 128},
    {"L4", "8.9", 58, "Colab"},
    {"Jetson Orin", "8.7", 16, "AGX"},
    {"RTX 3090", "8.6", 82},
    {"RTX 3080", "8.6", 68},
    {"RTX 3060", "8.6", 28},
    {"A100", "8.0", 108, "Colab"},
    {"T4", "7.5", 40, "Colab Kaggle"},
    {"RTX 2080 Ti", "7.5", 68},
    {"Jetson Xavier", "7.2", 8, "AGX"},
    {"V100", "7.0", 80},
    {"Jetson TX2", "6.2", 2},
    {"GTX 1080", "6.1", 20},
    {"P100", "6.0", 56, "Kaggle"},
    {"Jetson Nano", "5.3", 1},
    {"GTX 980", "5.2", 16},
    {"GTX 750 Ti", "5.0", 5},
    {"K80", "3.7", 13},
    {"K40", "3.5", 15},
    {"Jetson TK1", "3.2", 1},
    {"GTX 680", "3.0", 8},
    {"GTX 460", "2.1", 7},
    {"GTX 480", "2.0", 15},
    {"GTX 280", "1.3", 30},
    {"GT 240", "1.2", 12},
    {"9800 GT", "1.1", 14},
    {"8800 GTX", "1.0", 16},
});

std::string squeezedName(std::string_view name) {
  std::string text;
  for (const char c : name) {
    if (c != ' ' && c != '-' && c != '_') text += c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
  }
  for (const std::string_view brand : {"nvidia", "geforce", "tesla"}) {
    if (text.starts_with(brand)) text.erase(0, brand.size());
  }
  return text;
}

}  // namespace

std::span<const GpuModel> gpuModels() { return kGpus; }

const GpuModel* findGpuModel(std::string_view name) {
  const auto found = std::ranges::find(kGpus, squeezedName(name),
                                       [](const GpuModel& gpu) { return squeezedName(gpu.name); });
  return found == kGpus.end() ? nullptr : &*found;
}

std::vector<const GpuModel*> searchGpuModels(std::string_view text) {
  const std::string wanted = squeezedName(text);
  const auto holds = [&](std::string_view words) {
    return squeezedName(words).find(wanted) != std::string::npos;
  };
  std::vector<const GpuModel*> found;
  for (const GpuModel& gpu : kGpus) {
    if (holds(gpu.name) || holds(gpu.capability) || holds(gpu.also)) found.push_back(&gpu);
  }
  return found;
}

const GpuModel& typicalGpu(const Architecture& arch) {
  // CUDA 13 renumbered this one.
  return *std::ranges::find(kGpus, arch.name == "10.1" ? "11.0" : arch.name, &GpuModel::capability);
}

}  // namespace gridscope
