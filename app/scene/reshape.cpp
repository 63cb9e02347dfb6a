#include "app/scene/reshape.hpp"

#include <utility>

namespace gridscope {
namespace {

// A slice was made to look into one lattice, and could hide nearly all of another.
void finishReshaping(Scene& scene, const Launch& before) {
  applySizing(scene);
  const Launch& now = scene.launch;
  if (now.grid == before.grid && now.block == before.block && now.data == before.data) return;
  scene.slice_first = {};
  scene.slice_last = Scene{}.slice_last;
}

}  // namespace

void holdCoverage(Scene& scene) {
  if (scene.sizing == Sizing::GridFits) return;
  Launch& launch = scene.launch;
  for (int axis = 0; axis < 3; ++axis) {
    const Wide threads = Wide(launch.grid[axis]) * std::max<u64>(launch.block[axis], 1);
    launch.data[axis] = u64(std::min<Wide>(threads, kMaxDataExtent));
  }
  scene.sizing = Sizing::GridFits;
}

void resize(Scene& scene, Extent which, Dim3 size) {
  const Launch before = scene.launch;
  switch (which) {
    case Extent::Grid:
      scene.launch.grid = size;
      if (scene.sizing == Sizing::GridFits) scene.sizing = Sizing::Free;
      if (scene.followsMain()) scene.sizing = Sizing::DataFollows;
      break;
    case Extent::Block:
      if (scene.followsMain()) holdCoverage(scene);
      scene.launch.block = size;
      break;
    case Extent::Data:
      scene.launch.data = size;
      if (scene.sizing == Sizing::DataFollows) scene.sizing = Sizing::Free;
      break;
  }
  finishReshaping(scene, before);
}

void chooseSizing(Scene& scene, Sizing sizing) {
  const Launch before = scene.launch;
  scene.sizing = sizing;
  finishReshaping(scene, before);
}

void adoptLaunch(Scene& scene, const Launch& launch) {
  const Launch before = std::exchange(scene.launch, launch);
  scene.launch.static_shared_bytes = 0;
  if (scene.sizing == Sizing::GridFits && fittedGrid(launch.data, launch.block) != launch.grid)
    scene.sizing = Sizing::Free;
  finishReshaping(scene, before);
}

void adoptShape(Scene& scene, const LaunchShape& shape) {
  const Launch before = scene.launch;
  scene.launch.grid = shape.grid;
  scene.launch.block = shape.block;
  scene.launch.shared_bytes = std::min(shape.shared_bytes, kMaxDim3Component);
  scene.sizing = Sizing::DataFollows;
  finishReshaping(scene, before);
}

}  // namespace gridscope
