// What `explain` finds out about a scene, and its two forms.
#pragma once

#include "app/launch/counts.hpp"
#include "app/launch/occupancy.hpp"
#include "app/launch/problems.hpp"
#include "app/launch/unguarded.hpp"
#include "app/launch/warp.hpp"
#include "app/launch/waves.hpp"
#include "app/layout/warps/request_drawing.hpp"
#include "app/scene/code_run.hpp"
#include "app/scene/scene.hpp"

namespace gridscope {

struct SelectedThread {
  ThreadRecord record;
  u32 warp = 0;
  u32 warp_lanes = 0;  // the warp's threads, padding aside
  WarpState warp_state = WarpState::Full;
  std::optional<WarpUse> warp_use;     // its access to data[index], or the telling one in the user's code
  std::optional<ElementPick> touched;  // by the thread, at that access in the user's code

  // How many distinct pieces of this size the warp touches.
  [[nodiscard]] size_t pieces(u32 bytes) const { return warp_use ? piecesOf(*warp_use, bytes).size() : 0; }
};

struct Explanation {
  Scene scene;
  std::shared_ptr<const CodeRun> run;  // if it is of the user's code

  // For an illegal launch.
  std::vector<Problem> problems;
  std::optional<Launch> nearest;
  std::optional<Launch> swapped;

  // For a legal grid and block, even if the launch is refused for its resources.
  std::optional<Counts> counts;
  bool knows_work = true;        // false if only some blocks ran, and then only the totals are counted
  std::optional<Damage> damage;  // of the built-in kernel
  std::optional<Occupancy> occupancy;
  std::optional<Waves> waves;  // if a GPU or a number of SMs was given
  std::optional<SelectedThread> thread;
};

std::string explanationText(const Explanation& explanation);
std::string explanationJson(const Explanation& explanation);

}  // namespace gridscope
