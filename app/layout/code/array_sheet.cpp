#include "app/layout/code/array_sheet.hpp"

#include <fmt/format.h>

#include <bit>
#include <numeric>
#include <utility>

#include "app/launch/numbers.hpp"

namespace gridscope {
namespace {

constexpr double kTitle = 22;
constexpr double kRuler = 14;  // under a line
constexpr Vec2 kGap{26, 8};
constexpr double kLeastWidth = 70;
constexpr size_t kMostArrays = 9;

// The largest of the whole array, all that matters of it, and what matters now, that can still be read.
ArraySheet::Window windowOn(const ArrayUse& use, i64 elements) {
  const bool is_line = use.width == 0;
  Reach whole;
  whole.include(0, use.width);
  whole.include(is_line ? elements - 1 : use.width - 1, use.width);
  whole.include(elements - 1, use.width);
  const auto fits = [&](const Reach& reach, i64 side, i64 length) {
    return !reach.isEmpty() &&
           (is_line ? reach.columns() <= length : std::max(reach.columns(), reach.rows()) <= side);
  };
  if (use.wants_whole && !is_line && !fits(whole, 20, 0)) {
    const i64 group = ceilDiv<i64>(std::max(whole.columns(), whole.rows()), 32);
    return {use, 0, use.width, {ceilDiv(whole.columns(), group), ceilDiv(whole.rows(), group)}, group};
  }
  // A line keeps a neighbor on each side, so that its edges show.
  Reach all = use.all;
  if (is_line && fits(all, 0, 30))
    all = {std::max<i64>(all.left - 1, 0), std::min(all.right + 1, elements - 1), 0, 0};
  Reach shown = fits(whole, 20, 16) ? whole : fits(all, 20, 288) || use.now.isEmpty() ? all : use.now;
  if (shown.isEmpty()) shown = whole;
  if (!fits(shown, 36, 1056)) {
    Reach center;
    center.include(use.center.value_or(shown.top * use.width + shown.left), use.width);
    const i64 side = is_line ? 256 : 24;
    const auto narrow = [&](i64& low, i64& high, i64 middle) {
      low = std::clamp(middle - side / 2, low, std::max(low, high - side + 1));
      high = std::min(high, low + side - 1);
    };
    narrow(shown.left, shown.right, center.left);
    narrow(shown.top, shown.bottom, center.top);
  }
  if (!is_line) return {use, shown.top * use.width + shown.left, use.width, {shown.columns(), shown.rows()}};
  // A long line is broken after every warp's worth.
  constexpr i64 kLine = kWarpSize;
  if (shown.columns() <= 40) return {use, shown.left, shown.columns(), {shown.columns(), 1}};
  const i64 first = shown.left / kLine * kLine;
  return {use, first, kLine, {kLine, (shown.right - first) / kLine + 1}};
}

double sum(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

}  // namespace

void Reach::include(i64 element, i64 width) {
  const i64 column = width == 0 ? element : element % width;
  const i64 row = width == 0 ? 0 : element / width;
  *this = {std::min(left, column), std::max(right, column), std::min(top, row), std::max(bottom, row)};
}

std::optional<size_t> ArraySheet::Window::placeOf(i64 element) const {
  const i64 from = element - first;
  if (from < 0 || from / pitch >= group * cells.y || from % pitch >= group * cells.x) return std::nullopt;
  return size_t(from / pitch / group * cells.x + from % pitch / group);
}

ArraySheet::ArraySheet(const Traced& traced, const std::vector<ArrayUse>& uses, const Rect& area)
    : traced_(traced), area_(area) {
  for (const ArrayUse& use : uses) {
    if (const u64 elements = traced.launch.buffers[use.buffer].elements;
        elements > 0 && windows_.size() < kMostArrays)
      windows_.push_back(windowOn(use, i64(elements)));
  }
  // In the order in which values travel.
  std::ranges::stable_sort(windows_, {}, [&](const Window& window) {
    return traced.launch.buffers[window.use.buffer].space == Space::Shared ? 1 : window.use.is_result ? 2 : 0;
  });
  Slots best;
  double best_merit = 0;
  const auto consider = [&](const Slots& slots, double liking) {
    if (liking * cellFor(slots) <= best_merit) return;
    best = slots;
    best_merit = liking * cellFor(slots);
  };
  for (size_t columns = 1; columns <= windows_.size(); ++columns) {
    Slots slots;
    for (size_t i = 0; i < windows_.size(); ++i) slots.emplace_back(i % columns, i / columns);
    const bool are_lines =
        std::ranges::all_of(windows_, [](const Window& window) { return window.use.width == 0; });
    consider(slots, columns == 1 && are_lines ? 1.5 : 1);
  }
  if (const auto slots = aroundResult()) consider(*slots, 1.75);
  if (best.empty()) return;
  cell_ = cellFor(best);
  const auto [widths, heights] = tracks(best, cell_);
  const Vec2 spare = glm::max(area.size() + kGap - Vec2(sum(widths), sum(heights)), 0.0);
  for (size_t i = 0; i < windows_.size(); ++i) {
    const auto before = [](const std::vector<double>& sizes, int count) {
      return std::accumulate(sizes.begin(), sizes.begin() + count, 0.0);
    };
    const double air = std::min(spare.y / double(heights.size()), 26.0);
    windows_[i].corner = glm::round(area.min + Vec2(before(widths, best[i].x) + spare.x / 2,
                                                    before(heights, best[i].y) + kTitle + air * best[i].y +
                                                        (spare.y - air * double(heights.size() - 1)) / 2));
    title_rooms_.push_back(widths[size_t(best[i].x)] - 8 +
                           (size_t(best[i].x) + 1 == widths.size() ? spare.x / 2 - kGap.x + 8 : 0));
  }
}

// As a product is drawn: an input that shares the result's rows lies to its left, and one that shares its
// columns above it. Their tiles lie beside them.
std::optional<ArraySheet::Slots> ArraySheet::aroundResult() const {
  if (windows_.size() < 3 || !windows_.back().use.is_result || windows_.back().use.width == 0)
    return std::nullopt;
  const Reach& result = windows_.back().use.all;
  Slots slots;
  for (const Window& window : std::span(windows_).first(windows_.size() - 1)) {
    const Reach& reach = window.use.all;
    const auto source = std::ranges::find(windows_, window.use.filled_from,
                                          [](const Window& other) { return other.use.buffer; });
    const auto at = size_t(source - windows_.begin());
    const bool shares_rows = reach.top == result.top && reach.bottom == result.bottom;
    const bool shares_columns = reach.left == result.left && reach.right == result.right;
    glm::ivec2 slot{2, 0};
    if (at < slots.size())
      slot = {1, slots[at].y};
    else if (window.use.width == 0 || (!shares_rows && !shares_columns))
      return std::nullopt;
    else if (shares_rows && std::ranges::count(slots, glm::ivec2(0, 1)) == 0)
      slot = {0, 1};
    if (std::ranges::count(slots, slot) > 0) return std::nullopt;
    slots.push_back(slot);
  }
  slots.emplace_back(2, 1);
  return slots;
}

std::array<std::vector<double>, 2> ArraySheet::tracks(const Slots& slots, double cell) const {
  std::array<std::vector<double>, 2> sizes;
  for (size_t i = 0; i < slots.size(); ++i) {
    Vec2 size = Vec2(windows_[i].cells) * cell;
    size = Vec2(std::max(size.x, kLeastWidth), size.y + kTitle + (windows_[i].use.width == 0 ? kRuler : 0)) +
           kGap;
    for (const int axis : {0, 1}) {
      std::vector<double>& track = sizes[size_t(axis)];
      track.resize(std::max(track.size(), size_t(slots[i][axis]) + 1));
      track[size_t(slots[i][axis])] = std::max(track[size_t(slots[i][axis])], size[axis]);
    }
  }
  return sizes;
}

double ArraySheet::cellFor(const Slots& slots) const {
  double cell = 46;
  for (; cell > 1; cell -= 0.5) {
    const auto [widths, heights] = tracks(slots, cell);
    if (smaller(area_.size() + kGap - Vec2(sum(widths), sum(heights))) >= 0) break;
  }
  return cell;
}

Rect ArraySheet::rectOf(const Window& window, glm::ivec2 cell) const {
  return {window.corner + cell_ * Vec2(cell), window.corner + cell_ * Vec2(cell + 1)};
}

std::optional<ElementPick> ArraySheet::pick(Vec2 point) const {
  for (const Window& window : windows_) {
    const Vec2 at = glm::floor((point - window.corner) / cell_);
    const BufferReport& buffer = traced_.launch.buffers[window.use.buffer];
    if (Rect{Vec2(0), window.cells - 1}.contains(at) && std::cmp_less(window.elementAt(at), buffer.elements))
      return ElementPick{buffer.name, window.elementAt(at)};
  }
  return std::nullopt;
}

void ArraySheet::addTitle(Drawing& drawing, const Window& window, double room,
                          const MeasureText& measure) const {
  const BufferReport& buffer = traced_.launch.buffers[window.use.buffer];
  const Vec2 at = window.corner - Vec2(-1, kTitle / 2);
  const std::string name = fitted(buffer.name, room, Face::MonoBold, 15, measure);
  drawing.add(Text{at, name, 15, traced_.theme.ink, Face::MonoBold, Align::Left});
  std::string note = std::array{"", "shared", "constant"}[size_t(buffer.space)];
  if (window.group > 1) {
    note = fmt::format("{0}×{0} a cell", window.group);
  } else if (window.use.width > 0 && u64(window.cells.x) * u64(window.cells.y) < buffer.elements) {
    const i64 row = window.first / window.pitch;
    const i64 column = window.first % window.pitch;
    note = fmt::format("[{}–{}][{}–{}]", row, row + window.cells.y - 1, column, column + window.cells.x - 1);
  }
  const double indent = measure(name, Face::MonoBold, 15) + 6;
  if (indent + measure(note, Face::Sans, 14) <= room)
    drawing.add(Text{at + Vec2(indent, 0), note, 14, traced_.theme.muted, Face::Sans, Align::Left});
  if (window.use.width > 0) return;
  const i64 end = std::min(window.elementAt(window.cells - 1) + 1, i64(buffer.elements));
  const auto every =
      int(std::bit_ceil(u32(std::ceil((monoWidth(decimal(u64(end)).size(), 12) + 4) / cell_))));
  if (window.cells.y > 1) {
    drawing.add(Text{rectOf(window, {0, window.cells.y}).min + Vec2(1, kRuler / 2),
                     fmt::format("{} to {}, in rows of {}", window.first, end - 1, window.pitch), 12,
                     traced_.theme.muted, Face::Sans, Align::Left});
    return;
  }
  for (int column = 0; column < window.cells.x; column += every) {
    const Rect cell = rectOf(window, {column, 0});
    drawing.add(Text{{cell.center().x, cell.max.y + kRuler / 2},
                     std::to_string(window.first + column),
                     12,
                     traced_.theme.muted});
  }
}

void ArraySheet::addArrows(Drawing& drawing) const {
  const auto frameOf = [&](const Window& window) {
    return Rect{window.corner, rectOf(window, window.cells - 1).max};
  };
  for (const Window& tile : windows_) {
    for (const Window& source : windows_) {
      const Rect to = frameOf(tile);
      const Rect from = frameOf(source);
      const double way = from.min.x < to.min.x ? 1 : -1;
      const Vec2 tip{way > 0 ? to.min.x - 4 : to.max.x + 4, to.center().y};
      const Vec2 tail{way > 0 ? from.max.x + 4 : from.min.x - 4, tip.y};
      if (tile.use.filled_from != source.use.buffer || from.min.y != to.min.y ||
          std::abs(tip.x - tail.x) > kGap.x + kLeastWidth)
        continue;
      drawing.line(tail, tip - Vec2(7 * way, 0), traced_.theme.ink, 1.5);
      drawing.add(
          Path{{tip, tip + Vec2(-9 * way, 4), tip + Vec2(-9 * way, -4)}, {}, 0, true, traced_.theme.ink});
    }
  }
}

void ArraySheet::draw(Drawing& drawing, const std::function<CellLook(size_t, size_t, i64)>& look,
                      const MeasureText& measure) const {
  for (size_t i = 0; i < title_rooms_.size(); ++i) {
    const Window& window = windows_[i];
    addTitle(drawing, window, title_rooms_[i], measure);
    std::vector<std::pair<Rect, CellLook>> cells;
    size_t longest = 1;
    for (int place = 0; place < window.cells.x * window.cells.y; ++place) {
      const glm::ivec2 cell{place % window.cells.x, place / window.cells.x};
      if (std::cmp_greater_equal(window.elementAt(cell), traced_.launch.buffers[window.use.buffer].elements))
        break;
      cells.emplace_back(rectOf(window, cell), look(i, size_t(place), window.elementAt(cell)));
      longest = std::max(longest, cells.back().second.label.size());
    }
    const double size = traced_.scene.hides_answers
                            ? 0
                            : sizeToFit(longest, cell_ - (cell_ < 18 ? 2 : 3), std::min(0.72 * cell_, 18.0));
    for (const auto& [rect, shown] : cells) {
      addTile(drawing, rect.grown(cell_ < 12 ? -0.5 : -1), shown.paint, cell_ < 16 ? 0 : 3);
      if (size > 0 && !shown.label.empty())
        drawing.add(Text{rect.center(), shown.label, size,
                         shown.is_dim ? traced_.theme.muted : inkOn(shown.paint.fill),
                         shown.is_outlined ? Face::MonoBold : Face::Mono});
    }
    for (const auto& [rect, shown] : cells) {
      if (shown.is_outlined)
        drawing.add(Box{rect.grown(-1), {}, traced_.theme.ink, cell_ < 12 ? 1.2 : 2.2, 3});
    }
  }
  addArrows(drawing);
}

Color tintOf(const Traced& traced, const ArrayUse& use, double strength) {
  constexpr std::array<u32, 4> kInputHues{0, 3, 2, 4};
  const u32 hue = use.is_result ? 1 : kInputHues[use.filled_from.value_or(use.buffer) % kInputHues.size()];
  return mix(traced.theme.paper, hueColor(hue), strength * (traced.theme.tint + 0.14));
}

}  // namespace gridscope
