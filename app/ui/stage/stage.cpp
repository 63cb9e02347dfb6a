#include "app/ui/stage/stage.hpp"

#include "app/launch/problems.hpp"
#include "app/layout/occupancy_drawing.hpp"
#include "app/layout/warps/warp_drawing.hpp"
#include "app/layout/waves_drawing.hpp"
#include "app/ui/kit/to_imgui.hpp"

namespace gridscope {
namespace {

constexpr double kDragThreshold = 4;

void occupancyPane(Painter& ui, Session& session, const Rect& area) {
  bool& shows_waves = session.scene().shows_waves;
  Rect row{area.min + Vec2(0, 3), {area.max.x, area.min.y + 29}};
  for (const bool waves : {true, false}) {
    const char* name = waves ? "Waves" : "One SM";
    if (button(ui, takeRight(row, buttonWidth(ui, name), 4), name, onIf(shows_waves == waves),
               waves ? "Waves" : "One SM"))
      shows_waves = waves;
  }
  const double reserved = area.max.x - row.max.x;
  if (shows_waves) return ui.draw(drawWaves(shownScene(session), area, ui.measurer(), reserved));
  const Contact touch = sense(ui, "Occupancy plot", area);
  const auto pointed = touch.hovered ? pickBlockSize(area, pointer()) : std::nullopt;
  if (pointed && touch.held) {
    session.scene().launch.block = blockOfSize(session.scene().launch, *pointed);
    applySizing(session.scene());
  }
  if (hasLegalShape(session.scene().launch))
    ui.draw(drawOccupancy(shownScene(session), area, pointed, reserved));
}

double lowerHeight(const Scene& scene, double total) {
  const bool cramped = total < 480;
  switch (scene.tab) {
    case Tab::Warps: return cramped ? total : std::round(0.5 * total);
    case Tab::Printf: return std::round(0.42 * total);
    default: break;
  }
  if (!scene.show_memory || (isUpright() && total < 560)) return 0;  // a phone has it under the stage
  return cramped ? 114 : total < 700 || !scene.isFlat() ? 130 : 190;
}

}  // namespace

Scene shownScene(Session& session) {
  Scene scene = session.scene();
  if (scene.tab == Tab::Warps) {
    scene.outline_warps = true;
    scene.scope = Scope::Warp;
  }
  if (session.show && session.show->hidesAnswer()) hideAnswers(scene);
  return scene;
}

void warpsPane(Painter& ui, Session& session, const Scene& shown, const Rect& area) {
  const Contact touch = sense(ui, "Lanes", area);
  if (const auto lane = touch.hovered ? pickLane(shown, area, pointer()) : std::nullopt) {
    session.hovered_next = lane;
    if (touch.clicked) session.select(lane);
  }
  ui.draw(drawWarps(shown, area, session.hovered));
}

bool isDragging(const Contact& touch) {
  return touch.held && ImGui::IsMousePosValid() && std::ranges::any_of(std::array{0, 1, 2}, [](int button) {
           return ImGui::IsMouseDragging(button, kDragThreshold);
         });
}

bool wasTapped(const Contact& touch) {
  return touch.clicked && ImGui::IsMouseReleased(0) &&
         ImGui::GetIO().MouseDragMaxDistanceSqr[0] < kDragThreshold * kDragThreshold;
}

void Stage::draw(Painter& ui, Session& session, Rect area) {
  const Scene& scene = session.scene();
  if (scene.runsCode()) return code_.draw(ui, session, area);
  const bool drawable =
      scene.tab == Tab::Occupancy ? hasLegalShape(scene.launch) : findProblems(scene.launch).empty();
  if (!drawable) {
    const Panel panel("Refused", area, Panel::Kind::Scrolling,
                      session.show || isUpright() ? Vec2(12, 0) : Vec2(40, 24));
    illegalLaunchView(ui, session);
    return;
  }
  if (!findProblems(scene.launch).empty() && !shownScene(session).hides_answers) {
    const double cures = cureByRegisters(scene.launch) ? 2 : 1;
    const double top = std::max(area.max.y - 8 - cures * (controlHeight() + 14), area.center().y);
    const Panel panel("Cures", {{area.min.x, top}, area.max}, Panel::Kind::Scrolling,
                      {session.show ? 8 : 18, 0});
    area.max.y = top;
    offerCures(ui, session.scene());
  }
  const Panel panel("Stage", area, Panel::Kind::Fixed, {0, 0});
  const Vec2 margin = session.show || isUpright() ? Vec2(8, 0) : Vec2(18, 8);
  const auto within = [&](double top, double bottom) {
    const Vec2 corner = Vec2(area.min.x, top) + margin;
    return Rect{corner, glm::max(Vec2(area.max.x, bottom) - margin, corner + 64.0)};
  };
  if (scene.tab == Tab::Occupancy) {
    occupancyPane(ui, session, within(area.min.y, area.max.y));
    return;
  }
  const double split = area.max.y - lowerHeight(scene, area.size().y);
  if (split > area.min.y) lattice_.draw(ui, session, within(area.min.y, split));
  if (split >= area.max.y || !findProblems(scene.launch).empty()) return;
  if (split > area.min.y) ui.draw(Box{{{area.min.x, split}, {area.max.x, split + 1}}, ui.theme().line});
  lowerPane(ui, session, within(std::max(split - 2, area.min.y), area.max.y));
}

void Stage::lowerPane(Painter& ui, Session& session, const Rect& area) {
  // Another order puts the selected thread's element somewhere else.
  const Order order = session.scene().launch.order;
  const bool reordered = std::exchange(last_order_, order).value_or(order) != order;
  const bool follow = std::exchange(session.requests.selection_moved, false) || reordered;
  switch (session.scene().tab) {
    case Tab::Warps: warpsPane(ui, session, shownScene(session), area); break;
    case Tab::Printf: printfPane(ui, session, area, first_printf_row_, follow); break;
    default: memoryPane(ui, session, area, follow); break;
  }
}

}  // namespace gridscope
