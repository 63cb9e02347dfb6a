// The array as a table, and below it as the line that it is in memory, with an arrow for each run.
#include <fmt/format.h>

#include <set>

#include "app/figure/bodies.hpp"
#include "app/figure/shapes.hpp"
#include "app/launch/launch_code.hpp"
#include "app/launch/numbers.hpp"
#include "app/layout/labels.hpp"

namespace gridscope {
namespace {

// The positions that are drawn, with none where an ellipsis stands for several.
using Shown = std::vector<std::optional<Wide>>;

Shown shownOf(Wide count, size_t most, std::optional<Wide> selected) {
  std::set<Wide> kept{0, count - 1};
  if (selected) kept.insert(*selected);
  for (Wide next = 1;; ++next) {
    Shown shown;
    for (const Wide position : kept) {
      const Wide skipped = shown.empty() ? 0 : position - *shown.back() - 1;
      if (skipped > 0) shown.push_back(skipped == 1 ? std::optional(position - 1) : std::nullopt);
      shown.emplace_back(position);
    }
    if (next >= count || (shown.size() >= most && count > most)) return shown;
    kept.insert(next);
  }
}

// A run is the elements that lie side by side in memory: a row, if the data is row-major.
class UnrolledPainter {
 public:
  UnrolledPainter(const Subject& subject, Vec2 room)
      : subject_(subject),
        scene_(subject.scene),
        launch_(scene_.launch),
        theme_(themeOf(scene_.theme)),
        room_(room) {
    for (int step = 0; step < 3; ++step) {
      const int axis = launch_.order == Order::Row ? step : 2 - step;
      if (launch_.data[axis] > 1) axes_.push_back(axis);
    }
    if (axes_.empty()) axes_ = {0};
    run_length_ = launch_.data[axes_[0]];
    upright_ =
        axes_.size() == 2 && launch_.data.z == 1 && (axes_[0] == 1) == (scene_.x_role == XRole::Column);
    if (scene_.selection && inside(*scene_.selection, launch_.data))
      selected_ = dataIndex(*scene_.selection, launch_.data, launch_.order);
    chooseWhatToShow();
  }

  Body draw() {
    layOut();
    for (size_t run = 0; run < runs_.size(); ++run) {
      for (size_t place = 0; place < places_.size(); ++place) addElement(run, place);
      if (runs_[run]) addRunArrow(run);
    }
    addTableRulers();
    if (selected_) addSelection();
    const std::string formula =
        subject_.blank ? "______________" : indexFormula(launch_.rank(), launch_.order);
    drawing_.add(Text{{room_.x / 2, room_.y - 10}, "index = " + formula, 18, theme_.ink, Face::MonoBold});
    std::vector<std::string> notes{fmt::format("data of size {}, {}", coordinates(scene_, launch_.data),
                                               orderTitle(scene_, launch_.order))};
    if (table_text_ > 0) notes.push_back("above: " + coordinateNames(scene_));
    notes.emplace_back("below: memory, in address order");
    return {std::move(drawing_), std::move(notes)};
  }

 private:
  static constexpr double kLineHeight = 40;
  static constexpr double kLane = 9;

  [[nodiscard]] size_t digits() const { return decimal(volume(launch_.data) - 1).size(); }

  [[nodiscard]] size_t slotsBefore(size_t run) const {
    size_t slots = 0;
    for (size_t i = 0; i < run; ++i) slots += runs_[i] ? places_.size() : 1;
    return slots;
  }

  void chooseWhatToShow() {
    const Wide runs = volume(launch_.data) / run_length_;
    const auto slots = size_t(room_.x / std::min(monoWidth(digits(), 11) + 3, 22.0));
    // Everything if it fits; else the longer side gives way first.
    size_t most_runs = size_t(std::min<Wide>(runs, upright_ ? 12 : 7));
    size_t most_places = size_t(std::min<Wide>(run_length_, upright_ ? 7 : 16));
    const size_t roomy =
        Wide(most_runs) * most_places == volume(launch_.data) && most_runs * most_places <= slots
            ? slots
            : slots * 3 / 4;
    for (;; --(most_places > most_runs ? most_places : most_runs)) {
      runs_ = shownOf(runs, most_runs, selected_ ? std::optional(*selected_ / run_length_) : std::nullopt);
      places_ = shownOf(run_length_, most_places,
                        selected_ ? std::optional(*selected_ % run_length_) : std::nullopt);
      if (slotsBefore(runs_.size()) <= roomy || std::max(most_runs, most_places) <= 3) return;
    }
  }

  void layOut() {
    const auto slots = double(slotsBefore(runs_.size()));
    slot_ = std::min(room_.x / slots, std::max(56.0, monoWidth(digits(), 14) + 8));
    line_text_ = sizeToFit(digits(), slot_ - 2.5, 20);
    // Long numbers stand on end.
    const double height =
        line_text_ >= 10 ? kLineHeight : std::min(monoWidth(digits(), 13) + 12, 0.4 * room_.y);
    line_ = {{(room_.x - slots * slot_) / 2, room_.y - 34 - height},
             {(room_.x + slots * slot_) / 2, room_.y - 34}};

    const Vec2 counts = upright_ ? Vec2(runs_.size(), places_.size()) : Vec2(places_.size(), runs_.size());
    const size_t longest = coordinates(scene_, launch_.data - kOnes).size();
    const double between = upright_ ? 70 : 28 + kLane * double(runs_.size());
    const Vec2 most{std::max(64.0, monoWidth(longest, 14) + 10), 52};
    cell_ = glm::min(most, Vec2(0.72 * room_.x, line_.min.y - between - 24) / counts);
    table_text_ = sizeToFit(longest, cell_.x - 6, std::min(16.0, 0.7 * cell_.y));
    const Vec2 size = cell_ * counts;
    const Vec2 corner{(room_.x - size.x) / 2, line_.min.y - between - size.y};
    table_ = {corner, corner + size};
  }

  [[nodiscard]] Rect inTable(size_t run, size_t place) const {
    const Vec2 corner = table_.min + cell_ * (upright_ ? Vec2(run, place) : Vec2(place, run));
    return {corner, corner + cell_};
  }

  [[nodiscard]] Rect inLine(size_t run, size_t place) const {
    const double x = line_.min.x + double(slotsBefore(run) + place) * slot_;
    return {{x, line_.min.y}, {x + slot_, line_.max.y}};
  }

  [[nodiscard]] Dim3 positionOf(Wide run, Wide place) const {
    return positionOfIndex(launch_, run * run_length_ + place);
  }

  void addEllipsis(const Rect& rect, Vec2 along) {
    for (const double step : {-4.5, 0.0, 4.5})
      drawing_.add(Box{Rect::around(rect.center() + step * along, Vec2(2.4)), theme_.muted, {}, 0, 1.2});
  }

  void addElement(size_t run, size_t place) {
    const Rect cell = inTable(run, place);
    const Rect slot = inLine(run, place);
    const Color fill = mix(theme_.paper, hueColor(u32(run)), theme_.tint);
    if (runs_[run]) {
      drawing_.add(Box{cell.grown(-1.2), fill, {}, 0, 3});
      drawing_.add(Box{slot.grown(-0.7), fill, {}, 0, 2});
    }
    if (!runs_[run] || !places_[place]) {
      addEllipsis(cell, runs_[run].has_value() != upright_ ? Vec2(1, 0) : Vec2(0, 1));
      if (runs_[run] || place == 0) addEllipsis(slot, {1, 0});
      return;
    }
    if (table_text_ > 0)
      drawing_.add(Text{cell.center(), coordinates(scene_, positionOf(*runs_[run], *places_[place])),
                        table_text_, inkOn(fill)});
    if (subject_.blank) return;
    Text index{slot.center(), decimal(*runs_[run] * run_length_ + *places_[place]), line_text_, inkOn(fill)};
    if (line_text_ < 10) {
      index.size = std::min(13.0, (line_.size().y - 8) / monoWidth(digits(), 1));
      index.right = {0, -1};
      index.down = {1, 0};
    }
    drawing_.add(std::move(index));
  }

  // Arrows from rows leave to the left, each in its own lane, so that none crosses another.
  void addRunArrow(size_t run) {
    const Color color = hueColor(u32(run));
    const Vec2 tip{inLine(run, 0).center().x, line_.min.y - 3};
    if (upright_) {
      const Vec2 start{inTable(run, 0).center().x, table_.max.y + 3};
      addArrow(drawing_, {start, start + Vec2(0, 8), tip - Vec2(0, 16), tip}, color);
      return;
    }
    const Vec2 start{table_.min.x - 3, inTable(run, 0).center().y};
    const double outward = kLane * double(runs_.size() - run);
    const Vec2 turn{table_.min.x - 4 - outward, table_.max.y + 2 + outward};
    if (tip.x <= turn.x) {
      addArrow(drawing_, {start, {tip.x, start.y}, tip}, color);
    } else {
      addArrow(drawing_, {start, {turn.x, start.y}, turn, {tip.x, turn.y}, tip}, color);
    }
  }

  // Above the columns, and to the right of the rows, where no arrow is.
  void addTableRulers() {
    const auto addName = [&](const Rect& cell, bool above, Dim3 position, std::span<const int> axes) {
      std::vector<TextRun> name;
      for (const int axis : axes)
        name.push_back({fmt::format("{}{}={}", name.empty() ? "" : " ", "xyz"[axis], position[axis]),
                        theme_.axis[size_t(axis)]});
      const double width = above ? cell_.x - 3 : room_.x - table_.max.x - 8;
      const double size = std::min(14.0, width / monoWidth(std::max<size_t>(lengthOf(name), 1), 1));
      const Vec2 at =
          above ? Vec2(cell.center().x, table_.min.y - 11) : Vec2(table_.max.x + 8, cell.center().y);
      drawing_.runs(at, name, size, above ? Align::Center : Align::Left);
    };
    for (size_t run = 0; run < runs_.size(); ++run) {
      if (runs_[run])
        addName(inTable(run, 0), upright_, positionOf(*runs_[run], 0), std::span(axes_).subspan(1));
    }
    for (size_t place = 0; place < places_.size(); ++place) {
      if (places_[place])
        addName(inTable(0, place), !upright_, positionOf(0, *places_[place]), std::span(axes_).first(1));
    }
  }

  void addSelection() {
    const auto run =
        size_t(std::ranges::find(runs_, std::optional(*selected_ / run_length_)) - runs_.begin());
    const auto place =
        size_t(std::ranges::find(places_, std::optional(*selected_ % run_length_)) - places_.begin());
    drawing_.add(Box{inTable(run, place), {}, theme_.ink, 2.5, 4});
    // Where it lands is what a blank figure asks.
    if (!subject_.blank) drawing_.add(Box{inLine(run, place).grown(0.5), {}, theme_.ink, 2, 3});
  }

  const Subject& subject_;
  const Scene& scene_;
  const Launch& launch_;
  const Theme& theme_;
  Vec2 room_;
  std::vector<int> axes_;  // those that the data uses, the fastest first
  Wide run_length_ = 1;
  bool upright_ = false;  // runs are the table's columns
  std::optional<Wide> selected_;
  Shown runs_;
  Shown places_;
  Rect table_;
  Rect line_;
  Vec2 cell_{0};
  double slot_ = 0;
  double table_text_ = 0;
  double line_text_ = 0;
  Drawing drawing_;
};

}  // namespace

Body drawUnrolled(const Subject& subject, Vec2 room) {
  if (volume(subject.scene.launch.data) > 0) return UnrolledPainter(subject, room).draw();
  Body body;
  body.drawing.add(
      Text{Vec2(0), "The data has no elements.", 22, themeOf(subject.scene.theme).ink, Face::Sans});
  return body;
}

}  // namespace gridscope
