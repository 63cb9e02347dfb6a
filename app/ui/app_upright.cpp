// The editor on a phone, or a tablet held upright: the stage on top, and the panels under it.
#include "app/launch/problems.hpp"
#include "app/ui/app.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/panels/panels.hpp"

namespace gridscope {
namespace {

constexpr double kTwoPanelsWide = 620;
constexpr double kUprightMargin = 12;

}  // namespace

void App::underTheStage(Rect area) {
  const Scene& scene = session_.scene();
  const bool codes = scene.tab == Tab::Code;
  const bool has_details = !codes || session_.editing_deck;
  const auto sliders = [&](const Rect& rect) {
    const Panel panel("Launch", rect, Panel::Kind::Scrolling, {kUprightMargin, 0});
    if (!scene.isFlat() && scene.tab != Tab::Occupancy)
      solidControls(ui_, session_.scene(), nextRow(22 + sliderHeight()));
    (scene.runsCode() ? inputsPanel : launchPanel)(ui_, session_);
  };
  const auto details = [&](const Rect& rect) {
    const Panel panel("Details", rect, Panel::Kind::Scrolling, {kUprightMargin, 4});
    rightPanel();
  };
  if (!has_details) return sliders(area);
  if (area.size().x >= kTwoPanelsWide) {
    sliders(takeLeft(area, area.size().x / 2, 0));
    return details(area);
  }
  const bool of_threads = scene.tab == Tab::Launch && findProblems(scene.launch).empty();
  if (drawer_ == Drawer::Memory && !of_threads) drawer_ = Drawer::Sliders;
  const Rect strip{area.min, {area.max.x, area.min.y + controlHeight() + (of_threads ? 34 : 10)}};
  area.min.y = strip.max.y;
  {
    const Panel panel("Drawers", strip, Panel::Kind::Fixed, {kUprightMargin, 0});
    if (of_threads) threadInALine(ui_, session_, nextRow(24, 4));
    Rect row = nextRow(controlHeight(), of_threads ? 2 : 6);
    const double width = (row.size().x + 6) / (of_threads ? 3 : 2) - 6;
    const auto choice = [&](const char* name, Drawer drawer) {
      if (button(ui_, takeLeft(row, width), name, onIf(drawer_ == drawer), std::string(name) + " drawer"))
        drawer_ = drawer;
    };
    choice("Sliders", Drawer::Sliders);
    choice(session_.editing_deck ? "Deck" : of_threads ? "Thread" : "Details", Drawer::Details);
    if (of_threads) choice("Memory", Drawer::Memory);
  }
  if (drawer_ == Drawer::Sliders) return sliders(area);
  if (drawer_ == Drawer::Details) return details(area);
  const Panel panel("Memory drawer", area, Panel::Kind::Fixed, {0, 0});
  ui_.draw(Box{area, ui_.theme().paper});
  memoryPane(ui_, session_, {area.min + Vec2(8, 0), glm::max(area.max - 8.0, area.min + 72.0)},
             std::exchange(session_.requests.selection_moved, false));
}

void App::uprightEditor(Backdrop& backdrop) {
  constexpr double kHintsHeight = 30;
  const Vec2 screen = screenRect().max;
  const Rect top{{0, 0}, {screen.x, (more_buttons_ ? 3 : 1) * (controlHeight() + 5) + 5}};
  const Rect hints{{0, screen.y - kHintsHeight}, screen};
  const Tab tab = session_.scene().tab;
  const double share = tab == Tab::Code                                           ? 0.74
                       : tab != Tab::Launch                                       ? 0.64
                       : screen.x >= kTwoPanelsWide || !session_.scene().isFlat() ? 0.6
                                                                                  : 0.52;
  const double split = std::round(glm::mix(top.max.y, hints.min.y, share));
  backdrop.stage = {{0, top.max.y + 1}, {screen.x, split}};
  frameStage(ui_, backdrop.stage);
  {
    const Panel panel("Top bar", top, Panel::Kind::Fixed, {8, 0});
    uprightTopBar(ui_, session_, more_buttons_);
  }
  stageWithNotice(backdrop.stage);
  underTheStage({{0, split + 1}, {screen.x, hints.min.y}});
  const Panel panel("Status", hints, Panel::Kind::Fixed, {0, 0});
  touchHints(ui_, session_, hints);
}

}  // namespace gridscope
