// The arrays that a value passed through, one under another, joined by the operations that made it.
#include <bit>
#include <cmath>

#include "app/launch/numbers.hpp"
#include "app/layout/code/array_sheet.hpp"
#include "app/layout/code/buffer_view.hpp"
#include "app/layout/code/flow_view.hpp"

namespace gridscope {
namespace {

constexpr double kIndexRow = 16;

class FlowTree {
 public:
  FlowTree(const Traced& traced, const Flow& flow, const Rect& area, const MeasureText& measure)
      : traced_(traced), rows_(flow.rows), area_(area), measure_(measure) {
    alignRows();
    double names = 0;
    for (const Flow::Row& row : rows_)
      names = std::max(names, measure(traced.launch.buffers[row.buffer].name, Face::MonoBold, 15));
    left_ = area.min.x + std::min(names, 110.0) + 10;
    cell_.x = std::min((area.max.x - left_) / double(end_column_ - first_column_), 52.0);
    double units = 0;
    for (size_t row = 0; row < rows_.size(); ++row) units += 1 + gapAbove(row);
    const double unit = (area.size().y - 2 * kIndexRow) / units;
    cell_.y = std::min({unit, std::max(0.85 * cell_.x, 14.0), 40.0});
    const double gap_unit =
        std::min((unit * units - cell_.y * double(rows_.size())) / (units - double(rows_.size())), 44.0);
    double top = area.min.y + kIndexRow;
    for (size_t row = 0; row < rows_.size(); ++row) {
      tops_.push_back(top += gapAbove(row) * gap_unit);
      top += cell_.y;
    }
  }

  [[nodiscard]] bool fits() const { return cell_.x >= 3 && cell_.y >= 10; }

  Drawing draw() {
    for (size_t row = 0; row < rows_.size(); ++row) addLinks(row);
    for (size_t row = 0; row < rows_.size(); ++row) addRow(row);
    addIndices(0, tops_[0] - kIndexRow / 2);
    if (shifts_.back() != shifts_[0])
      addIndices(rows_.size() - 1, tops_.back() + cell_.y + kIndexRow / 2 + 2);
    return std::move(drawing_);
  }

 private:
  // An array lies under the place that it was filled from.
  void alignRows() {
    std::map<u32, i64> shift_of;
    i64 low = INT64_MAX;
    i64 high = INT64_MIN;
    for (const Flow::Row& row : rows_) {
      double total = 0;
      double count = 0;
      i64 leftmost = INT64_MAX;
      for (const Flow::Node& node : row.nodes) {
        for (const Flow::Link& link : node.inputs) {
          total += double(link.element + shifts_[link.row] - node.element);
          leftmost = std::min(leftmost, link.element + shifts_[link.row] - node.element);
          ++count;
        }
      }
      const bool is_balanced = count > 0 && std::fmod(total, count) == 0;
      const i64 shift = count == 0 ? -row.nodes[0].element : is_balanced ? i64(total / count) : leftmost;
      shifts_.push_back(shift_of.try_emplace(row.buffer, shift).first->second);
      low = std::min(low, row.nodes.front().element + shifts_.back());
      high = std::max(high, row.nodes.back().element + shifts_.back() + 1);
    }
    // Shared arrays are shown whole, and the others as far as those or the tree reach.
    for (size_t i = 0; i < rows_.size(); ++i) {
      if (traced_.launch.buffers[rows_[i].buffer].space != Space::Shared && rows_[i].values.size() > 16)
        continue;
      if (traced_.launch.buffers[rows_[i].buffer].space != Space::Shared && i > 0) continue;
      low = std::min(low, rows_[i].first + shifts_[i]);
      high = std::max(high, rows_[i].first + i64(rows_[i].values.size()) + shifts_[i]);
    }
    first_column_ = low;
    end_column_ = high;
  }

  // In heights of a cell.
  [[nodiscard]] double gapAbove(size_t row) const {
    const auto computes = [](const Flow::Node& node) { return !node.operation.empty(); };
    return row == 0 ? 0 : std::ranges::any_of(rows_[row].nodes, computes) ? 1.9 : 0.7;
  }

  [[nodiscard]] Rect rectOf(size_t row, i64 element) const {
    const Vec2 corner{left_ + cell_.x * double(element + shifts_[row] - first_column_), tops_[row]};
    return {corner, corner + cell_};
  }

  [[nodiscard]] const Flow::Node* nodeAt(size_t row, i64 element) const {
    const auto found = std::ranges::find(rows_[row].nodes, element, &Flow::Node::element);
    return found == rows_[row].nodes.end() ? nullptr : &*found;
  }

  void forEachShown(size_t row, const auto& visit) const {
    const i64 end = std::min(rows_[row].first + i64(rows_[row].values.size()), end_column_ - shifts_[row]);
    for (i64 element = std::max(rows_[row].first, first_column_ - shifts_[row]); element < end; ++element)
      visit(element, rows_[row].values[size_t(element - rows_[row].first)]);
  }

  void addLinks(size_t row) {
    const Theme& theme = traced_.theme;
    const double radius = std::min({0.42 * cell_.x, 0.42 * cell_.y, 12.0});
    const auto centerOf = [&](const Flow::Node& node) {
      return Vec2(rectOf(row, node.element).center().x,
                  tops_[row] - (node.operation.empty() ? 0 : radius + 3));
    };
    for (const Flow::Node& node : rows_[row].nodes) {
      for (const Flow::Link& link : node.inputs) {
        const Rect from = rectOf(link.row, link.element);
        const Color color = node.is_lost ? theme.bad : theme.ink;
        const double width = cell_.x < 12 ? 0.6 : 1.2;
        // A value that waits for some rounds goes straight down through them.
        const Vec2 bend{from.center().x, tops_[row - 1] + cell_.y};
        if (link.row + 1 < row) drawing_.line({bend.x, from.max.y}, bend, color, width);
        drawing_.line(bend, centerOf(node), color, width);
      }
    }
    for (const Flow::Node& node : rows_[row].nodes) {
      if (node.operation.empty()) continue;
      const bool is_word = node.operation == "max" || node.operation == "min";
      const Vec2 size{is_word ? std::min(cell_.x - 2, 3.2 * radius) : 2 * radius, 2 * radius};
      drawing_.add(Box{Rect::around(centerOf(node), size), theme.paper, node.is_lost ? theme.bad : theme.ink,
                       1.2, radius});
      if (const double text = is_word ? sizeToFit(3, size.x - 3, 13) : 1.6 * radius; text >= kSmallestText)
        drawing_.add(Text{centerOf(node), node.operation, text, theme.ink});
    }
  }

  void addRow(size_t row) {
    const Theme& theme = traced_.theme;
    size_t longest = 1;
    for (size_t each = 0; each < rows_.size(); ++each)
      forEachShown(each, [&](i64, double value) {
        longest = std::max(longest, std::isnan(value) ? 0 : briefValue(value).size());
      });
    const double size = sizeToFit(longest, cell_.x - 4, std::min(0.7 * cell_.y, 18.0));
    forEachShown(row, [&](i64 element, double value) {
      const Flow::Node* node = nodeAt(row, element);
      const Color fill = node == nullptr ? mix(theme.panel, theme.line, 0.4)
                         : node->is_lost ? mix(theme.paper, theme.bad, 0.3)
                                         : tintOf(traced_, {}, 0.8);
      const bool is_result = node != nullptr && !node->is_lost && row + 1 == rows_.size();
      const Rect rect = rectOf(row, element).grown(cell_.x < 12 ? -0.4 : -1);
      drawing_.add(Box{rect, fill, is_result ? theme.ink : Color{}, 2.2, cell_.x < 16 ? 0.0 : 3.0});
      if (size > 0 && !std::isnan(value))
        drawing_.add(Text{rect.center(), briefValue(value), size, node == nullptr ? theme.muted : inkOn(fill),
                          is_result ? Face::MonoBold : Face::Mono});
    });
    const std::string& name = traced_.launch.buffers[rows_[row].buffer].name;
    drawing_.add(Text{{area_.min.x, tops_[row] + cell_.y / 2},
                      fitted(name, 110, Face::MonoBold, 15, measure_),
                      15,
                      theme.ink,
                      Face::MonoBold,
                      Align::Left});
    // The caption stands where no line runs.
    const double width = measure_(rows_[row].caption, Face::Sans, 14);
    const double right =
        std::min(area_.max.x, std::max(rectOf(row, end_column_ - shifts_[row]).min.x,
                                       rectOf(row, rows_[row].nodes.back().element).max.x + width + 30));
    if (gapAbove(row) > 1 && right - width > rectOf(row, rows_[row].nodes.back().element).max.x + 4)
      drawing_.add(
          Text{{right, tops_[row] - 10}, rows_[row].caption, 14, theme.muted, Face::Sans, Align::Right});
  }

  void addIndices(size_t row, double y) {
    const double width = monoWidth(decimal(u64(rows_[row].first) + rows_[row].values.size()).size(), 12) + 4;
    const auto every = i64(std::bit_ceil(u32(std::ceil(width / cell_.x))));
    forEachShown(row, [&](i64 element, double) {
      if (element % every == 0)
        drawing_.add(
            Text{{rectOf(row, element).center().x, y}, std::to_string(element), 12, traced_.theme.muted});
    });
  }

  const Traced& traced_;
  const std::vector<Flow::Row>& rows_;
  Rect area_;
  const MeasureText& measure_;
  std::vector<i64> shifts_;  // from an element to its column
  std::vector<double> tops_;
  i64 first_column_ = 0;
  i64 end_column_ = 0;
  double left_ = 0;
  Vec2 cell_{0};
  Drawing drawing_;
};

}  // namespace

std::optional<Drawing> drawFlowTree(const Traced& traced, const Flow& flow, const Rect& area,
                                    const MeasureText& measure) {
  const auto is_matrix = [&](const Flow::Row& row) { return foldOf(traced, row.buffer) > 0; };
  if (flow.rows.empty() || std::ranges::any_of(flow.rows, is_matrix)) return std::nullopt;
  FlowTree tree(traced, flow, area, measure);
  return tree.fits() ? std::optional(tree.draw()) : std::nullopt;
}

}  // namespace gridscope
