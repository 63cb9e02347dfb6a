// The kernel of the sliders, in which each thread that passes the guard writes data[index].
#include "app/launch/numbers.hpp"
#include "app/launch/unguarded.hpp"
#include "app/launch/warp.hpp"
#include "app/scene/activity.hpp"

namespace gridscope {
namespace {

class BuiltInActivity final : public Activity {
  [[nodiscard]] Mark markOf(const Scene& scene, const ThreadRecord& thread,
                            bool /*whole_block*/) const override {
    if (!scene.launch.hasThread(thread.global)) return Mark::Uncovered;
    if (thread.active) return Mark::Working;
    if (scene.guard) return Mark::Stopped;
    return thread.index < volume(scene.launch.data) ? Mark::Wrapped : Mark::PastEnd;
  }

  [[nodiscard]] MarkTally tally(const Scene& scene, u64 first, u64 end) const override {
    return {end - std::clamp(scene.launch.data.x, first, end),
            markOf(scene, threadAt(scene.launch, {end - 1, 0, 0}), false)};
  }

  [[nodiscard]] std::vector<std::pair<Mark, std::string>> marksInUse(const Scene& scene) const override {
    const Launch& launch = scene.launch;
    const Wide working = volume(componentMin(launch.extent(), launch.data));
    std::vector<std::pair<Mark, std::string>> marks;
    if (scene.guard) {
      if (working < volume(launch.extent()))
        marks.emplace_back(Mark::Stopped, "outside the data: stopped by the guard");
    } else {
      const Damage damage = damageWithoutGuard(launch);
      if (damage.wrapped > 0) marks.emplace_back(Mark::Wrapped, "wraps onto another element");
      if (damage.past_end > 0) marks.emplace_back(Mark::PastEnd, "writes past the end");
    }
    if (working < volume(launch.data)) marks.emplace_back(Mark::Uncovered, "data that no thread reaches");
    return marks;
  }

  [[nodiscard]] u64 tellingBlock(const Scene& scene) const override {
    return (std::max<u64>(scene.launch.data.x, 1) - 1) / scene.launch.block.x;
  }

  [[nodiscard]] std::string indexOf(const Scene& scene, const ThreadRecord& thread) const override {
    return markOf(scene, thread, false) == Mark::Stopped ? "" : decimal(thread.index);
  }

  [[nodiscard]] size_t longestIndex(const Scene& scene) const override {
    const Launch& launch = scene.launch;
    return decimal(scene.guard ? std::max<Wide>(volume(launch.data), 1) - 1
                               : threadAt(launch, launch.extent() - kOnes).index)
        .size();
  }

  [[nodiscard]] std::string indexTitle(const Scene& /*scene*/) const override {
    return std::string(choiceOf(Label::Index).title);
  }

  [[nodiscard]] std::vector<std::string> remarks(const Scene& /*scene*/) const override { return {}; }

  [[nodiscard]] WarpMasks warpMasks(const Scene& scene, Dim3 block_idx) const override {
    return warpMasksOfBlock(launchAsGuarded(scene), block_idx);
  }

  [[nodiscard]] std::optional<WarpUse> useByWarp(const Scene& scene, Dim3 global) const override {
    const Launch& launch = scene.launch;
    WarpUse use{.bytes = scene.element_bytes};
    const u32 warp = placeInBlock(launch, global % launch.block) / kWarpSize;
    for (const ThreadRecord& thread : threadsOfWarp(launch, global / launch.block, warp)) {
      if (thread.active || !scene.guard) use.addresses[thread.lane] = thread.index * scene.element_bytes;
    }
    if (use.addresses == WarpUse{}.addresses) return std::nullopt;
    return use;
  }
};

}  // namespace

const Activity& activityOf(const Scene& scene) {
  static const BuiltInActivity built_in;
  return scene.activity != nullptr ? *scene.activity : built_in;
}

}  // namespace gridscope
