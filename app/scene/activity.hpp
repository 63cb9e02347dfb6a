// What a launch's threads do. The built-in kernel works it out from formulas, and a run of the user's code
// looks it up, so the lattice, its levels and the warps are drawn by the same code for both.
#pragma once

#include <vector>

#include "app/launch/counts.hpp"
#include "app/scene/scene.hpp"

namespace gridscope {

// What sets a thread or an element apart. shaders/cell.glsl knows those up to PastEnd.
enum class Mark : u8 {
  Working,
  Stopped,    // it touches nothing
  Uncovered,  // an element that no thread reaches
  Wrapped,    // with no guard, it writes another thread's element
  PastEnd,
  Contested,
  Faulty,
  Skipped,   // by sampling
  WentTrue,  // at the picked branch
  WentFalse,
  WentBoth,
};

constexpr bool isFault(Mark mark) { return mark >= Mark::Wrapped && mark <= Mark::Faulty; }

// Some neighboring threads as one.
struct MarkTally {
  u64 count = 0;  // of those that have the mark below, where the rest have `usual`
  Mark mark = Mark::Working;
  Mark usual = Mark::Working;
};

// One request of one warp.
struct WarpUse {
  std::string what;  // "load in[i + 1]"
  bool is_shared = false;
  u32 bytes = 4;
  Wide origin = 0;  // the array's first byte, which starts a line
  std::array<std::optional<Wide>, kWarpSize> addresses{};
  u32 wavefronts = 0;  // these two for shared memory
  u32 least_wavefronts = 0;
};

class Activity {
 public:
  // With `whole_block`, the thread stands for its block, which is too small to show more.
  [[nodiscard]] virtual Mark markOf(const Scene& scene, const ThreadRecord& thread,
                                    bool whole_block) const = 0;
  // The threads from x = `first` up to `end`, in one block of a 1D launch.
  [[nodiscard]] virtual MarkTally tally(const Scene& scene, u64 first, u64 end) const = 0;
  // Each that the launch has, with its meaning.
  [[nodiscard]] virtual std::vector<std::pair<Mark, std::string>> marksInUse(const Scene& scene) const = 0;
  // The block of a 1D launch that is worth showing even if it is not selected.
  [[nodiscard]] virtual u64 tellingBlock(const Scene& scene) const = 0;

  // The element that it touches, or nothing.
  [[nodiscard]] virtual std::string indexOf(const Scene& scene, const ThreadRecord& thread) const = 0;
  [[nodiscard]] virtual size_t longestIndex(const Scene& scene) const = 0;
  // What those numbers are, and anything else that a reader needs to know.
  [[nodiscard]] virtual std::string indexTitle(const Scene& scene) const = 0;
  [[nodiscard]] virtual std::vector<std::string> remarks(const Scene& scene) const = 0;

  [[nodiscard]] virtual WarpMasks warpMasks(const Scene& scene, Dim3 block_idx) const = 0;
  [[nodiscard]] virtual std::optional<WarpUse> useByWarp(const Scene& scene, Dim3 global) const = 0;

 protected:
  ~Activity() = default;
};

// Scene::activity, or else the built-in kernel's.
const Activity& activityOf(const Scene& scene);

inline Mark markOf(const Scene& scene, const ThreadRecord& thread) {
  return activityOf(scene).markOf(scene, thread, false);
}

}  // namespace gridscope
