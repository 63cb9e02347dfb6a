#include "app/engine/lanes.hpp"

namespace gridscope::engine {
namespace {

constexpr auto kEveryLane = [] {
  std::array<u16, kMostLanes> lanes{};
  for (u32 lane = 0; lane < kMostLanes; ++lane) lanes[lane] = u16(lane);
  return lanes;
}();

}  // namespace

LaneSet LaneSet::firstOnes(u32 count) {
  LaneSet lanes;
  for (u32 warp = 0; warp * kWarpSize < count; ++warp) {
    const u32 rest = count - warp * kWarpSize;
    lanes.warps[warp] = rest >= kWarpSize ? ~0U : (1U << rest) - 1;
  }
  return lanes;
}

void ActiveLanes::assign(const LaneSet& lanes, u32 warps) {
  if (!list_.empty() && lanes == set_) return;
  set_ = lanes;
  u32 count = 0;
  u32 first = kMostLanes;
  u32 end = 0;
  for (u32 warp = 0; warp < warps; ++warp) {
    const u32 word = lanes.warps[warp];
    if (word == 0) continue;
    if (count == 0) first = warp * kWarpSize + u32(std::countr_zero(word));
    count += word == ~0U ? kWarpSize : u32(std::popcount(word));
    end = (warp + 1) * kWarpSize - u32(std::countl_zero(word));
  }
  if (end - first == count) {
    list_ = Lanes(kEveryLane).subspan(first, count);
    return;
  }
  u16* next = storage_.data();
  for (u32 warp = 0; warp < warps; ++warp) {
    for (u32 rest = lanes.warps[warp]; rest != 0; rest &= rest - 1)
      *next++ = u16(warp * kWarpSize + u32(std::countr_zero(rest)));
  }
  list_ = {storage_.data(), count};
}

}  // namespace gridscope::engine
