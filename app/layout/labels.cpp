#include "app/layout/labels.hpp"

#include "app/launch/numbers.hpp"

namespace gridscope {
namespace {

std::string textFor(Label label, const Scene& scene, const ThreadRecord& cell) {
  if (label == Label::Index) return activityOf(scene).indexOf(scene, cell);
  if (label == Label::Global) return coordinates(scene, cell.global);
  if (label == Label::None || !scene.launch.hasThread(cell.global)) return "";
  if (label == Label::Id) return decimal(threadId(scene.launch, cell.block_idx, cell.thread_idx));
  if (label == Label::Thread) return coordinates(scene, cell.thread_idx);
  return decimal(placeInBlock(scene.launch, cell.thread_idx) / kWarpSize) + ":" + decimal(cell.lane);
}

}  // namespace

std::string labelOf(const Scene& scene, const ThreadRecord& cell) {
  return textFor(scene.label, scene, cell);
}

std::string sublabelOf(const Scene& scene, const ThreadRecord& cell) {
  if (scene.label == Label::None) return "";
  return textFor(scene.label == Label::Thread ? Label::Index : Label::Thread, scene, cell);
}

std::vector<std::string> notesOnLabels(const Scene& scene, int lines) {
  if (lines == 0) return {};
  const std::string index = activityOf(scene).indexTitle(scene);
  const std::string label = scene.label == Label::Index ? index : std::string(choiceOf(scene.label).title);
  if (lines == 1) return {"numbers: " + label};
  return {"large: " + label, "small: " + (scene.label == Label::Thread ? index : "threadIdx")};
}

LookUp lookUpFrom(const Launch& launch, Dim3 origin) {
  return [launch, origin](std::span<const Dim3> positions) {
    std::vector<ThreadRecord> records;
    for (const Dim3 position : positions) records.push_back(threadAt(launch, origin + position));
    return records;
  };
}

size_t longest(const std::vector<std::string>& labels) {
  size_t most = 0;
  for (const std::string& label : labels) most = std::max(most, label.size());
  return most;
}

double labelSize(size_t characters, double cell) {
  if (cell < kSmallestLabeledCell) return 0;
  const double most = std::min(0.7 * cell, 0.24 * cell + 8);
  // Numbers that nearly touch run together, so they do so only as a last resort.
  const double spaced = sizeToFit(characters, 0.86 * cell, most);
  return spaced > 0 ? spaced : sizeToFit(characters, cell - 1.5, kSmallestText);
}

double roomyCell(size_t characters) { return std::max(60.0, monoWidth(characters, 16) / 0.82); }

Color labelInk(const Scene& scene, const Palette& palette, const ThreadRecord& cell) {
  if (markOf(scene, cell) == Mark::Uncovered) return themeOf(scene.theme).bad;
  return inkOn(palette.fill(cell));
}

std::vector<TextRun> coloredCoordinates(const Scene& scene, Dim3 value, std::string prefix) {
  const Theme& theme = themeOf(scene.theme);
  const int rank = scene.launch.rank();
  std::vector<TextRun> runs{{std::move(prefix) + (rank > 1 ? "(" : ""), theme.ink}};
  for (int position = 0; position < rank; ++position) {
    const int axis = axisAt(scene, position);
    runs.push_back({decimal(value[axis]), theme.axis[size_t(axis)]});
    if (rank > 1) runs.push_back({position + 1 < rank ? "," : ")", theme.ink});
  }
  return runs;
}

void addCallout(Drawing& drawing, const Scene& scene, Dim3 global, Vec2 at, const Rect& within, bool hidden) {
  constexpr double kText = 14;
  const Theme& theme = themeOf(scene.theme);
  std::vector<TextRun> runs = coloredCoordinates(scene, global, scene.launch.rank() == 1 ? "x = " : "");
  if (inside(global, scene.launch.data) && scene.launch.rank() > 1 && scene.label != Label::None) {
    const std::string index = textFor(Label::Index, scene, threadAt(scene.launch, global));
    if (!index.empty() && index.back() <= '9') runs.push_back({" index " + index, theme.ink});
  }
  if (hidden) runs.push_back({", out of sight", theme.muted});
  const Vec2 size{monoWidth(lengthOf(runs), kText) + 14, kText + 10};
  const Vec2 away{at.x > within.center().x ? -1 : 1, at.y > within.center().y ? -1 : 1};
  const Rect room{within.min + size / 2.0, within.max - size / 2.0};
  const Rect tag = Rect::around(room.clamp(at + away * (size / 2.0 + 18.0)), size);
  drawing.line(at, tag.clamp(at), theme.ink, 1.5);
  drawing.add(Box{Rect::around(at, Vec2(11)), theme.ink, theme.paper, 2, 5.5});
  drawing.add(Box{tag, theme.paper, theme.ink, 1.5, 5});
  drawing.runs(tag.center(), runs, kText, Align::Center);
}

}  // namespace gridscope
