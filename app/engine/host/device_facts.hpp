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

// The limits are the capability's, and so is the number of SMs unless it is given. The rest is always the
// H100's.
u64 deviceAttribute(const Architecture& arch, u64 attribute, u32 sms = 0);

}  // namespace gridscope::trace
