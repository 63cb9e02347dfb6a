#include "app/engine/host/device_facts.hpp"

#include <algorithm>
#include <array>

#include "app/launch/gpus.hpp"

namespace gridscope::engine {
namespace {

constexpr u64 kMebibyte = u64{1} << 20;

struct Board {
  std::string_view gpu;
  u64 bytes = 0;
  u64 bus_bits = 0;
  u64 memory_mhz = 0;
  u64 l2_kib = 0;
  u64 clock_mhz = 0;
  bool is_integrated = false;
};

// The H100 was measured, and the T4's memory is what it reports. The rest are nominal, and were not checked.
constexpr auto kBoards = std::to_array<Board>({
    {"H100", 85'017'493'504, 5120, 2619, 51200, 1980},
    {"DGX Spark", 122570 * kMebibyte, 256, 4266, 24576, 2418, true},
    {"RTX 5090", 32109 * kMebibyte, 512, 14001, 98304, 2407},
    {"Jetson Thor", 125772 * kMebibyte, 256, 4266, 32768, 1575, true},
    {"B300", 274114 * kMebibyte, 7680, 3996, 129536, 2032},
    {"B200", 182642 * kMebibyte, 7680, 3996, 129536, 1965},
    {"RTX 4090", 24217 * kMebibyte, 384, 10501, 73728, 2520},
    {"L4", 22700 * kMebibyte, 192, 6251, 49152, 2040},
    {"Jetson Orin", 62841 * kMebibyte, 256, 3200, 4096, 1300, true},
    {"RTX 3090", 24268 * kMebibyte, 384, 9751, 6144, 1695},
    {"RTX 3080", 10018 * kMebibyte, 320, 9501, 5120, 1710},
    {"RTX 3060", 12045 * kMebibyte, 192, 7501, 2304, 1777},
    {"A100", 40536 * kMebibyte, 5120, 1215, 40960, 1410},
    {"T4", 15110 * kMebibyte, 256, 5001, 4096, 1590},
    {"RTX 2080 Ti", 11019 * kMebibyte, 352, 7000, 5632, 1545},
    {"Jetson Xavier", 31920 * kMebibyte, 256, 2133, 512, 1377, true},
    {"V100", 16160 * kMebibyte, 4096, 877, 6144, 1530},
    {"Jetson TX2", 7852 * kMebibyte, 128, 1866, 512, 1300, true},
    {"GTX 1080", 8119 * kMebibyte, 256, 5005, 2048, 1734},
    {"P100", 16281 * kMebibyte, 4096, 715, 4096, 1329},
    {"Jetson Nano", 3964 * kMebibyte, 64, 1600, 256, 922, true},
    {"GTX 980", 4043 * kMebibyte, 256, 3505, 2048, 1216},
    {"GTX 750 Ti", 2000 * kMebibyte, 128, 2700, 2048, 1085},
    {"K80", 11441 * kMebibyte, 384, 2505, 1536, 824},
    {"K40", 11441 * kMebibyte, 384, 3004, 1536, 745},
    {"Jetson TK1", 1892 * kMebibyte, 64, 924, 128, 852, true},
    {"GTX 680", 2048 * kMebibyte, 256, 3004, 512, 1058},
    {"GTX 460", 1024 * kMebibyte, 256, 1800, 512, 1350},
    {"GTX 480", 1536 * kMebibyte, 384, 1848, 768, 1401},
    {"GTX 280", 1024 * kMebibyte, 512, 1107, 0, 1296},
    {"GT 240", 512 * kMebibyte, 128, 1700, 0, 1340},
    {"9800 GT", 512 * kMebibyte, 256, 900, 0, 1500},
    {"8800 GTX", 768 * kMebibyte, 384, 900, 0, 1350},
});

const Board& boardOf(const Architecture& arch, u32 sms) {
  const auto named = std::ranges::find_if(
      gpuModels(), [&](const GpuModel& gpu) { return gpu.capability == arch.name && gpu.sms == sms; });
  const auto board =
      std::ranges::find(kBoards, (named != gpuModels().end() ? *named : typicalGpu(arch)).name, &Board::gpu);
  return board != kBoards.end() ? *board : kBoards[0];
}

u64 majorVersionOf(const Architecture& arch) {
  return arch.name.find('.') == 2 ? u64(10 + arch.name[1] - '0') : u64(arch.name[0] - '0');
}

}  // namespace

ErrorWords errorWords(u64 code) {
  switch (code) {
    case 0: return {"cudaSuccess", "no error"};
    case 1: return {"cudaErrorInvalidValue", "invalid argument"};
    case 2: return {"cudaErrorMemoryAllocation", "out of memory"};
    case 3: return {"cudaErrorInitializationError", "initialization error"};
    case 9: return {"cudaErrorInvalidConfiguration", "invalid configuration argument"};
    case 12: return {"cudaErrorInvalidPitchValue", "invalid pitch argument"};
    case 13: return {"cudaErrorInvalidSymbol", "invalid device symbol"};
    case 17: return {"cudaErrorInvalidDevicePointer", "invalid device pointer"};
    case 21: return {"cudaErrorInvalidMemcpyDirection", "invalid copy direction for memcpy"};
    case 35:
      return {"cudaErrorInsufficientDriver", "CUDA driver version is insufficient for CUDA runtime version"};
    case 98: return {"cudaErrorInvalidDeviceFunction", "invalid device function"};
    case 100: return {"cudaErrorNoDevice", "no CUDA-capable device is detected"};
    case 101: return {"cudaErrorInvalidDevice", "invalid device ordinal"};
    case 209:
      return {"cudaErrorNoKernelImageForDevice", "no kernel image is available for execution on the device"};
    case 400: return {"cudaErrorInvalidResourceHandle", "invalid resource handle"};
    case 600: return {"cudaErrorNotReady", "device not ready"};
    case 700: return {"cudaErrorIllegalAddress", "an illegal memory access was encountered"};
    case 701: return {"cudaErrorLaunchOutOfResources", "too many resources requested for launch"};
    case 702: return {"cudaErrorLaunchTimeout", "the launch timed out and was terminated"};
    case 710: return {"cudaErrorAssert", "device-side assert triggered"};
    case 712:
      return {"cudaErrorHostMemoryAlreadyRegistered",
              "part or all of the requested memory range is already mapped"};
    case 713:
      return {"cudaErrorHostMemoryNotRegistered",
              "pointer does not correspond to a registered memory region"};
    case 716: return {"cudaErrorMisalignedAddress", "misaligned address"};
    case 719: return {"cudaErrorLaunchFailure", "unspecified launch failure"};
    case 720: return {"cudaErrorCooperativeLaunchTooLarge", "too many blocks in cooperative launch"};
    case 801: return {"cudaErrorNotSupported", "operation not supported"};
    case 999: return {"cudaErrorUnknown", "unknown error"};
    default: return {"unrecognized error code", "unrecognized error code"};
  }
}

u64 deviceBytes(const Architecture& arch, u32 sms) { return boardOf(arch, sms).bytes; }

// The numbers are those of cudaDeviceAttr.
u64 deviceAttribute(const Architecture& arch, u64 attribute, u32 sms) {
  const SmResources sm = arch.sm.value_or(SmResources{48, 8, 48});
  const Board& board = boardOf(arch, sms);
  const u64 major = majorVersionOf(arch);
  if (attribute >= 2 && attribute <= 4) return arch.limits.block[int(attribute - 2)];
  if (attribute >= 5 && attribute <= 7) return arch.limits.grid[int(attribute - 5)];
  switch (attribute) {
    case 1: return arch.limits.block_threads;
    case 8: return arch.limits.shared_bytes;
    case 9: return 65'536;
    case 10: return kWarpSize;
    case 11: return 0x7FFF'FFFF;
    case 12: return sm.block_registers;
    case 13: return 1000 * board.clock_mhz;
    case 14: return kPitchUnit;
    case 16: return sms > 0 ? sms : typicalGpu(arch).sms;
    case 18: return u64(board.is_integrated);
    case 17:
    case 20:
    case 33:
    case 34:
    case 88: return 0;
    case 36: return 1000 * board.memory_mhz;
    case 37: return board.bus_bits;
    case 38: return 1024 * board.l2_kib;
    case 39: return u64{sm.warps} * kWarpSize;
    case 40: return 3;
    case 75: return major;
    case 76: return arch.name.back() == 'x' ? 0 : u64(arch.name.back() - '0');
    case 81: return u64{sm.shared_kib} * 1024;
    case 82: return sm.registers;
    case 83: return u64(major >= 3);
    case 89: return u64(major >= 6 && !board.is_integrated);
    case 95: return u64(major >= 6);
    case 97: return arch.mostSharedBytes();
    case 106: return sm.blocks;
    default: return 1;
  }
}

}  // namespace gridscope::engine
