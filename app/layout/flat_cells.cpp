// Each axis is cut into strips, and a tile lies where two strips cross.
#include "app/layout/flat_cells.hpp"

#include <set>

namespace gridscope {
namespace {

// Cells along an axis are numbered straight through its blocks and panels.
u64 numberOf(const FlatAxis& axis, AxisPlace place) {
  return (place.panel * axis.blocks + place.block) * axis.cells + place.cell;
}

AxisPlace placeOf(const FlatAxis& axis, u64 number) {
  return {number / axis.cells / axis.blocks, number / axis.cells % axis.blocks, number % axis.cells};
}

struct Strip {
  AxisPlace place;  // of the cell that speaks for it
  double from = 0;  // on screen
  double to = 0;
  bool is_gap = false;
};

struct Strips {
  std::vector<Strip> list;
  Grain grain = Grain::Threads;
};

// The cells before which the marks may change: around the last one of the data and of the launch.
std::set<u64> edgeCuts(const FlatView& view, int screen_axis, const std::vector<u64>& panels) {
  const FlatAxis& axis = view.layout().axis(screen_axis);
  std::set<u64> cuts;
  for (const Dim3 extent : {view.lattice().data, view.lattice().launched}) {
    if (volume(extent) == 0) continue;
    const AxisPlace last = view.layout().placeOf(extent - kOnes)[size_t(screen_axis)];
    cuts.insert({numberOf(axis, {last.panel, 0, 0}), numberOf(axis, {last.panel + 1, 0, 0})});
    for (const u64 panel : panels) {
      for (const u64 cell : {u64{0}, last.cell, last.cell + 1, axis.cells})
        cuts.insert(numberOf(axis, {panel, last.block, cell}));
    }
  }
  return cuts;
}

Strips stripsOf(const FlatView& view, int screen_axis, double finest) {
  const FlatAxis& axis = view.layout().axis(screen_axis);
  const double scale = view.cellSize()[screen_axis];
  Strips strips{{}, grainFor(scale, axis.blockPitch() * scale, finest)};
  const bool panels_show = axis.panels == 1 || axis.panelPitch() * scale >= finest;
  const AxisPlace start = view.placeNear(screen_axis, view.plot().min[screen_axis]);
  const AxisPlace stop = view.placeNear(screen_axis, view.plot().max[screen_axis]);
  const u64 first = numberOf(axis, start);
  const u64 end = numberOf(axis, stop) + 1;

  std::vector<u64> panels;
  for (u64 panel = start.panel; panels_show && panel <= stop.panel; ++panel) panels.push_back(panel);
  std::set<u64> cuts = edgeCuts(view, screen_axis, panels);
  for (const u64 panel : panels) cuts.insert(numberOf(axis, {panel, 0, 0}));
  const u64 unit = strips.grain == Grain::Threads ? 1 : panels_show ? axis.cells : axis.cells * axis.blocks;
  const double unit_points = scale * (panels_show ? axis.blockPitch() : axis.panelPitch());
  const u64 step = strips.grain == Grain::Regions ? unit * (u64(finest / unit_points) + 1) : unit;
  for (u64 cut = first / step * step; cut < end; cut += step) cuts.insert(cut);
  cuts.insert({first, end});

  const auto screenAt = [&](u64 number, double within) {
    return view.toScreen(screen_axis, axis.position(placeOf(axis, number)) + within);
  };
  for (auto cut = cuts.find(first); *cut < end; ++cut) {
    const u64 next = *std::next(cut);
    // Slices too thin to resolve all show their middle, as in the window.
    AxisPlace place = placeOf(axis, (*cut + next - 1) / 2);
    if (!panels_show) place.block = axis.blocks / 2;
    if (strips.grain != Grain::Threads && next - *cut >= axis.cells) place.cell = 0;
    const Strip strip{place, screenAt(*cut, 0), screenAt(next - 1, 1)};
    strips.list.push_back(strip);
    if (next == end) break;
    const bool open = placeOf(axis, next).panel != place.panel ? panels_show : strips.grain != Grain::Regions;
    if (open && screenAt(next, 0) - strip.to >= 0.4) {
      strips.list.push_back({{}, strip.to, screenAt(next, 0), true});
    } else {
      strips.list.back().to = screenAt(next, 0);
    }
  }
  return strips;
}

size_t tileCount(const std::array<Strips, 2>& strips) {
  return size_t(std::ranges::count(strips[0].list, false, &Strip::is_gap) *
                std::ranges::count(strips[1].list, false, &Strip::is_gap));
}

double cellRadius(double cell) { return std::min(0.08 * cell, 10.0) * glm::smoothstep(10.0, 24.0, cell); }

class FlatPainter {
 public:
  FlatPainter(Drawing& drawing, const CellColors& colors, const FlatView& view, Dim3 origin)
      : drawing_(drawing), colors_(colors), view_(view), origin_(origin) {
    double finest = kFinestTile;
    do {
      strips_ = {stripsOf(view, 0, finest), stripsOf(view, 1, finest)};
      finest *= 1.15;
    } while (tileCount(strips_) > kMostTiles && finest < 100);
  }

  [[nodiscard]] Grain grain() const { return std::max(strips_[0].grain, strips_[1].grain); }

  void addEachCell() {
    const double cell = smaller(view_.cellSize());
    const double gap = std::clamp(0.028 * cell, colors_.on_pixels ? 0.5 : 0.3, 5.0);
    for (const Strip& row : strips_[1].list) {
      for (const Strip& column : strips_[0].list) {
        const auto paint = paintAt(column, row);
        if (!paint) continue;
        const Rect rect = view_.cellRect(FlatPlace{column.place, row.place}).grown(-gap);
        drawing_.add(Box{rect, paint->fill, {}, 0, cellRadius(cell)});
        if (cell >= kHatchedAlone)
          addHatch(hatching_, cornersOf(rect.grown(-0.2 * cellRadius(cell))), paint->hatch, paint->stripes);
      }
    }
    if (cell < kHatchedAlone) hatchPatches();
  }

  void addPatches() {
    for (const Patch& patch : patches([](const Paint& paint) { return paint; })) {
      Rect rect = rectOf(patch);
      // Reaching under the next patch hides the hairline that antialiasing would leave between them.
      for (size_t axis = 0; axis < 2; ++axis) {
        const std::vector<Strip>& list = strips_[axis].list;
        if (const size_t next = patch.end[axis]; next < list.size() && !list[next].is_gap)
          rect.max[int(axis)] = std::min(rect.max[int(axis)] + 0.6, list[next].to);
      }
      drawing_.add(Box{rect, patch.paint.fill});
    }
    hatchPatches();
  }

  void addHatching() { std::ranges::move(hatching_.shapes, std::back_inserter(drawing_.shapes)); }

  void addFrames() {
    const double block = smaller(view_.blockSize());
    if (block < colors_.smallest_framed || grain() == Grain::Regions) return;
    const double cell = smaller(view_.cellSize());
    const double width = std::clamp(0.034 * cell, std::min(1.0, block / 20), 3.0);
    const double pad = std::min(0.055 * cell, 6.0) * glm::smoothstep(8.0, 20.0, cell) - width / 2;
    const std::vector<AxisPlace> columns = view_.visible(0, Nesting::Blocks);
    for (const AxisPlace& row : view_.visible(1, Nesting::Blocks)) {
      for (const AxisPlace& column : columns) {
        const Dim3 global = view_.layout().globalOf({column, row});
        const Rect rect = view_.blockRect({column, row}).grown(pad);
        if (!inside(global, view_.lattice().launched) || !rect.overlaps(view_.plot())) continue;
        const Color color = colors_.border((origin_ + global) / view_.lattice().block);
        drawing_.add(
            Box{view_.plot().grown(40).clamp(rect), {}, color, width, std::max(0.0, cellRadius(cell) + pad)});
      }
    }
  }

 private:
  static constexpr double kHatchedAlone = 14;  // points; smaller cells share their neighbors' stripes

  [[nodiscard]] std::optional<Paint> paintAt(const Strip& column, const Strip& row) const {
    if (column.is_gap || row.is_gap) return std::nullopt;
    const auto global = view_.layout().cellAt({column.place, row.place});
    return global ? std::optional(colors_.paint(origin_ + *global, grain())) : std::nullopt;
  }

  template <class Simplify>
  [[nodiscard]] std::vector<Patch> patches(Simplify simplify) const {
    return mergeTiles(strips_[0].list.size(), strips_[1].list.size(), [&](size_t column, size_t row) {
      const auto paint = paintAt(strips_[0].list[column], strips_[1].list[row]);
      return paint ? std::optional(simplify(*paint)) : std::nullopt;
    });
  }

  void hatchPatches() {
    for (const Patch& patch :
         patches([](const Paint& paint) { return Paint{{}, paint.hatch, paint.stripes}; }))
      addHatch(hatching_, cornersOf(rectOf(patch)), patch.paint.hatch, patch.paint.stripes);
  }

  [[nodiscard]] Rect rectOf(const Patch& patch) const {
    return {{strips_[0].list[patch.first[0]].from, strips_[1].list[patch.first[1]].from},
            {strips_[0].list[patch.end[0] - 1].to, strips_[1].list[patch.end[1] - 1].to}};
  }

  Drawing& drawing_;
  const CellColors& colors_;
  const FlatView& view_;
  Dim3 origin_;
  std::array<Strips, 2> strips_;
  Drawing hatching_;  // kept together, as a writer can then join its lines
};

}  // namespace

Grain addFlatCells(Drawing& drawing, const FlatView& view, const CellColors& colors, Dim3 origin) {
  FlatPainter painter(drawing, colors, view, origin);
  if (painter.grain() == Grain::Threads && (!colors.on_pixels || smaller(view.cellSize()) >= 8)) {
    painter.addEachCell();
  } else {
    painter.addPatches();
  }
  painter.addHatching();
  painter.addFrames();
  return painter.grain();
}

}  // namespace gridscope
