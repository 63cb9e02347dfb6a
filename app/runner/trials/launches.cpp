#include <algorithm>
#include <bit>
#include <cmath>

#include "app/checks/guesses.hpp"
#include "app/launch/launch.hpp"
#include "app/runner/trials.hpp"

namespace gridscope::runner {
namespace {

using namespace lang;

// From x outward.
std::vector<u64> sidesOf(const Type* type) {
  std::vector<u64> sides;
  for (; type->is(Kind::Array); type = type->element) sides.insert(sides.begin(), type->count);
  return sides;
}

// A tile is as large as its block, or has a halo or padding, or holds a few elements for each thread.
void addBlocksFor(std::vector<Dim3>& blocks, std::vector<u64> sides, int axes) {
  if (sides.size() == 1 && axes == 2) sides.assign(2, u64(std::sqrt(double(sides[0]))));
  if (sides.empty()) return;
  const auto each = [&](const auto& side_for) {
    Dim3 block = kOnes;
    for (int axis = 0; axis < std::min(axes, int(sides.size())); ++axis)
      block[axis] = side_for(sides[size_t(axis)]);
    blocks.push_back(block);
  };
  const u64 least = std::ranges::min(sides);
  each([&](u64 /*side*/) { return least; });
  each([](u64 side) { return side; });
  each([](u64 side) { return std::bit_floor(side); });
  each([](u64 side) { return std::bit_floor(side) / 2; });
  for (const u64 halo : {2, 4}) each([&](u64 side) { return side - halo; });
  if (axes == 1 && sides.size() > 1) blocks.push_back({least * least, 1, 1});
  if (axes == 2) blocks.push_back({least, least / 4, 1});
}

std::vector<SuitedLaunch> candidatesFor(const Function& kernel, const KernelFacts& facts) {
  std::vector<Dim3> blocks;
  u64 item_bytes = 0;
  for (const Variable* variable : facts.shared) {
    if (variable->storage == Storage::Shared) addBlocksFor(blocks, sidesOf(variable->type), facts.axes);
    if (variable->storage == Storage::ExternShared)
      item_bytes = std::max(item_bytes, variable->type->innermost()->size());
  }
  const bool one_thread = !facts.built_ins[0] && !facts.built_ins[1] && !facts.built_ins[2];
  const auto usual = std::array<Dim3, 3>{{{256, 1, 1}, {16, 16, 1}, {8, 8, 4}}}[size_t(facts.axes - 1)];
  blocks.insert(blocks.end(), {usual, {32, facts.axes > 1 ? 32U : 1U, 1}, {kernel.most_threads, 1, 1}});
  std::vector<SuitedLaunch> candidates;
  for (Dim3 block : blocks) {
    Dim3 grid = kOnes;
    for (int axis = 0; axis < 3; ++axis) {
      if (!facts.built_ins[size_t(axis)]) block[axis] = 1;
      if (facts.built_ins[3 + size_t(axis)]) grid[axis] = facts.axes == 1 ? 4 : 2;
    }
    const auto is_known = [&](const SuitedLaunch& other) { return other.block == block; };
    if (volume(block) > 1024 || volume(block) < (one_thread ? 1 : 4) || block.z > 64 ||
        std::ranges::any_of(candidates, is_known))
      continue;
    // Square data, if it can be, as a matrix with one size needs.
    if (facts.axes == 2 && grid.y > 1 && block.x % block.y == 0) grid.y *= block.x / block.y;
    for (u64 times = 1; times <= (item_bytes > 0 ? 4U : 1U); times *= 2)
      candidates.push_back({grid, block, grid * block, times * item_bytes * volume<u64>(block)});
  }
  return candidates;
}

// Lower is better.
u64 badnessOf(const Report& report) {
  u64 badness = report.diagnostics.empty() && !report.launches.empty() ? 0 : 1'000'000;
  for (const LaunchReport& launch : report.launches) {
    for (const Finding& finding : launch.findings)
      badness += factsOf(finding.kind).severity == Severity::Error ? 1000 : 1;
    if (!launch.valid) badness += 100'000;
  }
  return badness;
}

std::pair<SuitedLaunch, u64> bestLaunch(const Recorded& recorded, const KeepGoing& keep_going) {
  constexpr size_t kMostLaunches = 24;
  const std::vector<SuitedLaunch> candidates = candidatesFor(*recorded.kernel, KernelFacts(*recorded.kernel));
  std::pair best{candidates.front(), UINT64_MAX};
  Request request = recorded.request;
  request.focus.reset();
  request.sizes.clear();
  u64 work = 0;
  for (const SuitedLaunch& launch : std::span(candidates).first(std::min(candidates.size(), kMostLaunches))) {
    std::tie(request.grid, request.block, request.data, request.shared_bytes) =
        std::tie(launch.grid, launch.block, launch.data, launch.shared_bytes);
    const std::unique_ptr<Recorded> trial = runOnce(request, keep_going);
    if (const u64 badness = badnessOf(trial->report); badness < best.second) best = {launch, badness};
    work += trial->work;
    if (best.second < 1000 || work > 1000 * kMillisecond) break;
  }
  return best;
}

}  // namespace

std::optional<SuitedLaunch> findSuitedLaunch(const Recorded& recorded, const KeepGoing& keep_going) {
  return recorded.kernel == nullptr ? std::nullopt : std::optional(bestLaunch(recorded, keep_going).first);
}

void offerSuitedLaunch(Recorded& recorded, const KeepGoing& keep_going) {
  const Request& request = recorded.request;
  Report& report = recorded.report;
  if (recorded.kernel == nullptr || request.guess == Guess::Launch || badnessOf(report) == 0 ||
      report.launches.empty())
    return;
  // A kernel with no shared memory runs under any block that has its axes.
  const KernelFacts facts(*recorded.kernel);
  if (facts.shared.empty() && facts.axes == Launch{request.grid, request.block, kOnes}.rank() &&
      report.launches[0].valid)
    return;
  const auto [launch, badness] = bestLaunch(recorded, keep_going);
  if (badness / 1000 >= std::max<u64>(badnessOf(report) / 1000, 1) || badness >= badnessOf(report) ||
      (launch.block == request.block && launch.shared_bytes == request.shared_bytes))
    return;
  report.suited = launch;
  if (request.guess == Guess::Sliders) questionFindings(report.launches[0], Guess::Launch);
}

}  // namespace gridscope::runner
