#include "app/layout/code/buffer_view.hpp"

#include <charconv>
#include <cmath>
#include <utility>

#include "app/launch/numbers.hpp"
#include "app/layout/framing.hpp"

namespace gridscope {
namespace {

constexpr double kLargestFitted = 38;
constexpr double kLargest = 120;
constexpr double kMapHeight = 12;
constexpr double kStrayHeight = 22;
constexpr u64 kMostInView = kMostCells / 8 * 7;  // the run's cells start up to an eighth earlier

u64 fitting(double length, double cell) { return std::max<u64>(1, u64(length / cell + 1e-6)); }

u64 valueOf(const Parameter& parameter) {
  u64 value = 0;
  if (!parameter.is_buffer)
    std::from_chars(parameter.value.data(), parameter.value.data() + parameter.value.size(), value);
  return value;
}

// The page of a strip that holds the picked element, or else the first that the focused thread touches.
u64 firstToShow(const Traced& traced, size_t buffer, u64 page) {
  const BufferReport& report = traced.launch.buffers[buffer];
  const auto& picked = traced.scene.code.view.element;
  const auto touched = std::ranges::find_if(traced.detail.events, [&](const Event& event) {
    return event.kind == Event::Kind::Access && traced.launch.accesses[event.access].buffer == buffer;
  });
  i64 element = touched == traced.detail.events.end() || traced.scene.hides_answers ? 0 : touched->element;
  if (picked && picked->buffer == report.name) element = picked->index;
  return report.elements > kMostCells ? 0 : u64(std::max<i64>(element, 0)) / page * page;
}

}  // namespace

u64 foldOf(const Traced& traced, size_t buffer) {
  const BufferReport& report = traced.launch.buffers[buffer];
  const auto& folds = traced.scene.code.folds;
  if (const auto given = folds.find(report.name); given != folds.end())
    return given->second < report.elements ? given->second : 0;
  if (report.row_elements > 0) return report.row_elements;
  // Code whose writes collide may have the width wrong, which shows best in the data's own.
  const bool is_suspect = !traced.run.ranMain() && report.multi_writer_elements > 0;
  if ((report.indexed_row > 0 && !is_suspect) || report.space != Space::Global) return report.indexed_row;
  const auto divides = [&](u64 width) {
    return width > 1 && width < report.elements && report.elements % width == 0;
  };
  if (!traced.run.ranMain()) {
    const Dim3 data = traced.run.query.request.data;
    const u64 width = traced.scene.launch.order == Order::Row ? data.x : data.z > 1 ? data.z : data.y;
    if (volume(data) == report.elements && divides(width)) return width;
  }
  if (traced.scene.launch.rank() == 1) return 0;
  // One whose accesses do not show its rows may share a side with another matrix, as in a multiply.
  for (const BufferReport& other : traced.launch.buffers) {
    if (other.indexed_row == 0) continue;
    for (const u64 width : {other.indexed_row, report.elements / (other.elements / other.indexed_row)}) {
      const auto is_given = [&](u64 value) {
        return std::ranges::count(traced.launch.parameters, value, valueOf) > 0;
      };
      if (divides(width) && is_given(width) && is_given(report.elements / width)) return width;
    }
  }
  const auto side = u64(std::lround(std::sqrt(double(report.elements))));
  return side * side == report.elements && divides(side) ? side : 0;
}

BufferView::BufferView(const Traced& traced, size_t buffer, const Rect& area)
    : buffer_(buffer),
      elements_(traced.launch.buffers[buffer].elements),
      fold_(foldOf(traced, buffer)),
      area_(area),
      plot_{area.min + Vec2(0, kTitleHeight), area.max},
      width_(fold_ > 0 ? fold_ : std::max<u64>(elements_, 1)) {
  const BufferDetail& detail = traced.detail.buffers[buffer];
  if (!detail.strays.empty()) plot_.max.y -= kStrayHeight + 4;
  const auto keepUsable = [&] { plot_.max = glm::max(plot_.max, plot_.min + 8.0); };
  keepUsable();
  const auto& cameras = traced.scene.code.view.cameras;
  const auto given = cameras.find(traced.launch.buffers[buffer].name);
  // A strip keeps its numbers, and shows the rest on its map.
  const bool is_long = fold_ == 0 ? fittingCell() < monoWidth(decimal(width_ - 1).size(), 11) + 4
                                  : fittingCell() < leastCell();
  if (is_long) {
    const double height = fold_ == 0 ? std::clamp(plot_.size().y - 40, 8.0, 20.0) : kMapHeight;
    map_ = {plot_.min, {plot_.max.x, plot_.min.y + height}};
    plot_.min.y += height + (plot_.size().y < 50 ? 5 : 10);
    keepUsable();
  }
  // Long indices need such large cells that no pattern would show.
  const double long_cell = fold_ == 0 || fitting(plot_.size().x, readableCell()) >= 8 ? readableCell() : 9;
  BufferCamera camera{fold_ == 0 ? firstToShow(traced, buffer, fitting(plot_.size().x, long_cell)) : 0,
                      map_ ? long_cell : fittingCell()};
  if (given != cameras.end()) camera = given->second;
  cell_ =
      std::min(std::max({camera.cell * Framing(camera.pane, plot_.size()).ratio, leastCell(), fittingCell()}),
               kLargest);
  const u64 all_rows = ceilDiv(elements_, width_);
  columns_ = std::min({fitting(plot_.size().x, cell_), width_, elements_});
  rows_ = std::min(fitting(plot_.size().y, cell_), all_rows);
  if (elements_ > kMostCells) rows_ = std::min(rows_, std::max<u64>(kMostInView / width_, 1));
  first_row_ = std::min(camera.first / width_, all_rows - rows_);
  first_column_ = std::min(fold_ == 0 ? camera.first : camera.first % width_, width_ - columns_);
  placeStrays(detail.strays, std::min(plot_.min.y + double(rows_) * cellHeight(), plot_.max.y) + 4);
}

void BufferView::placeStrays(const std::vector<Touch>& strays, double top) {
  constexpr double kRoomForTheRest = 74;
  std::vector<i64> elements;
  for (const Touch& stray : strays) elements.push_back(stray.element);
  std::ranges::sort(elements);
  double left = area_.min.x;
  for (const i64 element : elements) {
    const double right = left + std::max(monoWidth(std::to_string(element).size(), 14) + 8, kStrayHeight);
    if (right > area_.max.x - (element == elements.back() ? 0 : kRoomForTheRest)) break;
    strays_.emplace_back(element, Rect{{left, top}, {right, top + kStrayHeight}});
    left = right + 2;
  }
}

double BufferView::fittingCell() const {
  const Vec2 each = plot_.size() / Vec2(width_, ceilDiv(std::max<u64>(elements_, 1), width_));
  return std::min(kLargestFitted, fold_ == 0 ? each.x : smaller(each));
}

double BufferView::leastCell() const {
  if (elements_ <= kMostCells) return fold_ == 0 ? 0 : 0.25;
  return std::max(2 * fittingCell(), std::sqrt(plot_.size().x * plot_.size().y / double(kMostInView)));
}

double BufferView::cellHeight() const {
  return fold_ > 0 ? cell_ : std::min(std::clamp(cell_, 24.0, 34.0), plot_.size().y);
}

double BufferView::readableCell() const {
  const double roomy =
      std::max(26.0, monoWidth(decimal(std::max<u64>(elements_, 1) - 1).size(), fold_ == 0 ? 14 : 11) + 6);
  return fold_ == 0 ? roomy : std::min(roomy, std::max(plot_.size().y, 1.0));
}

bool BufferView::showsAll() const {
  return elementAt(0, 0) == 0 &&
         (elements_ == 0 || (rows_ * width_ >= elements_ && columns_ >= std::min(width_, elements_)));
}

Rect BufferView::rectAt(u64 column, u64 row) const {
  const Vec2 size{cell_, cellHeight()};
  return {plot_.min + size * Vec2(column, row), plot_.min + size * Vec2(column + 1, row + 1)};
}

std::optional<Rect> BufferView::rectOf(i64 element) const {
  if (element < 0 || std::cmp_greater_equal(element, elements_)) {
    const auto found = std::ranges::find(strays_, element, &std::pair<i64, Rect>::first);
    return found == strays_.end() ? std::nullopt : std::optional(found->second);
  }
  const u64 column = u64(element) % width_ - first_column_;
  const u64 row = u64(element) / width_ - first_row_;
  return column < columns_ && row < rows_ ? std::optional(rectAt(column, row)) : std::nullopt;
}

std::optional<i64> BufferView::pick(Vec2 point) const {
  for (const auto& [element, rect] : strays_) {
    if (rect.contains(point)) return element;
  }
  const Vec2 place = (point - plot_.min) / Vec2(cell_, cellHeight());
  if (place.x < 0 || place.y < 0 || place.x >= double(columns_) || place.y >= double(rows_))
    return std::nullopt;
  const u64 element = elementAt(u64(place.x), u64(place.y));
  return element < elements_ ? std::optional(i64(element)) : std::nullopt;
}

BufferCamera BufferView::holding(u64 element, Vec2 point, double cell) const {
  const Vec2 place = (plot_.clamp(point) - plot_.min) / cell;
  const auto back = [](u64 from, double by) { return from - std::min(from, u64(by)); };
  const double rows_above =
      elements_ > kMostCells ? std::min(place.y, toDouble(kMostInView / width_ / 2)) : place.y;
  return {back(element / width_, rows_above) * width_ + back(element % width_, place.x), cell};
}

std::optional<BufferCamera> BufferView::zoomed(double factor, Vec2 point) const {
  const double cell = std::min(std::max(cell_ * factor, leastCell()), kLargest);
  if (elements_ == 0 || (cell <= fittingCell() && fold_ > 0)) return std::nullopt;
  const Vec2 place = (point - plot_.min) / cell_;
  BufferCamera camera =
      holding(elementAt(indexBelow(place.x, columns_), indexBelow(place.y, rows_)), point, cell);
  camera.pane = plot_.size();
  return camera;
}

BufferCamera BufferView::shifted(i64 columns, i64 rows) const {
  const auto moved = [](u64 from, i64 by, u64 most) {
    return std::min(by < 0 ? from - std::min(from, u64(-by)) : from + u64(by), most);
  };
  return {moved(first_row_, rows, ceilDiv(elements_, width_) - rows_) * width_ +
              moved(first_column_, columns, width_ - columns_),
          cell_, plot_.size()};
}

}  // namespace gridscope
