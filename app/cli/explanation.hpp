// What `explain` finds out about a scene, and its two forms.
#pragma once

#include "app/launch/counts.hpp"
#include "app/launch/occupancy.hpp"
#include "app/launch/problems.hpp"
#include "app/launch/unguarded.hpp"
#include "app/launch/warp.hpp"
#include "app/launch/waves.hpp"
#include "app/scene/scene.hpp"

namespace gridscope {

struct SelectedThread {
  ThreadRecord record;
  u32 warp = 0;
  u32 warp_lanes = 0;  // the warp's threads, padding aside
  WarpState warp_state = WarpState::Full;
  WarpAccess warp_access;  // by the threads that reach data[index]
};

struct Explanation {
  Scene scene;

  // For an illegal launch.
  std::vector<Problem> problems;
  std::optional<Launch> nearest;
  std::optional<Launch> swapped;

  // For a legal grid and block, even if the launch is refused for its resources.
  std::optional<Counts> counts;
  Damage damage;
  std::optional<Occupancy> occupancy;
  std::optional<Waves> waves;  // if a GPU or a number of SMs was given
  std::optional<SelectedThread> thread;
};

std::string explanationText(const Explanation& explanation);
std::string explanationJson(const Explanation& explanation);

}  // namespace gridscope
