#include "app/launch/problems.hpp"

#include <fmt/format.h>

#include <numeric>
#include <tuple>

#include "app/launch/numbers.hpp"
#include "app/launch/occupancy.hpp"

namespace gridscope {
namespace {

std::string overBy(Wide value, Wide limit) {
  return fmt::format("{} over the limit of {}", grouped(value - limit), grouped(limit));
}

void checkComponents(std::string_view what, Dim3 value, Dim3 limit, std::vector<Problem>& problems) {
  for (int axis = 0; axis < 3; ++axis) {
    if (value[axis] >= 1 && value[axis] <= limit[axis]) continue;
    const char letter = "xyz"[axis];
    const std::string why = value[axis] == 0 ? "but every component must be at least 1"
                                             : "which is " + overBy(value[axis], limit[axis]);
    problems.push_back({Refusal::Shape, fmt::format("{}_{}", what, letter),
                        fmt::format("{}Dim.{} is {}, {}.", what, letter, grouped(value[axis]), why)});
  }
}

bool legalBlock(const Launch& launch) {
  const LaunchLimits& limits = launch.arch->limits;
  return inside(launch.block - kOnes, limits.block) && volume(launch.block) <= limits.block_threads;
}

bool registersFit(const Launch& launch) {
  const auto occupancy = occupancyOf(launch);
  return !occupancy || occupancy->blocksAllowedBy(Limiter::Registers) > 0;
}

Problem registerProblem(const Launch& launch) {
  if (launch.registers > launch.arch->thread_registers) {
    return {Refusal::Registers, "registers",
            fmt::format("A thread has {} registers, which is {}.", grouped(launch.registers),
                        overBy(launch.registers, launch.arch->thread_registers))};
  }
  const SmResources sm = launch.arch->sm.value_or(SmResources{});
  const u64 need = blockRegisterNeed(launch);
  return {Refusal::Registers, "registers",
          fmt::format("{} of {} registers each take {} once rounded up, which is {} registers a block.",
                      counted(volume(launch.block), "thread"), launch.registers, grouped(need),
                      overBy(need, sm.block_registers))};
}

// Of the blocks that fit inside the launch's own: whole warps first, then the most threads, then the most
// like it in shape.
Dim3 largestLegalBlock(Launch launch) {
  const Dim3 asked = launch.block;
  launch.block = {launch.arch->limits.block_threads, 1, 1};
  while (launch.block.x > kWarpSize && !registersFit(launch)) launch.block.x -= kWarpSize;
  const u64 most = launch.block.x;
  const auto merit = [&](Dim3 block) {
    const auto kept = [&](int axis) { return double(block[axis]) / double(asked[axis]); };
    const auto threads = volume<u64>(block);
    return std::tuple(threads % kWarpSize == 0, threads, std::min({kept(0), kept(1), kept(2)}), block.x,
                      block.z);
  };
  Dim3 best = kOnes;
  for (u64 z = 1; z <= std::min(asked.z, most); ++z) {
    for (u64 y = 1; y <= std::min(asked.y, most / z); ++y) {
      const u64 widest = std::min(asked.x, most / z / y);
      const u64 whole_warps = widest - widest % (kWarpSize / std::gcd<u64>(y * z, kWarpSize));
      for (const u64 x : {widest, std::max<u64>(whole_warps, 1)}) {
        if (merit({x, y, z}) > merit(best)) best = {x, y, z};
      }
    }
  }
  return best;
}

}  // namespace

bool hasLegalShape(const Launch& launch) {
  return legalBlock(launch) && inside(launch.grid - kOnes, launch.arch->limits.grid);
}

std::vector<Problem> findProblems(const Launch& launch) {
  const LaunchLimits& limits = launch.arch->limits;
  std::vector<Problem> problems;
  checkComponents("grid", launch.grid, limits.grid, problems);
  checkComponents("block", launch.block, limits.block, problems);
  if (const Wide threads = volume(launch.block); threads > limits.block_threads) {
    problems.push_back(
        {Refusal::Shape, "block_threads",
         fmt::format("A block has {}*{}*{} = {} threads, which is {}.", launch.block.x, launch.block.y,
                     launch.block.z, grouped(threads), overBy(threads, limits.block_threads))});
  }
  if (launch.shared_bytes > launch.sharedLimit()) {
    std::string message =
        fmt::format("Dynamic shared memory is {} bytes, which is {}.", grouped(launch.shared_bytes),
                    overBy(launch.shared_bytes, launch.sharedLimit()));
    if (launch.static_shared_bytes > 0)
      message +=
          fmt::format(" The kernel's static arrays take {} more.", grouped(launch.static_shared_bytes));
    if (const u64 most = launch.arch->mostSharedBytes() - launch.static_shared_bytes;
        most > launch.sharedLimit())
      message +=
          fmt::format(" A kernel that opts in with cudaFuncSetAttribute may have up to {}.", grouped(most));
    problems.push_back({Refusal::SharedMemory, "shared_bytes", std::move(message)});
  }
  if (launch.registers > launch.arch->thread_registers || (legalBlock(launch) && !registersFit(launch))) {
    problems.push_back(registerProblem(launch));
  }
  return problems;
}

std::vector<CudaError> cudaErrors(const Problem& first) {
  switch (first.refusal) {
    case Refusal::Shape:
      return {{"cudaErrorInvalidValue", "invalid argument", "CUDA 13"},
              {"cudaErrorInvalidConfiguration", "invalid configuration argument", "CUDA 12 and earlier"}};
    case Refusal::SharedMemory: return {{"cudaErrorInvalidValue", "invalid argument", ""}};
    case Refusal::Kernel: return {};
    case Refusal::Registers: break;
  }
  return {{"cudaErrorLaunchOutOfResources", "too many resources requested for launch", ""}};
}

Launch nearestLegal(const Launch& launch) {
  const LaunchLimits& limits = launch.arch->limits;
  Launch legal = launch;
  legal.shared_bytes = std::min(launch.shared_bytes, launch.sharedLimit());
  legal.registers = std::min<u64>(launch.registers, launch.arch->thread_registers);
  legal.block = componentMin(componentMax(launch.block, kOnes), limits.block);
  if (!legalBlock(legal) || !registersFit(legal)) legal.block = largestLegalBlock(legal);
  for (int axis = 0; axis < 3; ++axis) {
    const Wide asked = Wide(launch.grid[axis]) * launch.block[axis];
    const auto reached = u64(std::min<Wide>(asked, launch.data[axis]));
    const u64 blocks = std::max(launch.grid[axis], ceilDiv(reached, legal.block[axis]));
    legal.grid[axis] = std::clamp<u64>(blocks, 1, limits.grid[axis]);
  }
  return legal;
}

std::optional<Launch> cureByRegisters(const Launch& launch) {
  if (!hasLegalShape(launch)) return std::nullopt;
  Launch leaner = launch;
  leaner.registers = std::min<u64>(launch.registers, launch.arch->thread_registers);
  while (!registersFit(leaner)) --leaner.registers;
  if (leaner == nearestLegal(launch) || !findProblems(leaner).empty()) return std::nullopt;
  return leaner;
}

std::optional<Launch> cureBySwapping(const Launch& launch) {
  Launch swapped = launch;
  std::swap(swapped.grid, swapped.block);
  if (hasLegalShape(swapped) && findProblems(swapped).empty()) return swapped;
  return std::nullopt;
}

}  // namespace gridscope
