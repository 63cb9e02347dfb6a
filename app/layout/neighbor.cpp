#include "app/layout/neighbor.hpp"

namespace gridscope {
namespace {

Dim3 stepped(const Picture& picture, Dim3 global, int screen_axis, bool forward, Scope step) {
  const Launch& launch = picture.scene.launch;
  const u64 fold = picture.opened && step == Scope::Thread ? picture.opened->foldWidth() : 0;
  const bool transposed =
      launch.rank() > 1 && fold == 0 && screen_axis < 2 && picture.scene.x_role == XRole::Row;
  int axis = transposed ? 1 - screen_axis : screen_axis;
  u64 by = step == Scope::Block ? launch.block[axis] : step == Scope::Warp ? kWarpSize : 1;
  // In a folded block, the row below is part of the same run of x.
  if (const u64 x = global.x % launch.block.x;
      screen_axis == 1 && fold > 0 && (forward ? x + fold < launch.block.x : x >= fold)) {
    axis = 0;
    by = fold;
  }
  Dim3 next = global;
  next[axis] = forward ? next[axis] + by : next[axis] - by;  // below 0 it wraps, and is no cell
  const bool exists = picture.hasLevels() ? launch.hasThread(next) : Lattice(launch).has(next);
  return exists ? next : global;
}

}  // namespace

Dim3 neighborOf(const Picture& picture, Dim3 global, int screen_axis, bool forward, Scope step) {
  if (step != Scope::Thread || picture.hasLevels())
    return stepped(picture, global, screen_axis, forward, step);
  const auto moved = [&](u64 value) { return forward ? value + 1 : value - 1; };  // -1 wraps, and is no cell
  const auto* flat = std::get_if<FlatView>(&picture.view);
  const bool wrapped = flat != nullptr && flat->layout().wrapped();
  if (wrapped && screen_axis == 1) {
    const FlatAxis& down = flat->layout().axis(1);
    FlatPlace place = flat->layout().placeOf(global);
    // A block's last row may be short, and is then stepped over.
    for (int tries = 0; tries < 2; ++tries) {
      const u64 row = moved(place[1].block * down.cells + place[1].cell);
      if (row >= down.blocks * down.cells) break;
      place[1] = {place[1].panel, row / down.cells, row % down.cells};
      if (const auto cell = flat->layout().cellAt(place)) return *cell;
    }
    return global;
  }
  const bool transposed = !wrapped && screen_axis < 2 && picture.scene.x_role == XRole::Row;
  const int axis = transposed ? 1 - screen_axis : screen_axis;
  Dim3 next = global;
  next[axis] = moved(next[axis]);
  return Lattice(picture.scene.launch).has(next) ? next : global;
}

}  // namespace gridscope
