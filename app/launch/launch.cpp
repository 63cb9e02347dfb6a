#include "app/launch/launch.hpp"

#include "app/launch/numbers.hpp"

namespace gridscope {

int Launch::rank() const {
  const auto uses = [&](int axis) { return grid[axis] != 1 || block[axis] != 1 || data[axis] != 1; };
  return uses(2) ? 3 : uses(1) ? 2 : 1;
}

void Launch::choose(const GpuModel& model) {
  choose(*findArchitecture(model.capability));
  gpu = &model;
}

void Launch::choose(const Architecture& capability) {
  arch = &capability;
  gpu = nullptr;
  sms = 0;
}

Dim3 fittedGrid(Dim3 data, Dim3 block) {
  const Dim3 divisor = componentMax(block, kOnes);
  return {ceilDiv(data.x, divisor.x), ceilDiv(data.y, divisor.y), ceilDiv(data.z, divisor.z)};
}

u32 warpsPerBlock(Dim3 block) { return ceilDiv(volume<u32>(block), kWarpSize); }

u32 placeInBlock(const Launch& launch, Dim3 thread_idx) { return flatten<u32>(thread_idx, launch.block); }

Wide threadId(const Launch& launch, Dim3 block_idx, Dim3 thread_idx) {
  return flatten(block_idx, launch.grid) * volume(launch.block) + placeInBlock(launch, thread_idx);
}

ThreadRecord threadAt(const Launch& launch, Dim3 global) {
  const Dim3 thread_idx = global % launch.block;
  return {.block_idx = global / launch.block,
          .thread_idx = thread_idx,
          .global = global,
          .index = dataIndex(global, launch.data, launch.order),
          .lane = placeInBlock(launch, thread_idx) % kWarpSize,
          .active = inside(global, launch.data)};
}

Dim3 positionOfThreadId(const Launch& launch, Wide thread_id) {
  const Wide block_threads = volume(launch.block);
  return globalPosition(unflatten(thread_id / block_threads, launch.grid), launch.block,
                        unflatten(u32(thread_id % block_threads), launch.block));
}

Dim3 positionOfIndex(const Launch& launch, Wide index) {
  return launch.order == Order::Row ? unflatten(index, launch.data)
                                    : reversed(unflatten(index, reversed(launch.data)));
}

Dim3 tellingThread(const Launch& launch) {
  const Dim3 working = componentMax(componentMin(launch.extent(), launch.data), kOnes);
  const Dim3 blocks = fittedGrid(working, launch.block);
  Dim3 global;
  for (int axis = 0; axis < 3; ++axis) {
    // Along z it stays in the front layer of blocks, which 3D shows.
    const u64 block = axis == 2 ? 0 : blocks[axis] / 2;
    const u64 size = launch.block[axis];
    global[axis] =
        std::min(block * size + (size > u64{2} * kWarpSize ? u64{2} * kWarpSize + 6 : size * 5 / 8) % size,
                 working[axis] - 1);
  }
  for (const int axis : {1, 0}) {
    if (launch.rank() == 1 || working[axis] % launch.block[axis] == 0) continue;
    global[axis] = working[axis] - 1;
    break;
  }
  return global;
}

RecordWindow windowOf(const Launch& launch, Dim3 origin, Dim3 blocks) {
  // A refused launch would cost the user the GPU recorder, and records do not depend on this.
  const auto shared_bytes = u32(std::min(launch.shared_bytes, launch.arch->limits.shared_bytes));
  return {origin, blocks, launch.block, launch.data, launch.order, shared_bytes};
}

}  // namespace gridscope
