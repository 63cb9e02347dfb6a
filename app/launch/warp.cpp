#include "app/launch/warp.hpp"

namespace gridscope {
namespace {

std::vector<ThreadRecord> threadsAtPlaces(const Launch& launch, Dim3 block_idx, u32 first, u32 count) {
  const u32 end = std::min(first + count, volume<u32>(launch.block));
  std::vector<ThreadRecord> threads;
  threads.reserve(count);
  for (u32 place = first; place < end; ++place) {
    threads.push_back(
        threadAt(launch, globalPosition(block_idx, launch.block, unflatten(place, launch.block))));
  }
  return threads;
}

}  // namespace

std::vector<ThreadRecord> threadsOfWarp(const Launch& launch, Dim3 block_idx, u32 warp) {
  return threadsAtPlaces(launch, block_idx, warp * kWarpSize, kWarpSize);
}

std::vector<ThreadRecord> threadsOfBlock(const Launch& launch, Dim3 block_idx) {
  return threadsAtPlaces(launch, block_idx, 0, volume<u32>(launch.block));
}

}  // namespace gridscope
