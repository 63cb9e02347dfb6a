#include "app/layout/levels/overview.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/launch/numbers.hpp"

namespace gridscope {
namespace {

// "row", as the picture has it.
const char* sliceName(const Scene& scene, int axis) {
  return axis == 2 ? "layer" : (axis == 0) == (scene.x_role == XRole::Column) ? "column" : "row";
}

// Where colors tell the warps' states, the edge takes that of its own warps: it need not split any.
Color colorOfCutEdge(const Scene& scene, ColorBy color_by, int axis) {
  if (color_by != ColorBy::WarpState)
    return color_by == ColorBy::Block ? hueColor(1) : themeOf(scene.theme).muted;
  if (!scene.guard) return warpStateColor(WarpState::Full);
  const WarpMasks masks = warpMasksAtEdges(scene.launch, 1U << axis);
  return warpStateColor((masks.working & masks.stopped) != 0 ? WarpState::Divergent : WarpState::Idle);
}

// Over the blocks that the data's edge cuts, which may be too thin to see by themselves.
void addCutEdges(Drawing& drawing, const LevelInk& ink, const FlatView& view) {
  const Scene& scene = ink.scene;
  const Launch& launch = scene.launch;
  const Dim3 working = componentMin(launch.extent(), launch.data);
  if (volume(working) == 0) return;
  for (int screen_axis = 0; screen_axis < 2; ++screen_axis) {
    const int axis = view.layout().latticeAxis(screen_axis);
    if (working[axis] % launch.block[axis] == 0) continue;
    Rect band{view.cellRect(Dim3{}).min, view.blockRect(view.layout().placeOf(working - kOnes)).max};
    band.min[screen_axis] = band.max[screen_axis] - std::max(view.blockSize()[screen_axis], 4.0);
    drawing.add(Box{band, colorOfCutEdge(scene, ink.palette.colorBy(), axis)
                              .withAlpha(view.blockSize()[screen_axis] < 8 ? 1 : 0.45)});
  }
}

void addBlockLines(Drawing& drawing, const Theme& theme, const FlatView& view) {
  const Rect all{view.cellRect(Dim3{}).min, view.cellRect(view.lattice().launched - kOnes).max};
  for (int axis = 0; axis < 2; ++axis) {
    const FlatAxis& along = view.layout().axis(axis);
    const double pitch = along.blockPitch() * view.cellSize()[axis];
    if (pitch >= 9) continue;  // they have gaps of their own
    u64 step = 10;
    while (double(step) * pitch < 20) step *= 10;
    for (u64 block = step; block < along.blocks; block += step) {
      Rect line = all;
      line.min[axis] = view.toScreen(axis, along.position({0, block, 0})) - 0.5;
      line.max[axis] = line.min[axis] + 1;
      if (line.max[axis] < all.max[axis]) drawing.add(Box{line, mix(theme.paper, hueColor(0), 0.42)});
    }
  }
  drawing.add(Box{all, {}, hueColor(0), 1});
}

void addSize(Drawing& drawing, const LevelInk& ink, const FlatView& view) {
  const Launch& launch = ink.scene.launch;
  std::vector<std::string> sides;
  for (int position = 0; position < launch.rank(); ++position)
    sides.push_back(grouped(launch.grid[axisAt(ink.scene, position)]));
  const Wide whole = volume(componentMin(launch.grid, launch.data / launch.block));
  const std::string size = fmt::format("{} blocks", fmt::join(sides, " × "));
  std::string inside = whole == volume(launch.grid) ? "all wholly inside the data"
                                                    : grouped(whole) + " lie wholly inside the data";
  const double room = view.plot().size().x - 12;
  if (ink.scene.activity != nullptr || ink.measure(inside, Face::Sans, 15) > room) inside.clear();
  const double text = ink.measure(size, Face::SansBold, 20) > room ? 14 : 20;
  const Vec2 box{std::max(ink.measure(size, Face::SansBold, text), ink.measure(inside, Face::Sans, 15)) + 12,
                 inside.empty() ? 28 : 50};
  if (box.x > room + 12) return;
  // In the half that the chosen block is not in.
  const Rect outline = view.outline();
  const double chosen = view.cellRect(focusOf(ink.scene)).center().y;
  double y = outline.center().y;
  if (outline.size().y < 2.6 * box.y) {
    y = outline.min.y - 24 - box.y / 2;
  } else if (std::abs(chosen - y) < box.y) {
    y = chosen + (chosen < y ? 1 : -1) * (box.y / 2 + 14);
  }
  const Rect tag = Rect::around({view.plot().center().x, y}, box);
  if (tag.min.y < view.plot().min.y - kRulerText - 10) return;
  drawing.add(Box{tag, ink.theme().paper.withAlpha(0.82), {}, 0, 6});
  drawing.add(Text{{tag.center().x, tag.min.y + 15}, size, text, ink.theme().ink, Face::SansBold});
  drawing.add(Text{{tag.center().x, tag.min.y + 37}, inside, 15, ink.theme().muted, Face::Sans});
}

}  // namespace

std::string edgeNote(const Scene& scene) {
  const Launch& launch = scene.launch;
  const Dim3 extent = launch.extent();
  const Counts counts = countLaunch(launch);
  std::vector<std::string> clauses;
  std::vector<int> cut_axes;
  for (int axis = 0; axis < launch.rank(); ++axis) {
    const u64 spare = extent[axis] - launch.data[axis];
    if (extent[axis] < launch.data[axis]) {
      clauses.push_back(
          fmt::format("{} ends at {} of {}", "xyz"[axis], grouped(extent[axis]), grouped(launch.data[axis])));
    } else if (spare >= launch.block[axis]) {
      clauses.push_back(fmt::format("{} goes on to {}, past the data's {}", "xyz"[axis],
                                    grouped(extent[axis]), grouped(launch.data[axis])));
    } else if (spare > 0) {
      cut_axes.push_back(axis);
    }
  }
  if (cut_axes.size() == 1) {
    const int axis = cut_axes[0];
    clauses.push_back(fmt::format("the last {} of blocks is cut after {} of {}", sliceName(scene, axis),
                                  launch.data[axis] % launch.block[axis],
                                  counted(launch.block[axis], "thread")));
  } else if (!cut_axes.empty()) {
    clauses.push_back(fmt::format("the last {}{} and {} of blocks are cut",
                                  cut_axes.size() == 3 ? std::string(sliceName(scene, 0)) + ", " : "",
                                  sliceName(scene, cut_axes[cut_axes.size() - 2]),
                                  sliceName(scene, cut_axes.back())));
  }
  if (clauses.empty()) return "";
  std::string note = fmt::format("{}:", fmt::join(clauses, "; "));
  if (note.starts_with("the")) note[0] = 'T';
  if (counts.idle_threads > 0)
    note +=
        fmt::format(" {} guard stops {}", scene.guard ? "the" : "no", counted(counts.idle_threads, "thread"));
  if (counts.uncovered_elements > 0)
    note += fmt::format("{} no thread reaches {}", counts.idle_threads > 0 ? ", and" : "",
                        counted(counts.uncovered_elements, "element"));
  return note + ".";
}

void addOverview(Drawing& drawing, const LevelInk& ink, const FlatView& view, bool calm) {
  if (!calm) return;
  if (view.lattice().cells.z == 1) {
    addBlockLines(drawing, ink.theme(), view);
    addCutEdges(drawing, ink, view);
  }
  if (!ink.scene.hides_answers) addSize(drawing, ink, view);
}

Rect markBlock(Drawing& drawing, const FlatView& view, Dim3 global, Color color) {
  const Rect block = view.blockRect(view.layout().placeOf(global));
  const Rect rect =
      Rect::around(block.center(), glm::max(block.size() + std::min(0.1 * view.zoom(), 8.0), 8.0));
  drawing.add(Box{rect, {}, color, 2.5, std::min(0.12 * view.zoom(), 10.0)});
  return rect;
}

Rect markBlock(Drawing& drawing, const SolidView& view, Dim3 global, Color color) {
  const Bounds block = view.lattice().blockOf(global);
  const std::vector<Vec2> corners = cornersOnScreen(view, block);
  const Vec2 center = boundsOf(corners).center();
  // Faint all along, and bold where no other block is in front.
  const auto addEdge = [&](Vec2 from, Vec2 to) {
    constexpr int kPieces = 24;
    const auto at = [&](double piece) { return glm::mix(from, to, piece / kPieces); };
    const auto shows = [&](int piece) {
      const auto hit = view.cast(glm::mix(at(piece + 0.5), center, 0.01));
      return hit && block.contains(hit->global);
    };
    drawing.line(from, to, color.withAlpha(0.45), 0.8);
    for (int first = 0, end = 0; first < kPieces; first = ++end) {
      while (end < kPieces && shows(end)) ++end;
      if (end > first) drawing.line(at(first), at(end), color, 2.5);
    }
  };
  unsigned farthest = 0;
  for (int axis = 0; axis < 3; ++axis) farthest |= (view.forward()[axis] > 0 ? 1U : 0U) << axis;
  for (unsigned from = 0; from < 8; ++from) {
    for (const unsigned to : {from | 1, from | 2, from | 4}) {
      if (to != from && from != farthest && to != farthest) addEdge(corners[from], corners[to]);
    }
  }
  if (smaller(boundsOf(corners).size()) < 4)
    drawing.add(Box{Rect::around(center, Vec2(7)), color, {}, 0, 3.5});
  return boundsOf(corners);
}

}  // namespace gridscope
