// What the CUDA runtime says of itself and its device, as recorded on an H100 with CUDA 13.0.
#pragma once

#include "app/launch/architecture.hpp"

namespace gridscope::trace {

constexpr u64 kDeviceBytes = 85'017'493'504;
constexpr u64 kPitchUnit = 512;

struct ErrorWords {
  std::string_view name;
  std::string_view text;
};

ErrorWords errorWords(u64 code);

// The limits are the capability's. The rest, such as the number of SMs, is always the H100's.
u64 deviceAttribute(const Architecture& arch, u64 attribute);
u64 mostSharedBytes(const Architecture& arch);

}  // namespace gridscope::trace
