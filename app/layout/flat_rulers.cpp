// The rulers above and beside the 2D lattice.
#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"

namespace gridscope {
namespace {

struct Tick {
  double at = 0;  // on screen
  u64 value = 0;
};

// 1, 2, 5, 10, 20...
u64 roundStep(double least) {
  for (u64 decade = 1;; decade *= 10) {
    for (const u64 step : {decade, 2 * decade, 5 * decade}) {
      if (double(step) >= least) return step;
    }
  }
}

class Ruler {
 public:
  Ruler(const FlatView& view, int screen_axis)
      : view_(view), screen_axis_(screen_axis), axis_(view.layout().axis(screen_axis)) {
    const u64 highest = valueAt({0, axis_.blocks - 1, axis_.cells - 1});
    const double panel_points = axis_.panelPitch() * scale();
    counts_slices_ = axis_.panels > 1 && panel_points < 1.5 * spacingFor(highest);
    spacing_ = spacingFor(counts_slices_ ? view.lattice().cells.z : highest);
  }

  [[nodiscard]] int latticeAxis() const {
    return counts_slices_ ? 2 : view_.layout().latticeAxis(screen_axis_);
  }

  // When rows wrap, a value is its row's number plus its column's.
  [[nodiscard]] bool showsOffsets() const {
    const FlatAxis& down = view_.layout().axis(1);
    if (screen_axis_ == 1) return false;
    return counts_slices_ ? down.panels > 1 : view_.layout().wrapped() && down.blocks * down.cells > 1;
  }

  [[nodiscard]] u64 valueAt(AxisPlace along) const {
    FlatPlace place;
    place[size_t(screen_axis_)] = along;
    return view_.layout().globalOf(place)[latticeAxis()];
  }

  [[nodiscard]] std::vector<Tick> ticks() const { return counts_slices_ ? sliceTicks() : cellTicks(); }

 private:
  [[nodiscard]] double scale() const { return view_.cellSize()[screen_axis_]; }
  [[nodiscard]] AxisPlace firstInView() const {
    return view_.placeNear(screen_axis_, view_.plot().min[screen_axis_]);
  }
  [[nodiscard]] double end() const { return view_.plot().max[screen_axis_]; }
  [[nodiscard]] double spacingFor(u64 highest) const {
    const size_t digits = decimal(highest).size() + (showsOffsets() ? 1 : 0);
    const double tight = screen_axis_ == 0 ? monoWidth(digits, kRulerText) + 5 : kRulerText + 2;
    return scale() >= tight ? tight : std::max(tight + 14, scale() < 3 ? 52.0 : 0.0);
  }

  [[nodiscard]] std::vector<Tick> sliceTicks() const {
    const u64 step = roundStep(spacing_ / (axis_.panelPitch() * scale()));
    std::vector<Tick> ticks;
    for (u64 panel = firstInView().panel / step * step; panel < axis_.panels; panel += step) {
      const double at = view_.toScreen(screen_axis_, axis_.position({panel, 0, 0}) + axis_.panelSize() / 2);
      if (at > end()) break;
      ticks.push_back({at, valueAt({panel, 0, 0})});
    }
    return ticks;
  }

  // Falls on the starts of blocks while those can be told apart.
  [[nodiscard]] u64 cellStep() const {
    const double least = spacing_ / scale();
    for (u64 step = 1; step <= axis_.cells; ++step) {
      if (axis_.cells % step == 0 && double(step) >= least && double(step) < 4 * least + 1) return step;
    }
    const double blocks = spacing_ / (axis_.blockPitch() * scale());
    if (blocks > 0.5 && (blocks < 20 || view_.layout().wrapped())) return roundStep(blocks) * axis_.cells;
    return roundStep(blocks * double(axis_.cells));
  }

  [[nodiscard]] std::vector<Tick> cellTicks() const {
    const u64 step = cellStep();
    const AxisPlace first = firstInView();
    std::vector<Tick> ticks;
    for (const AxisPlace& panel : view_.visible(screen_axis_, Nesting::Panels)) {
      const u64 start = panel.panel == first.panel ? first.block * axis_.cells + first.cell : 0;
      for (u64 n = start / step * step; n < axis_.blocks * axis_.cells; n += step) {
        const AxisPlace place{panel.panel, n / axis_.cells, n % axis_.cells};
        const double at = view_.toScreen(screen_axis_, axis_.position(place) + 0.5);
        if (at > end() || valueAt(place) >= view_.lattice().cells[latticeAxis()]) break;
        // The last tick of one slice can crowd the first of the next.
        if (!ticks.empty() && at - ticks.back().at < 0.9 * spacing_) ticks.pop_back();
        ticks.push_back({at, valueAt(place)});
      }
    }
    return ticks;
  }

  const FlatView& view_;
  int screen_axis_;
  const FlatAxis& axis_;
  bool counts_slices_ = false;
  double spacing_ = 0;
};

}  // namespace

void addRulers(Drawing& drawing, const Scene& scene, const FlatView& view) {
  const Theme& theme = themeOf(scene.theme);
  const Rect shown = view.plot().clamp(view.toScreen(view.layout().bounds()));
  const Rect cells = view.plot().clamp(view.toScreen(Rect{Vec2(0), view.layout().bounds().max}));
  const Vec2 line = shown.min - Vec2(8, kRulerText / 2 + 4);
  const std::array rulers{Ruler(view, 0), Ruler(view, 1)};
  const bool one_row = view.layout().wrapped() && !rulers[0].showsOffsets() && rulers[1].latticeAxis() == 0;
  const bool marks_selection = scene.selection && view.lattice().has(*scene.selection);
  double corner_shift = 0;  // away from a number that starts right beside it

  for (int axis = 0; axis < (one_row ? 1 : 2); ++axis) {
    const Ruler& ruler = rulers[size_t(axis)];
    const Color color = theme.axis[size_t(ruler.latticeAxis())];
    for (const Tick& tick : ruler.ticks()) {
      if (tick.at < shown.min[axis] - 1) continue;
      const std::string text = (ruler.showsOffsets() ? "+" : "") + decimal(tick.value);
      const double reach = monoWidth(text.size(), kRulerText) / 2;
      if (axis == 0 && (tick.at - reach < line.x + 2 || tick.at + reach > view.plot().max.x)) continue;
      if (axis == 0 && tick.at - reach < line.x + 10) corner_shift = 7;
      const bool selected =
          marks_selection &&
          ruler.valueAt(view.layout().placeOf(*scene.selection)[size_t(axis)]) == tick.value;
      Vec2 at = line;
      at[axis] = tick.at;
      drawing.add(Text{at, text, kRulerText, color, selected ? Face::MonoBold : Face::Mono,
                       axis == 0 ? Align::Center : Align::Right});
      Vec2 from = shown.min;
      from[axis] = tick.at;
      const Vec2 across = axis == 0 ? Vec2(0, 1) : Vec2(1, 0);
      if (view.cellSize()[axis] < kSmallestLabeledCell) drawing.line(from - 4.0 * across, from, color);
      // With blocks too small to see, these lines are what moves when the view does.
      if (view.blockSize()[axis] < 3) {
        from[1 - axis] = cells.min[1 - axis];
        drawing.line(from, from + across * cells.size(), theme.ink.withAlpha(0.14));
      }
    }
  }
  const auto letter = [&](const Ruler& ruler) {
    return TextRun{std::string(1, "xyz"[ruler.latticeAxis()]), theme.axis[size_t(ruler.latticeAxis())]};
  };
  std::vector<TextRun> corner{letter(rulers[0])};
  if (rulers[0].latticeAxis() != rulers[1].latticeAxis())
    corner = {letter(rulers[1]), {"\\", theme.muted}, corner[0]};
  drawing.runs(line - Vec2(corner_shift, 0), corner, kRulerText, Align::Right);
}

}  // namespace gridscope
