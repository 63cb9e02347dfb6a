#include "app/launch/architecture.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace gridscope {
namespace {

constexpr LaunchLimits kTesla{{65535, 65535, 1}, {512, 512, 64}, 512, 16384};
constexpr LaunchLimits kFermi{{65535, 65535, 65535}, {1024, 1024, 64}, 1024, 49152};
constexpr LaunchLimits kModern{{2147483647, 65535, 65535}, {1024, 1024, 64}, 1024, 49152};

constexpr SmResources beforeAmpere(u32 warps, u32 blocks, u32 shared_kib) {
  return {warps, blocks, shared_kib};
}
constexpr SmResources sinceAmpere(u32 warps, u32 blocks, u32 shared_kib) {
  return {warps, blocks, shared_kib, 1024, 128};
}

constexpr std::array kArchitectures = std::to_array<Architecture>({
    {"1.0", "GeForce 8800 GTX", kTesla, std::nullopt, 124, false},
    {"1.1", "GeForce 9800 GT", kTesla, std::nullopt, 124, false},
    {"1.2", "GeForce GT 240", kTesla, std::nullopt, 124, false},
    {"1.3", "GTX 280, Tesla C1060", kTesla, std::nullopt, 124, false},
    {"2.0", "GTX 480, Tesla C2050", kFermi, std::nullopt, 63, false},
    {"2.1", "GTX 460, GTX 560", kFermi, std::nullopt, 63, false},
    {"3.0", "GTX 680", kModern, beforeAmpere(64, 16, 48), 63, false},
    {"3.2", "Jetson TK1", kModern, SmResources{64, 16, 48, 0, 256, 65536, 32768}, 255, false},
    {"3.5", "Tesla K20, K40", kModern, beforeAmpere(64, 16, 48)},
    {"3.7", "Tesla K80", kModern, SmResources{64, 16, 112, 0, 256, 131072}, 255, false},
    {"5.0", "GTX 750 Ti", kModern, beforeAmpere(64, 32, 64)},
    {"5.2", "GTX 970, GTX 980", kModern, beforeAmpere(64, 32, 96)},
    {"5.3", "Jetson Nano, TX1", kModern, SmResources{64, 32, 64, 0, 256, 65536, 32768}},
    {"6.0", "P100", kModern, SmResources{64, 32, 64, 0, 256, 65536, 65536, 2}},
    {"6.1", "GTX 1060, GTX 1080", kModern, beforeAmpere(64, 32, 96)},
    {"6.2", "Jetson TX2", kModern, SmResources{64, 32, 64, 0, 256, 65536, 32768}},
    {"7.0", "V100", kModern, beforeAmpere(64, 32, 96)},
    {"7.2", "Jetson Xavier", kModern, beforeAmpere(64, 32, 96), 255, false},
    {"7.5", "T4, RTX 2080, GTX 1650", kModern, beforeAmpere(32, 16, 64)},
    {"8.0", "A100", kModern, sinceAmpere(64, 32, 164)},
    {"8.6", "RTX 3060, RTX 3090, A10", kModern, sinceAmpere(48, 16, 100)},
    {"8.7", "Jetson Orin", kModern, sinceAmpere(48, 16, 164)},
    {"8.9", "RTX 4060, RTX 4090, L4", kModern, sinceAmpere(48, 24, 100)},
    {"9.0", "H100, H200", kModern, sinceAmpere(64, 32, 228)},
    {"10.0", "B200", kModern, sinceAmpere(64, 32, 228)},
    {"10.1", "Jetson Thor, before CUDA 13", kModern, sinceAmpere(48, 24, 228), 255, false},
    {"10.3", "B300", kModern, sinceAmpere(64, 32, 228)},
    {"11.0", "Jetson Thor", kModern, sinceAmpere(48, 24, 228)},
    {"12.0", "RTX 5070, RTX 5090", kModern, sinceAmpere(48, 24, 100)},
    {"12.1", "DGX Spark", kModern, sinceAmpere(48, 24, 100)},
});

const Architecture* named(std::string_view name) {
  const auto found = std::ranges::find(architectures(), name, &Architecture::name);
  return found == architectures().end() ? nullptr : &*found;
}

}  // namespace

u64 Architecture::mostSharedBytes() const {
  const bool can_opt_in = name.size() > 3 || name >= "7.0";
  return can_opt_in ? u64{sm->shared_kib} * 1024 - sm->reserved_shared_bytes : limits.shared_bytes;
}

std::span<const Architecture> architectures() { return kArchitectures; }

const Architecture* findArchitecture(std::string_view name) {
  const bool nvcc_style = name.starts_with("sm_") || name.starts_with("compute_");
  if (nvcc_style) name.remove_prefix(name.find('_') + 1);
  std::string text(name);
  if (text.ends_with(".x")) text.back() = '0';
  if (text.find('.') != std::string::npos) return named(text);
  if (const Architecture* major_only = nvcc_style ? nullptr : named(text + ".0")) return major_only;
  return text.empty() ? nullptr : named(text.insert(text.size() - 1, "."));
}

const Architecture& defaultArchitecture() {
  static const Architecture& hopper = *named("9.0");
  return hopper;
}

}  // namespace gridscope
