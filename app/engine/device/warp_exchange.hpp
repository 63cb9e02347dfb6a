// Shuffles, votes and reductions. Lanes offer their arguments, perhaps from different places in the code, and
// then all results are worked out at once.
#pragma once

#include "app/engine/device/register.hpp"

namespace gridscope::engine {

class WarpExchange {
 public:
  void offer(const DeviceFrame& frame, const lang::Instruction& call, Lanes lanes);
  // For the lanes that are present, which have all offered for a function of this kind.
  void exchange(const lang::Function& function, const LaneSet& present);

  // All by lane.
  std::array<u64, kMostLanes> masks{};
  std::array<u64, kMostLanes> sources{};  // the lane that a shuffle takes its value from
  std::array<u64, kMostLanes> results{};
  std::array<UndefinedTag, kMostLanes> result_tags{};

 private:
  void shuffle(lang::Native kind, const LaneSet& present);
  void vote(const lang::Function& function, const LaneSet& present);

  std::array<u64, kMostLanes> values_{};
  std::array<u64, kMostLanes> operands_{};  // a shuffle's lane or distance
  std::array<u64, kMostLanes> widths_{};
  std::array<UndefinedTag, kMostLanes> tags_{};
};

}  // namespace gridscope::engine
