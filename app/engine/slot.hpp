// A register of a function's frame.
#pragma once

#include "app/engine/lanes.hpp"
#include "app/engine/memory.hpp"

namespace gridscope::trace {

struct Slot {
  using Buffer = std::array<u64, kMostLanes>;
  using Stains = std::vector<Stain>;  // by lane, or empty if there are none

  u64 bits = 0;
  u32 scope = 0;  // how many lanes can see it
  bool varies = false;
  bool drifts = false;
  Doubt is_doubtful;
  Stains stains;
  std::unique_ptr<Buffer> values;  // by lane
  std::unique_ptr<Buffer> drift;
};

}  // namespace gridscope::trace
