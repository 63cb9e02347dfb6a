#include "app/launch/occupancy.hpp"

#include "app/launch/numbers.hpp"

namespace gridscope {
namespace {

constexpr u64 kRegisterUnit = 256;

u64 roundUp(u64 value, u64 unit) { return ceilDiv(value, unit) * unit; }

u64 warpRegisters(const Launch& launch) { return roundUp(launch.registers * kWarpSize, kRegisterUnit); }

u32 allowedByRegisters(const Launch& launch, const SmResources& sm) {
  if (launch.registers == 0) return Occupancy::kUnlimited;
  if (launch.registers > launch.arch->thread_registers || blockRegisterNeed(launch) > sm.block_registers)
    return 0;
  const u64 partition_warps = sm.registers / sm.partitions / warpRegisters(launch);
  return u32(partition_warps * sm.partitions / warpsPerBlock(launch.block));
}

u32 allowedByShared(const Launch& launch, const SmResources& sm, u64 allocated) {
  if (launch.shared_bytes > launch.sharedLimit()) return 0;
  return allocated == 0 ? Occupancy::kUnlimited : u32(u64{sm.shared_kib} * 1024 / allocated);
}

}  // namespace

u64 blockRegisterNeed(const Launch& launch) {
  // As if spread over four partitions, even on 6.0 with its two: what runs there must run on 6.1.
  return warpRegisters(launch) * roundUp(warpsPerBlock(launch.block), 4);
}

std::optional<Occupancy> occupancyOf(const Launch& launch) {
  if (!launch.arch->sm) return std::nullopt;
  const SmResources& sm = *launch.arch->sm;
  const u32 block_warps = warpsPerBlock(launch.block);
  const u64 block_shared = roundUp(launch.allSharedBytes() + sm.reserved_shared_bytes, sm.shared_unit);
  return Occupancy{sm,
                   block_warps,
                   warpRegisters(launch),
                   block_shared,
                   {sm.blocks, sm.warps / block_warps, allowedByRegisters(launch, sm),
                    allowedByShared(launch, sm, block_shared)}};
}

std::vector<Limiter> Occupancy::limitedBy() const {
  std::vector<Limiter> binding;
  for (const Limiter limiter : kLimiters) {
    if (blocksAllowedBy(limiter) == blocks()) binding.push_back(limiter);
  }
  return binding;
}

}  // namespace gridscope
