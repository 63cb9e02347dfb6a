// A model of how a grid is dealt out to the SMs: all blocks take equally long, so they run in waves that each
// fill every SM. A real GPU starts a block as soon as another ends.
#pragma once

#include <optional>
#include <string>

#include "app/launch/launch.hpp"

namespace gridscope {

struct Waves {
  u32 sms = 0;
  u32 blocks_per_sm = 0;
  Wide count = 0;
  u64 last_wave_blocks = 0;

  [[nodiscard]] u64 blocksPerWave() const { return u64{sms} * blocks_per_sm; }
  // Blocks go round the SMs, one each.
  [[nodiscard]] u64 idleSmsInLastWave() const { return sms - std::min<u64>(last_wave_blocks, sms); }
};

// Needs a legal shape. Empty if no block fits an SM, or occupancy is not known.
std::optional<Waves> wavesOf(const Launch& launch);

// "the T4's 40 SMs", or "40 SMs" if that is no GPU's own number.
std::string smsOf(const Launch& launch);

}  // namespace gridscope
