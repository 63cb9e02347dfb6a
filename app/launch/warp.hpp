// The threads of one warp or block, and the global memory that they touch together.
#pragma once

#include <vector>

#include "app/launch/launch.hpp"

namespace gridscope {

constexpr u32 kSectorBytes = 32;
constexpr u32 kLineBytes = 128;

// In lane order. A block's last warp may have fewer than 32.
std::vector<ThreadRecord> threadsOfWarp(const Launch& launch, Dim3 block_idx, u32 warp);
std::vector<ThreadRecord> threadsOfBlock(const Launch& launch, Dim3 block_idx);

}  // namespace gridscope
