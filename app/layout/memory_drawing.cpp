#include "app/layout/memory_drawing.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/launch/numbers.hpp"
#include "app/launch/unguarded.hpp"
#include "app/launch/warp.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/levels/parts.hpp"

namespace gridscope {
namespace {

constexpr double kNarrowestElement = 2;  // points; below this, one stripe stands for many elements

constexpr double kClosestBars = 22;  // any closer, and they alias

// How many of the elements below `index` have a thread of their own.
Wide coveredBelow(const Launch& launch, Wide index) {
  Dim3 covered = componentMin(launch.extent(), launch.data);
  if (index >= volume(launch.data)) return volume(covered);
  Dim3 at = positionOfIndex(launch, index);
  if (launch.order == Order::Column) {
    covered = reversed(covered);
    at = reversed(at);
  }
  if (at.z >= covered.z) return volume(covered);
  return flatten({at.y < covered.y ? std::min(at.x, covered.x) : 0, std::min(at.y, covered.y), at.z},
                 covered);
}

class MemoryPainter {
 public:
  MemoryPainter(Drawing& drawing, const Scene& scene, const Palette& palette, const MemoryView& view)
      : drawing_(drawing), scene_(scene), palette_(palette), view_(view), theme_(themeOf(scene.theme)) {
    const Wide last = std::max<Wide>(view.firstOnLine(view.lines()), 1) - 1;
    text_size_ = sizeToFit(decimal(last).size(), view.elementWidth() - 4, 15);
  }

  void addElements() {
    for (u32 line = 0; line < view_.lines(); ++line) {
      const Wide first = view_.firstOnLine(line);
      const Wide end = view_.firstOnLine(line + 1);
      if (view_.elementWidth() < kNarrowestElement) {
        addStripes(first, end);
      } else {
        for (Wide index = first; index < end; ++index) addElement(index);
      }
    }
  }

  // Dims the rest, and draws the selected warp's or block's elements again on top.
  void addFootprint(const ThreadRecord& selected) {
    const Launch& launch = scene_.launch;
    drawing_.add(Box{view_.area(), theme_.paper.withAlpha(0.68)});
    const u32 warp = placeInBlock(launch, selected.thread_idx) / kWarpSize;
    for (const ThreadRecord& thread : scene_.scope == Scope::Warp
                                          ? threadsOfWarp(launch, selected.block_idx, warp)
                                          : threadsOfBlock(launch, selected.block_idx)) {
      if ((!thread.active && scene_.guard) || !view_.shows(thread.index)) continue;
      const Rect rect = rectOf(thread.index);
      if (view_.elementWidth() < 8) {
        drawing_.add(Box{rect, theme_.ink});
      } else {
        addElement(thread.index);
        drawing_.add(Box{rect.grown(-1), {}, theme_.muted, 1.5, 4});
      }
    }
  }

  void addBoundaries() {
    addBars(view_.rowLength(), 1.2, theme_.muted);
    addBars(view_.sliceLength(), 3, theme_.axis[scene_.launch.order == Order::Row ? 2 : 0]);
    const Wide end = volume(scene_.launch.data);
    if (view_.shows(end)) addBar(end, 3, theme_.bad);
  }

  // With no room for a number on each element, each line says where it starts.
  void addAddresses() {
    for (u32 line = 0; text_size_ == 0 && line < view_.lines() && view_.shows(view_.firstOnLine(line));
         ++line) {
      const Wide first = view_.firstOnLine(line);
      const std::string text = decimal(first);
      const Vec2 corner = view_.rectOf(first, first).min + Vec2(2, -4);
      const Rect tag{corner, corner + Vec2(monoWidth(text.size(), 12) + 6, 14)};
      drawing_.add(Box{tag, theme_.paper, {}, 0, 3});
      drawing_.add(Text{tag.center(), text, 12, theme_.ink});
    }
  }

  // A level's ends, and its name clear of the part that the next one enlarges.
  void addExtent(const std::string& name, Wide enlarged) {
    constexpr double kText = 14;
    const Wide first = view_.camera().first;
    const Wide last = view_.firstOnLine(1) - 1;
    const Rect bar = view_.rectOf(first, last + 1);
    double used = 0;
    const auto tag = [&](const std::string& text, double along, Face face) {
      const Vec2 size{monoWidth(text.size(), face == Face::Mono ? kText : 0.82 * kText) + 8,
                      std::min(kText + 3, bar.size().y)};
      used += size.x + 4;
      if (used > 0.8 * bar.size().x) return;
      const Rect rect = Rect::around(
          {glm::mix(bar.min.x + 3 + size.x / 2, bar.max.x - 3 - size.x / 2, along), bar.center().y}, size);
      drawing_.add(Box{rect, theme_.paper.withAlpha(0.85), {}, 0, 3});
      drawing_.add(Text{rect.center(), text, kText, theme_.ink, face});
    };
    if (text_size_ > 0) return;
    tag(decimal(last), 1, Face::Mono);
    tag(decimal(first), 0, Face::Mono);
    tag(name, view_.rectOf(enlarged, enlarged).min.x < bar.min.x + 0.45 * bar.size().x ? 0.75 : 0.25,
        Face::Sans);
  }

  void addOutline(std::optional<Dim3> global, Color color, double width) {
    const auto index = global ? elementOfCell(scene_, *global) : std::nullopt;
    if (index && view_.shows(*index))
      drawing_.add(Box{rectOf(*index).grown(view_.elementWidth() < 8 ? 1.5 : 0), {}, color, width, 4});
  }

 private:
  [[nodiscard]] Rect rectOf(Wide index) const {
    const Rect rect = view_.rectOf(index, index + 1);
    return Rect::around(rect.center(), glm::max(rect.size(), kNarrowestElement));
  }

  [[nodiscard]] Color ownerFill(Wide index) const {
    const Dim3 owner = positionOfIndex(scene_.launch, index);
    return scene_.launch.hasThread(owner) ? palette_.fillOfWorker(threadAt(scene_.launch, owner))
                                          : palette_.blur();
  }

  [[nodiscard]] Mark markOfElement(Wide index) const {
    const std::vector<Dim3> writers = scene_.guard ? std::vector<Dim3>{} : writersOf(scene_.launch, index, 2);
    if (index >= volume(scene_.launch.data)) return writers.empty() ? Mark::Stopped : Mark::PastEnd;
    const bool owned = scene_.launch.hasThread(positionOfIndex(scene_.launch, index));
    if (writers.size() > (owned ? 1U : 0U)) return Mark::Wrapped;
    return owned ? Mark::Working : Mark::Uncovered;
  }

  void addElement(Wide index) {
    const double width = view_.elementWidth();
    const Mark mark = markOfElement(index);
    const Paint style = mark == Mark::Working ? Paint{ownerFill(index), {}} : styleOf(mark, theme_);
    Rect rect = view_.rectOf(index, index + 1);
    const Vec2 gap{width < 8 ? 0 : width < 20 ? 0.5 : 1.25, 0};
    rect = {rect.min + gap, rect.max - gap};
    const Color fill = width < 8 && mark == Mark::Uncovered ? style.hatch : style.fill;
    drawing_.add(Box{rect, fill, {}, 0, width < 20 ? 0 : 4.0});
    if (width >= 8 && mark != Mark::Working && mark != Mark::Stopped)
      drawing_.hatch(rect, style.hatch, mark != Mark::Wrapped);
    if (text_size_ == 0 || scene_.hides_answers) return;
    const Color ink = mark == Mark::Uncovered ? theme_.bad
                      : mark == Mark::Stopped ? theme_.muted
                                              : inkOn(fill);
    drawing_.add(Text{rect.center(), decimal(index), text_size_, ink});
  }

  // For how many elements in a row the coloring stays about the same.
  [[nodiscard]] double colorRun() const {
    const Launch& launch = scene_.launch;
    const ColorBy color_by = palette_.colorBy();
    if (color_by == ColorBy::Index) return toDouble(view_.length());
    if (color_by == ColorBy::Thread || color_by == ColorBy::Lane) return 1;
    if (color_by == ColorBy::Warp)
      return view_.fastestAxis() == 0 ? double(std::min<u64>(launch.block.x, kWarpSize)) : 1;
    if (color_by < ColorBy::X || color_by > ColorBy::Z) return double(launch.block[view_.fastestAxis()]);
    const int axis = int(color_by) - int(ColorBy::X);
    Dim3 whole_axis;
    whole_axis[axis] = launch.data[axis];
    return launch.data[axis] == 1 ? toDouble(view_.length())
                                  : toDouble(dataIndex(whole_axis, launch.data, launch.order)) / 4;
  }

  // The share of each kind of element in a stripe is exact, so nothing shimmers as the view moves.
  [[nodiscard]] Color stripeColor(Wide first, Wide end, double detail) const {
    const Launch& launch = scene_.launch;
    const Wide elements = volume(launch.data);
    if (first >= elements) return styleOf(Mark::PastEnd, theme_).fill;
    end = std::min(end, elements);
    Color color =
        detail > 0 ? mix(palette_.blur(), ownerFill(first + (end - first) / 2), detail) : palette_.blur();
    const auto share = [&](Wide count) { return std::min(1.0, toDouble(count) / toDouble(end - first)); };
    const bool all_covered = componentMin(launch.extent(), launch.data) == launch.data;
    const Wide covered = all_covered ? end - first : coveredBelow(launch, end) - coveredBelow(launch, first);
    color = mix(styleOf(Mark::Uncovered, theme_).hatch, color, share(covered));
    if (scene_.guard) return color;
    const Wide strays = threadsBelowIndex(launch, end) - threadsBelowIndex(launch, first) - covered;
    return mix(color, styleOf(Mark::Wrapped, theme_).fill, share(strays));
  }

  void addStripes(Wide first, Wide end) {
    const double detail = glm::smoothstep(3.0, 8.0, colorRun() * view_.elementWidth());
    const Wide step = toWide(kNarrowestElement / view_.elementWidth());
    std::optional<Box> run;
    for (Wide index = first; index < end;) {
      // Stripes start at multiples of the step, so each keeps its color while the view pans.
      const Wide next = std::min(index - index % step + step, end);
      const Color color = stripeColor(index, next, detail);
      if (run && run->fill != color) drawing_.add(*std::exchange(run, std::nullopt));
      if (!run) run = Box{view_.rectOf(index, index), color};
      run->rect.max.x = view_.area().min.x + toDouble(next - first) * view_.elementWidth();
      index = next;
    }
    if (run) drawing_.add(*run);
  }

  void addBar(Wide index, double width, Color color) {
    const Rect rect = view_.rectOf(index, index);
    drawing_.add(Box{Rect::around(rect.center(), {width, rect.size().y + 6}), color});
  }

  void addBars(Wide period, double width, Color color) {
    if (toDouble(period) * view_.elementWidth() < kClosestBars) return;
    const Wide end = std::min(view_.firstOnLine(view_.lines()), volume(scene_.launch.data));
    for (Wide index = ceilDiv(view_.camera().first, period) * period; index < end; index += period)
      addBar(index, width, color);
  }

  Drawing& drawing_;
  const Scene& scene_;
  const Palette& palette_;
  const MemoryView& view_;
  const Theme& theme_;
  double text_size_ = 0;
};

bool showsFootprint(const Scene& scene) {
  return !scene.hides_answers && scene.scope != Scope::Thread && scene.selection &&
         scene.launch.hasThread(*scene.selection);
}

std::vector<std::string> notes(const Scene& scene, const Palette& palette, const MemoryView& view) {
  std::vector<std::string> clauses{std::string(orderTitle(scene, scene.launch.order)),
                                   fmt::format("data[{}]", decimal(volume(scene.launch.data)))};
  if (showsFootprint(scene)) {
    clauses.push_back(fmt::format("the selected {}'s footprint", choiceOf(scene.scope).name));
  } else if (view.elementWidth() < kNarrowestElement / 32) {
    clauses.emplace_back("too long to show each element");
  } else {
    clauses.push_back(fmt::format("colored by {}", choiceOf(palette.colorBy()).title));
  }
  if (!scene.guard && damageWithoutGuard(scene.launch).wrapped > 0)
    clauses.emplace_back("yellow: a stray thread writes here too");
  if (toDouble(view.rowLength()) * view.elementWidth() >= kClosestBars) {
    clauses.emplace_back(view.fastestAxis() == 0   ? "a bar starts each run of x"
                         : view.fastestAxis() == 1 ? "a bar starts each run of y"
                                                   : "a bar starts each run of z");
  }
  return clauses;
}

}  // namespace

Rect memoryArea(const Rect& canvas) {
  return {canvas.min + Vec2(3, kHeadingHeight), canvas.max - Vec2(3, 0)};
}

Drawing drawMemory(const Scene& scene, const Palette& palette, std::span<const MemoryLevel> levels,
                   std::optional<Dim3> hovered, double reserved) {
  const Theme& theme = themeOf(scene.theme);
  const MemoryView& view = levels.front().view;
  const Rect& area = view.area();
  Drawing drawing;
  addHeading(drawing, theme, {area.min - Vec2(3, kHeadingHeight), {area.max.x - reserved, area.min.y}},
             "Memory", notes(scene, palette, levels.back().view));
  for (size_t i = 0; i < levels.size(); ++i) {
    const MemoryView& level = levels[i].view;
    const bool is_last = i + 1 == levels.size();
    MemoryPainter painter(drawing, scene, palette, level);
    painter.addElements();
    if (showsFootprint(scene)) painter.addFootprint(threadAt(scene.launch, *scene.selection));
    painter.addBoundaries();
    if (scene.hides_answers) continue;
    is_last ? painter.addAddresses() : painter.addExtent(levels[i].name, levels[i + 1].view.camera().first);
    painter.addOutline(hovered, theme.muted, 2);
    if (is_last) {
      painter.addOutline(scene.selection, theme.ink, 2.5);
      continue;
    }
    const MemoryView& next = levels[i + 1].view;
    const Wide first = next.camera().first;
    const Rect exact = level.rectOf(first, next.firstOnLine(1));
    const Rect part = Rect::around(exact.center(), glm::max(exact.size(), 4.0));
    addFunnel(drawing, theme, part, next.rectOf(first, next.firstOnLine(1)));
    drawing.add(Box{part, {}, theme.ink, 2, 1});
  }

  // The minimap of one dimension is a scroll bar.
  const Wide end = view.firstOnLine(view.lines());
  if (view.camera().first > 0 || end < view.length()) {
    const Vec2 seen =
        Vec2(toDouble(view.camera().first), toDouble(end)) / toDouble(view.length()) * (area.size().x - 8);
    drawing.add(Box{{{area.min.x, area.max.y}, {area.max.x, area.max.y + 3}}, theme.line});
    drawing.add(
        Box{{{area.min.x + seen.x, area.max.y}, {area.min.x + seen.y + 8, area.max.y + 3}}, theme.axis[0]});
  }
  return drawing;
}

std::optional<Dim3> cellOfElement(const Scene& scene, Wide index) {
  if (index < volume(scene.launch.data)) return positionOfIndex(scene.launch, index);
  const std::vector<Dim3> writers = writersOf(scene.launch, index, 1);
  return writers.empty() ? std::nullopt : std::optional(writers.front());
}

std::optional<Wide> elementOfCell(const Scene& scene, Dim3 global) {
  const Launch& launch = scene.launch;
  if (!inside(global, launch.data) && (scene.guard || !launch.hasThread(global))) return std::nullopt;
  return dataIndex(global, launch.data, launch.order);
}

}  // namespace gridscope
