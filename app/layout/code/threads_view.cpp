#include "app/layout/code/threads_view.hpp"

#include <fmt/format.h>

#include <set>

#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/flat_cells.hpp"

namespace gridscope {
namespace {

constexpr double kRoomForFit = 52;

const char* nameOfOtherErrors(const LaunchReport& launch) {
  using enum FindingKind;
  std::set<FindingKind> kinds;
  for (const Finding& finding : launch.findings) {
    if (isError(finding.kind) && finding.kind > SharedRace) kinds.insert(finding.kind);
  }
  if (kinds == std::set{DivergentBarrier}) return "misses a barrier";
  if (kinds == std::set{UninitializedShared}) return "reads what is not set";
  return kinds == std::set{IndexOverflow} ? "index overflows" : "other error";
}

std::vector<Legend::Entry> legendEntries(const Traced& traced) {
  const MarkSummary marks = traced.scene.hides_answers ? MarkSummary{} : traced.run.marks;
  std::vector<Legend::Entry> entries;
  const auto add = [&](bool present, const Paint& paint, const char* text) {
    if (present) entries.push_back(legendEntry(paint, text));
  };
  const auto addTrouble = [&](bool present, Trouble trouble, const char* text) {
    add(present, paintOf(trouble, traced.theme), text);
  };
  if (traced.branch != nullptr && !traced.scene.hides_answers) {
    add(true, branchPaint(mark::kTaken, traced.theme), "true");
    add(true, branchPaint(mark::kNotTaken, traced.theme), "false");
    add(traced.branch->warps > volume(traced.launch.grid) * warpsPerBlock(traced.launch.block) ||
            marks.has_unbranched,
        branchPaint(mark::kTaken | mark::kNotTaken, traced.theme), "both, in turn");
    addTrouble(marks.has_unbranched, Trouble::Idle, "never got there");
  } else {
    const auto& shades = traced.palette.shades();
    const u32 step = traced.palette.isRamp() ? Palette::kShades / 3 : 1;
    entries.push_back({{shades[0], shades[step], shades[size_t{2} * step]},
                       std::string(choiceOf(traced.scene.color_by).title)});
    addTrouble((marks.any & mark::kOutOfBounds) != 0, Trouble::OutOfBounds, "out of bounds");
    addTrouble((marks.any & mark::kContested) != 0, Trouble::Contested, "collides");
    addTrouble((marks.any & mark::kFaulty) != 0, Trouble::Faulty, nameOfOtherErrors(traced.launch));
    addTrouble(marks.has_idle, Trouble::Idle, "touches nothing");
  }
  addTrouble(traced.detail.blocks.size() < volume(traced.launch.grid), Trouble::Skipped,
             traced.launch.complete ? "run, but too many to draw" : "skipped by sampling");
  return entries;
}

// A picture keeps room for a legend of its own, which this view replaces.
Picture pictureAbove(const Scene& scene, Rect area, const Legend& legend, const MeasureText& measure) {
  area.max.y += Picture(scene, area, measure).legend.height() - legend.height();
  return {scene, area, measure};
}

}  // namespace

ThreadsView::ThreadsView(const Traced& traced, const Rect& area, const MeasureText& measure, bool small_print)
    : traced_(traced),
      area_(area),
      legend_(traced.theme, legendEntries(traced), area.size().x, measure),
      picture_(pictureAbove(traced.scene, area, legend_, measure)) {
  picture_.small_print = small_print;
}

Paint ThreadsView::paintAt(Dim3 global, Grain grain) const {
  const Dim3 size = traced_.launch.block;
  const BlockDetail* block = traced_.block(global / size);
  if (block == nullptr) return paintOf(Trouble::Skipped, traced_.theme);
  const u8 marks = grain == Grain::Threads
                       ? block->marks[flatten<u32>(global % size, size)]
                       : traced_.run.block_marks[size_t(block - traced_.detail.blocks.data())].any;
  if (!traced_.scene.hides_answers) {
    if (traced_.branch != nullptr) return branchPaint(marks, traced_.theme);
    if (const auto error = errorIn(marks)) return paintOf(*error, traced_.theme);
    if (isIdle(marks)) return paintOf(Trouble::Idle, traced_.theme);
  }
  const Grain finest_told = traced_.scene.color_by == ColorBy::Block ? Grain::Blocks : Grain::Threads;
  return {grain > finest_told ? traced_.palette.blur() : traced_.colorOf(global)};
}

std::string ThreadsView::labelAt(Dim3 global) const {
  const Dim3 size = traced_.launch.block;
  const BlockDetail* block = traced_.block(global / size);
  const auto place = flatten<u32>(global % size, size);
  if (block == nullptr) return "";
  if (traced_.branch != nullptr)
    return std::array{"", "T", "F", "TF"}[block->marks[place] / mark::kTaken % 4];
  if (place >= block->elements.size() || block->elements[place] == kNoElement) return "";
  return std::to_string(block->elements[place]);
}

int ThreadsView::addLabels(Drawing& drawing) const {
  const FlatView& flat = view();
  const double cell = flat.zoom();
  if (traced_.scene.hides_answers || cell < kSmallestLabeledCell) return 0;
  std::vector<Dim3> cells;
  std::vector<std::string> labels;
  std::vector<std::string> sublabels;
  const std::vector<AxisPlace> columns = flat.visible(0, Nesting::Cells);
  for (const AxisPlace& row : flat.visible(1, Nesting::Cells)) {
    for (const AxisPlace& column : columns) {
      const auto global = flat.layout().cellAt({column, row});
      // The end of a number that the edge cuts off would read as another number.
      if (!global || !flat.plot().grown(0.15 * cell).contains(flat.cellRect(*global))) continue;
      cells.push_back(*global);
      labels.push_back(labelAt(*global));
      if (cell >= 44 && picture_.small_print)
        sublabels.push_back(coordinates(traced_.scene, *global % traced_.launch.block));
    }
  }
  const double size = labelSize(longest(labels), cell);
  if (size == 0) return 0;
  const double small =
      sublabels.empty() ? 0 : sizeToFit(longest(sublabels), 0.8 * cell, std::min(0.12 * cell + 5.5, size));
  for (size_t i = 0; i < cells.size(); ++i) {
    const Color ink = inkOn(paintAt(cells[i], Grain::Threads).fill);
    const Vec2 center = flat.cellRect(cells[i]).center();
    if (!labels[i].empty())
      drawing.add(Text{center - Vec2(0, 0.62 * small), labels[i], size, ink, Face::MonoBold});
    if (small > 0) drawing.add(Text{center + Vec2(0, 0.26 * cell), sublabels[i], small, ink.withAlpha(0.86)});
  }
  return small > 0 ? 2 : 1;
}

// A block with an error must not vanish because it is small.
void ThreadsView::addErrorRings(Drawing& drawing) const {
  constexpr double kRing = 11;
  if (traced_.branch != nullptr || traced_.scene.hides_answers || smaller(view().blockSize()) >= 6) return;
  std::set<std::pair<int, int>> taken;
  for (size_t i = 0; i < traced_.detail.blocks.size(); ++i) {
    const auto error = errorIn(traced_.run.block_marks[i].any);
    if (!error) continue;
    const Vec2 at = view().cellRect(traced_.globalOf({traced_.detail.blocks[i].block, 0})).center();
    if (!view().plot().contains(at) || !taken.emplace(int(at.x / kRing), int(at.y / kRing)).second) continue;
    drawing.add(Box{Rect::around(at, Vec2(kRing - 2)), paintOf(*error, traced_.theme).fill,
                    traced_.theme.paper, 1, kRing});
  }
}

void ThreadsView::addTouchers(Drawing& drawing) const {
  if (!traced_.scene.code.view.element || traced_.scene.hides_answers) return;
  for (const Touch& touch : traced_.detail.touches) {
    const Rect cell = view().cellRect(traced_.globalOf(touch.thread));
    const Rect rect = Rect::around(cell.center(), glm::max(cell.size(), 7.0));
    if (rect.overlaps(view().plot()))
      drawing.add(Box{rect, {}, traced_.theme.axis[1], 3, std::min(0.1 * view().zoom(), 8.0)});
  }
}

std::vector<std::string> ThreadsView::clauses(int label_lines) const {
  const LaunchReport& launch = traced_.launch;
  std::vector<std::string> list;
  if (!launch.complete)
    list.push_back(
        fmt::format("{} of {} run", grouped(launch.blocks_run), counted(volume(launch.grid), "block")));
  if (traced_.branch != nullptr) {
    list.push_back("at " + traced_.branch->text);
    list.emplace_back("warps are outlined");
  } else if (const auto labeled = traced_.detail.labeled_access; labeled && !traced_.scene.hides_answers) {
    const AccessReport& access = launch.accesses[*labeled];
    if (label_lines > 0) {
      list.push_back("numbers: index into " + launch.buffers[access.buffer].name);
      list.push_back(
          fmt::format("first {} on line {}", choiceOf(SiteKind(access.use)).title, access.where.line));
    }
  }
  if (label_lines == 2) list.emplace_back("small: threadIdx");
  if (view().layout().wrapped() && view().layout().axis(1).blocks * view().layout().axis(1).cells > 1)
    list.emplace_back("x wraps");
  return list;
}

Drawing ThreadsView::draw() const {
  const FlatView& flat = view();
  Drawing drawing;
  drawing.add(Clip{area_});
  addRulers(drawing, traced_.scene, flat);
  drawing.add(Clip{flat.plot().grown(2)});
  addFlatCells(drawing, flat,
               {.paint = [&](Dim3 global, Grain grain) { return paintAt(global, grain); },
                .border =
                    [&](Dim3 block_idx) {
                      return traced_.branch != nullptr ? traced_.theme.muted
                                                       : traced_.palette.border(hueOfBlock(block_idx));
                    },
                .on_pixels = true});
  const int label_lines = addLabels(drawing);
  // On a small block, a title would hide what its threads did.
  addTitles(drawing, picture_, flat, true);
  addErrorRings(drawing);
  addTouchers(drawing);
  Scene plain = traced_.scene;
  plain.label = Label::None;  // or the selection's tag would give the built-in kernel's index
  addOutlines(drawing, plain, flat, std::nullopt);
  drawing.add(Clip{area_});
  const double reserved = traced_.scene.viewpoint.flat ? kRoomForFit : 8;
  addHeading(drawing, traced_.theme, {area_.min, {area_.max.x - reserved, area_.min.y + kHeadingHeight}},
             "Threads", clauses(label_lines));
  legend_.draw(drawing, {area_.min.x, area_.max.y - legend_.height()});
  drawing.add(Clip{kEverywhere});
  return drawing;
}

}  // namespace gridscope
