#include "app/ui/kit/sliders.hpp"

#include <bit>
#include <cmath>

#include "app/launch/numbers.hpp"
#include "app/ui/kit/to_imgui.hpp"

namespace gridscope {
namespace {

double knobSize() { return usesFingers() ? 27 : 17; }

// Half the track goes to the values up to the knee, and the rest grows ever faster.
class Scale {
 public:
  explicit Scale(NumberRange range) : range_(range), octaves_(std::log2(double(range.most) / kKnee)) {}

  [[nodiscard]] double fractionOf(u64 value) const {
    const auto clamped = double(std::clamp(value, range_.least, range_.most));
    if (clamped <= kKnee)
      return kSmallShare *
             std::pow((clamped - double(range_.least)) / (kKnee - double(range_.least)), kSmallBend);
    return kSmallShare + (1 - kSmallShare) * std::pow(std::log2(clamped / kKnee) / octaves_, 1 / bend());
  }

  [[nodiscard]] u64 valueAt(double fraction) const {
    if (fraction >= 1) return range_.most;
    if (fraction <= kSmallShare)
      return range_.least + u64(std::lround(std::pow(fraction / kSmallShare, 1 / kSmallBend) *
                                            (kKnee - double(range_.least))));
    const double value =
        kKnee * std::exp2(octaves_ * std::pow((fraction - kSmallShare) / (1 - kSmallShare), bend()));
    // Round numbers, such as 96, 128 and 160, are the ones that people want.
    const auto unit = double(value < 32 ? 1 : std::bit_floor(u64(value)) / (value < 2048 ? 4 : 2));
    return std::min(u64(std::round(value / unit) * unit), range_.most);
  }

 private:
  static constexpr double kKnee = 16;
  static constexpr double kSmallShare = 0.52;
  static constexpr double kSmallBend = 0.72;

  [[nodiscard]] double bend() const { return 1 + octaves_ / 30; }

  NumberRange range_;
  double octaves_;
};

struct Track {
  Rect rect;

  [[nodiscard]] Vec2 at(double fraction) const {
    return {rect.min.x + knobSize() / 2 + fraction * (rect.size().x - knobSize()), rect.center().y};
  }
  [[nodiscard]] double pointedFraction() const {
    return std::clamp((pointer().x - at(0).x) / std::max(1.0, rect.size().x - knobSize()), 0.0, 1.0);
  }
  void drawBar(Painter& ui, double from, double to, Color color) const {
    ui.draw(Box{Rect{at(0), at(1)}.grown(2.5), ui.theme().line, {}, 0, 2.5});
    ui.draw(Box{Rect{at(from), at(to)}.grown(2.5), color, {}, 0, 2.5});
  }
  void drawKnob(Painter& ui, double fraction, Color color, bool lit) const {
    const Color fill = lit ? mix(ui.theme().paper, color, 0.35) : ui.theme().paper;
    ui.draw(Box{Rect::around(at(fraction), Vec2(knobSize() - 1)), fill, color, 2, knobSize() / 2});
  }
};

// Grabbing the knob must not nudge a value that was typed.
bool isSliding(const Contact& touch, Vec2 knob) {
  const bool grabbed = std::abs(ImGui::GetIO().MouseClickedPos[0].x - knob.x) <= knobSize() / 2;
  return touch.held && ImGui::IsMousePosValid() && (!grabbed || ImGui::IsMouseDragPastThreshold(0, 2));
}

int arrowSteps() {
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1 : 0; };
  return pressed(ImGuiKey_RightArrow) + pressed(ImGuiKey_UpArrow) - pressed(ImGuiKey_LeftArrow) -
         pressed(ImGuiKey_DownArrow);
}

}  // namespace

bool numberSlider(Painter& ui, NumberEditing& editing, const std::string& name, Rect row, u64& value,
                  const SliderOptions& options) {
  const u64 before = value;
  const Scale scale({options.slid.least, std::max<u64>(options.slid.most, 64)});
  // A long number widens its field, but not during a drag, when the track must hold still.
  float& width = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID((name + " width").c_str()));
  if (width == 0 || !ImGui::IsMouseDown(0)) {
    const double needed = monoWidth(decimal(value).size(), 14) + 13;
    width =
        float(std::min(std::max(std::clamp(0.32 * row.size().x, 50.0, 84.0), needed), 0.6 * row.size().x));
  }
  const Rect field = takeRight(row, width, 8);
  const Track track{row};
  const Contact touch = sense(ui, name + " slider", row);
  if (isSliding(touch, track.at(scale.fractionOf(value)))) value = scale.valueAt(track.pointedFraction());
  if (touch.held) editing.slider = name;
  if (!touch.held && editing.slider == name && ImGui::IsMouseClicked(0)) editing.slider.clear();

  int steps = wheelSteps();
  const bool listens =
      editing.arrows_step && !ImGui::GetIO().WantTextInput && !Popup::anyIsOpen() &&
      (editing.slider == name || (editing.slider.empty() && touch.hovered && editing.pointer_counts));
  if (listens) steps += arrowSteps();
  editing.arrows_taken |= listens;
  stepNumber(value, {options.slid.least, options.typed.most}, steps);
  numberField(ui, editing, name, field, value, options.typed);

  const Color color = options.wrong ? ui.theme().bad : options.color;
  if (options.wrong) ui.draw(Box{field, {}, color, 2, 5});
  track.drawBar(ui, 0, scale.fractionOf(value), color);
  track.drawKnob(ui, scale.fractionOf(value), color, touch.hovered || touch.held || listens);
  return value != before;
}

bool fractionSlider(Painter& ui, std::string_view name, const Rect& rect, double& fraction, Color color) {
  const double before = fraction;
  const Track track{rect};
  const Contact touch = sense(ui, name, rect);
  if (isSliding(touch, track.at(fraction))) fraction = track.pointedFraction();
  fraction = std::clamp(fraction + 0.05 * wheelSteps(), 0.0, 1.0);
  track.drawBar(ui, 0, fraction, color);
  track.drawKnob(ui, fraction, color, touch.hovered || touch.held);
  return fraction != before;
}

bool rangeSlider(Painter& ui, const std::string& name, const Rect& rect, u64& first, u64& last, u64 most,
                 Color color) {
  const NumberRange before{first, last};
  const Track track{rect};
  // The knobs stand at the two ends of what is kept, so they never hide each other for long.
  const auto fractionOf = [&](u64 edge) { return double(edge) / double(most + 1); };
  const Contact touch = sense(ui, name, rect);
  bool& moves_first = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetItemID());
  if (touch.hovered && (!touch.held || ImGui::IsItemActivated())) {
    moves_first = track.pointedFraction() < (fractionOf(first) + fractionOf(last + 1)) / 2;
  }
  if (touch.held && ImGui::IsMousePosValid()) {
    const auto edge = u64(std::round(track.pointedFraction() * double(most + 1)));
    if (moves_first) first = std::min(edge, last);
    if (!moves_first) last = std::max(edge, first + 1) - 1;
  }
  const int steps = wheelSteps();
  stepNumber(moves_first ? first : last, moves_first ? NumberRange{0, last} : NumberRange{first, most},
             steps);
  track.drawBar(ui, fractionOf(first), fractionOf(last + 1), color);
  track.drawKnob(ui, fractionOf(first), color, (touch.hovered || touch.held) && moves_first);
  track.drawKnob(ui, fractionOf(last + 1), color, (touch.hovered || touch.held) && !moves_first);
  return first != before.least || last != before.most;
}

}  // namespace gridscope
