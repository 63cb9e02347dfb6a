#include "app/scene/scene.hpp"

#include <utility>

#include "app/launch/numbers.hpp"
#include "app/launch/problems.hpp"

namespace gridscope {

void applySizing(Scene& scene) {
  Launch& launch = scene.launch;
  // A fitted grid may be more than a dim3 holds, and is explained as illegal. An untied one may not.
  launch.grid = scene.sizing == Sizing::GridFits
                    ? fittedGrid(launch.data, launch.block)
                    : componentMin(launch.grid, {kMaxDim3Component, kMaxDim3Component, kMaxDim3Component});
  if (scene.sizing != Sizing::DataFollows) return;
  for (int axis = 0; axis < 3; ++axis) {
    launch.data[axis] = u64(std::min<Wide>(Wide(launch.grid[axis]) * launch.block[axis], kMaxDataExtent));
  }
}

Dim3 focusOf(const Scene& scene) {
  if (selectsThread(scene)) return *scene.selection;
  const bool starts_at_first = scene.runsCode() || (scene.tab == Tab::Warps && !scene.selection);
  return starts_at_first ? Dim3{} : tellingThread(scene.launch);
}

void settleSelection(Scene& scene) {
  if (!scene.selection || !hasLegalShape(scene.launch)) return;
  const bool is_uncovered_data = !scene.runsCode() && inside(*scene.selection, scene.launch.data);
  if (!is_uncovered_data) scene.selection = focusOf(scene);
}

void ensureSelection(Scene& scene) {
  if (!scene.selection && hasLegalShape(scene.launch)) scene.selection = tellingThread(scene.launch);
}

Launch launchAsGuarded(const Scene& scene) {
  Launch launch = scene.launch;
  if (!scene.guard) launch.data = launch.extent();
  return launch;
}

void openTab(Scene& scene, Tab tab) {
  const Tab left = std::exchange(scene.tab, tab);
  if (left == tab) return;

  if (tab == Tab::Warps && scene.color_by == ColorBy::Block) scene.color_by = ColorBy::WarpState;
  if (left == Tab::Warps && scene.color_by == ColorBy::WarpState) scene.color_by = ColorBy::Block;
}

void hideAnswers(Scene& scene) {
  if (!std::exchange(scene.hides_answers, true)) scene.hidden_label = scene.label;
  scene.label = Label::None;
}

std::string_view orderTitle(const Scene& scene, Order order) {
  const bool along_rows = (order == Order::Row) == (scene.x_role == XRole::Column);
  return choiceOf(along_rows ? Order::Row : Order::Column).title;
}

int axisAt(const Scene& scene, int position) {
  return scene.tuple_order == TupleOrder::Xyz ? position : scene.launch.rank() - 1 - position;
}

std::string coordinates(const Scene& scene, Dim3 value) {
  const int rank = scene.launch.rank();
  if (rank == 1) return decimal(value.x);
  Dim3 written;
  for (int position = 0; position < rank; ++position) written[position] = value[axisAt(scene, position)];
  return tuple(written, rank, ",");
}

std::string coordinateNames(const Scene& scene) {
  std::string text;
  for (int position = 0; position < scene.launch.rank(); ++position) {
    text += position == 0 ? '(' : ',';
    text += "xyz"[axisAt(scene, position)];
  }
  return text + ")";
}

}  // namespace gridscope
