#include "app/layout/code/time_view.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/code/buffer_view.hpp"
#include "app/layout/text_wrap.hpp"

namespace gridscope {
namespace {

constexpr double kRaceLine = 19;

bool isStray(const Timeline::Touched& touch, const LaunchReport& launch) {
  return touch.element < 0 || std::cmp_greater_equal(touch.element, launch.buffers[touch.buffer].elements);
}

struct CellState {
  bool was_touched = false;
  bool is_touched = false;
  bool will_be_written = false;
  bool is_followed = false;  // by the selected thread, now
  bool is_written = false;
  double value = NAN;
};

}  // namespace

TimeView::TimeView(const Traced& traced, const Rect& area, MeasureText measure)
    : traced_(traced),
      timeline_(*traced.detail.timeline),
      area_(area),
      measure_(std::move(measure)),
      time_(within(timeline_, *traced.scene.code.view.time)),
      steps_(stepsAt(timeline_, time_)),
      race_(traced.scene.hides_answers ? std::nullopt : raceIn(traced.detail, time_.phase)),
      race_lines_(raceLines(area.size().x)),
      legend_(legend(area.size().x)),
      sheet_(traced, uses(),
             {area.min + Vec2(0, kHeadingHeight + kRaceLine * double(race_lines_.size())),
              area.max - Vec2(0, legend_.height() + 4)}) {}

std::vector<std::string> TimeView::raceLines(double width) const {
  if (!race_) return {};
  const auto doing = [&](const Timeline::Touched& touch, const std::string& element) {
    return fmt::format(
        "thread {} {} {} on line {}", coordinates(traced_.scene, unflatten(touch.lane, traced_.launch.block)),
        touch.use == Use::Load ? "reads" : "writes", element, timeline_.steps[touch.step].where.line);
  };
  const std::string element =
      fmt::format("{}[{}]", traced_.launch.buffers[race_->first.buffer].name, race_->first.element);
  return wrapText(fmt::format("A race: {}, and {}, with no barrier between them.",
                              doing(race_->first, element), doing(race_->second, "it")),
                  width, Face::Sans, 15, measure_);
}

Legend TimeView::legend(double width) const {
  const bool is_narrow = width < 420;
  const char* now = is_narrow ? "now" : time_.statement ? "touched now" : "touched in this phase";
  std::vector<Legend::Entry> entries{{{tintOf(traced_, {}, 1)}, now},
                                     {{tintOf(traced_, {}, 0.35)}, is_narrow ? "earlier" : "touched earlier"},
                                     {{tintOf(traced_, {.is_result = true}, 0.35)}, "will be written"}};
  if (race_) entries.push_back(legendEntry(styleOf(Mark::Contested, traced_.theme), "raced for"));
  return {traced_.theme, std::move(entries), width, measure_};
}

std::vector<ArrayUse> TimeView::uses() const {
  const std::vector<BufferReport>& buffers = traced_.launch.buffers;
  const StepRange phase = timeline_.stepsOf(time_.phase);
  std::vector<ArrayUse> all(buffers.size());
  for (size_t i = 0; i < all.size(); ++i) all[i] = {i, i64(foldOf(traced_, i))};
  // An array that this phase leaves alone stays where the last one had it, or else the first to come.
  std::vector<std::optional<StepRange>> nearest(buffers.size());
  std::optional<size_t> last_input;
  for (u32 step = 0; step < timeline_.steps.size(); ++step) {
    for (const Timeline::Access& access : timeline_.accessesIn({step, step + 1})) {
      std::optional<StepRange>& range = nearest[access.buffer];
      if (!range || (step < phase.end && step >= range->end))
        range = timeline_.stepsOf(timeline_.phaseOf(step));
      const bool is_shared = buffers[access.buffer].space == Space::Shared;
      if (access.use == Use::Load && !is_shared) last_input = access.buffer;
      if (access.use != Use::Load && !is_shared) all[access.buffer].is_result = true;
      if (access.use == Use::Store && is_shared && !all[access.buffer].filled_from)
        all[access.buffer].filled_from = last_input;
    }
  }
  timeline_.forEachTouch(timeline_.whole(), [&](const Timeline::Touched& touch) {
    if (isStray(touch, traced_.launch)) return;
    ArrayUse& use = all[touch.buffer];
    use.all.include(touch.element, use.width);
    if (touch.step < nearest[touch.buffer]->first || touch.step >= nearest[touch.buffer]->end) return;
    use.now.include(touch.element, use.width);
    if (touch.lane == traced_.focusedLane() && (!use.center || touch.step <= steps_.first))
      use.center = touch.element;
  });
  std::erase_if(all, [](const ArrayUse& use) { return use.all.isEmpty(); });
  return all;
}

Drawing TimeView::draw() const {
  const std::vector<ArraySheet::Window>& windows = sheet_.windows();
  std::vector<std::vector<CellState>> states(traced_.launch.buffers.size());
  std::vector<const ArraySheet::Window*> window_of(states.size());
  for (const ArraySheet::Window& window : windows) {
    window_of[window.use.buffer] = &window;
    states[window.use.buffer].resize(size_t(window.cells.x) * size_t(window.cells.y));
  }
  std::vector<bool> is_read(states.size());
  u64 strays = 0;
  timeline_.forEachTouch(timeline_.whole(), [&](const Timeline::Touched& touch) {
    const bool is_now = touch.step >= steps_.first && touch.step < steps_.end;
    if (touch.use != Use::Store) is_read[touch.buffer] = true;
    strays += u64(is_now && isStray(touch, traced_.launch));
    const auto place =
        window_of[touch.buffer] != nullptr ? window_of[touch.buffer]->placeOf(touch.element) : std::nullopt;
    if (!place) return;
    CellState& cell = states[touch.buffer][*place];
    const bool is_later = touch.step >= steps_.end;
    // A later read tells what is there, unless it is written first.
    if (!is_later || (touch.use == Use::Load && !cell.will_be_written && std::isnan(cell.value)))
      cell.value = touch.value;
    cell.will_be_written |= is_later && touch.use != Use::Load;
    cell.is_written |= !is_later && touch.use != Use::Load;
    cell.was_touched |= touch.step < steps_.first;
    cell.is_touched |= is_now;
    cell.is_followed |= is_now && traced_.isInScope(touch.lane);
  });

  const Theme& theme = traced_.theme;
  const bool hidden = traced_.scene.hides_answers;
  Drawing drawing;
  const auto look = [&](size_t index, size_t place, i64 element) {
    const ArrayUse& use = windows[index].use;
    const CellState& cell = states[use.buffer][place];
    const std::vector<double>& found = timeline_.first_values[use.buffer];
    const double value =
        std::isnan(cell.value) && !cell.is_written && is_read[use.buffer] && u64(element) < found.size()
            ? found[size_t(element)]
            : cell.value;
    CellLook shown{{mix(theme.panel, theme.line, 0.4)},
                   std::isnan(value) ? "" : briefValue(value),
                   !cell.is_touched,
                   cell.is_followed && traced_.followsSelection() && !hidden};
    if (cell.is_touched && !hidden)
      shown.paint.fill = tintOf(traced_, use, 1);
    else if (cell.was_touched || (cell.will_be_written && use.is_result))
      shown.paint.fill = tintOf(traced_, use, 0.35);
    if (race_ && race_->first.buffer == use.buffer && race_->first.element == element)
      shown = {styleOf(Mark::Contested, theme), shown.label, false, true};
    return shown;
  };
  sheet_.draw(drawing, look, measure_);
  const StepRange phase = timeline_.stepsOf(time_.phase);
  addHeading(drawing, theme, {area_.min, {area_.max.x, area_.min.y + kHeadingHeight}},
             fmt::format("Phase {} of {}{}", grouped(time_.phase + 1), grouped(timeline_.phases.size()),
                         timeline_.is_cut ? " or more" : ""),
             {time_.statement ? fmt::format("statement {} of {}", grouped(*time_.statement + 1),
                                            grouped(phase.end - phase.first))
                              : "",
              "block " + coordinates(traced_.scene, unflatten(timeline_.block, traced_.launch.grid)),
              strays > 0 && !hidden ? grouped(strays) + " out of bounds" : "",
              timeline_.is_cut ? "the rest is too long to record" : "",
              windows.empty() ? "it touches no array"
              : hidden        ? ""
                              : "numbers: values now"});
  for (size_t i = 0; i < race_lines_.size(); ++i)
    drawing.add(Text{area_.min + Vec2(0, kHeadingHeight + kRaceLine * (double(i) + 0.3)), race_lines_[i], 15,
                     theme.bad, Face::Sans, Align::Left});
  legend_.draw(drawing, {area_.min.x, area_.max.y - legend_.height()});
  return drawing;
}

}  // namespace gridscope
