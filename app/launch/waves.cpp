#include "app/launch/waves.hpp"

#include "app/launch/numbers.hpp"
#include "app/launch/occupancy.hpp"

namespace gridscope {

std::optional<Waves> wavesOf(const Launch& launch) {
  const auto occupancy = occupancyOf(launch);
  if (!occupancy || occupancy->blocks() == 0) return std::nullopt;
  Waves waves{launch.smCount(), occupancy->blocks()};
  waves.count = ceilDiv<Wide>(volume(launch.grid), waves.blocksPerWave());
  waves.last_wave_blocks = u64(volume(launch.grid) - (waves.count - 1) * waves.blocksPerWave());
  return waves;
}

std::string smsOf(const Launch& launch) {
  const GpuModel& gpu = launch.gpu != nullptr ? *launch.gpu : typicalGpu(*launch.arch);
  const std::string count = counted(launch.smCount(), "SM");
  return gpu.sms == launch.smCount() ? "the " + std::string(gpu.name) + "'s " + count : count;
}

}  // namespace gridscope
