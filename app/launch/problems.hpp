// Why CUDA would refuse a launch, and what to try instead.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/launch/launch.hpp"

namespace gridscope {

enum class Refusal : std::uint8_t {
  Shape,
  SharedMemory,
  Registers,
  Kernel  // by what the kernel itself asks for, which only a run finds
};

struct Problem {
  Refusal refusal = Refusal::Shape;
  std::string rule;  // a stable name for scripts, such as "block_threads"
  std::string message;
};

// Every limit that the launch breaks.
std::vector<Problem> findProblems(const Launch& launch);

// Whether the grid and block are legal, which is all that counting needs.
bool hasLegalShape(const Launch& launch);

struct CudaError {
  std::string_view name;
  std::string_view text;      // what cudaGetErrorString gives
  std::string_view versions;  // empty if all agree
};

// What CUDA prints for the first of these problems. Versions differ, and students search for the words.
std::vector<CudaError> cudaErrors(const Problem& first);

// Cuts each value back to its limit, and a block to whole warps. Then grows the grid to reach the same data
// if it can.
Launch nearestLegal(const Launch& launch);

// The same grid and block with as many registers as they leave room for, if that makes it legal.
std::optional<Launch> cureByRegisters(const Launch& launch);

// The launch with <<<block, grid>>> put the other way round, if that makes it legal.
std::optional<Launch> cureBySwapping(const Launch& launch);

}  // namespace gridscope
