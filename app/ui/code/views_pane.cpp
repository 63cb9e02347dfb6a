#include "app/ui/code/views_pane.hpp"

#include <fmt/format.h>

#include "app/launch/problems.hpp"
#include "app/layout/code/arrangement.hpp"
#include "app/layout/code/lanes_drawing.hpp"
#include "app/layout/code/threads_drawing.hpp"
#include "app/layout/code/verdict_drawing.hpp"
#include "app/ui/code/picks.hpp"
#include "app/ui/code/report_panes.hpp"
#include "app/ui/kit/containers.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/stage/stage.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

// Returns the width that they take from the heading.
double lanesControls(Painter& ui, Session& session, const Traced& traced, const Rect& area) {
  Rect row{area.min + Vec2(0, 3), {area.max.x, area.min.y + 29}};
  CodeView& view = session.scene().code.view;
  if (!session.presents() && button(ui, takeRight(row, 28), "×", Look::Plain, "Close the lanes"))
    pickSite(session.scene(), std::nullopt);
  const auto requests = u32(traced.run.requestsAt(traced.access).size());
  if (requests > 1) {
    const u32 shown = std::min(view.request, requests - 1);
    const std::string text = fmt::format("visit {}", shown + 1);
    if (button(ui, takeRight(row, 26, 0), "›", enabledIf(shown + 1 < requests), "Next visit"))
      view.request = shown + 1;
    label(ui, takeRight(row, 58, 0), text, ui.theme().muted, Face::Sans, 14, Align::Center);
    if (button(ui, takeRight(row, 26), "‹", enabledIf(shown > 0), "Previous visit")) view.request = shown - 1;
  }
  return area.max.x - row.max.x;
}

void lanesPane(Painter& ui, Session& session, const Traced& traced, const Rect& area) {
  const double reserved = lanesControls(ui, session, traced, area);
  const Contact touch = sense(ui, "Traced lanes", {area.min + Vec2(0, kHeadingHeight), area.max});
  if (const auto lane = touch.hovered ? pickTracedLane(traced, area, pointer()) : std::nullopt) {
    session.hovered_next = lane;
    if (touch.clicked) session.select(lane);
  }
  ui.draw(drawLanes(traced, area, ui.measurer(), reserved));
}

}  // namespace

void whyNotRun(Painter& ui, Session& session, const Rect& area) {
  const std::shared_ptr<const CodeRun> run = session.runner.latest();
  if (runStatus(ui, session, {area.min, {area.max.x, area.min.y + 32}}) || !run) return;
  label(ui, {area.min, {area.max.x, area.min.y + 32}}, whyNoThreads(*run), ui.theme().muted);
  ui.draw(drawVerdict(*run, {area.min + Vec2(0, 40), area.max}, ui.textSize(), ui.theme(), ui.measurer()));
}

void ViewsPane::threads(Painter& ui, Session& session, const Traced& traced, Rect area) {
  Scene& scene = session.scene();
  if (!scene.isFlat() && !session.presents() && !isCompact() && area.size().y > 300) {
    area.max.y -= 50;
    solidControls(ui, scene, {{area.min.x, area.max.y + 4}, area.max + Vec2(0, 50)});
  }
  const Rect fit{{area.max.x - 48, area.min.y + 3}, {area.max.x, area.min.y + 29}};
  if (scene.camera() && button(ui, fit, "Fit")) scene.camera().reset();

  Scene shown = traced.scene;
  if (motion_.follow(shown, ImGui::GetTime(), std::exchange(steered_, false))) session.wakeIn(0);
  Picture picture = Picture::inLevels(shown, area, ui.measurer());
  picture.small_print = !session.presents();
  picture.level = session.level;
  const std::optional<Dim3> selected = scene.selection;
  steered_ = navigate(ui, session, picture);
  if (scene.selection != selected) {
    CodeView& picks = scene.code.view;
    picks.element.reset();
    if (picks.pane == CodePane::Verdict || picks.pane == CodePane::Element) picks.pane = CodePane::Thread;
  }
  const bool caught_up = traced.launch.grid == scene.launch.grid && traced.launch.block == scene.launch.block;
  if (caught_up && std::exchange(session.requests.go_to_selection, false)) {
    const bool follows_element = session.requests.read_in_memory;
    goToSelection(ui, session, picture);
    session.requests.read_in_memory = follows_element;
  }
  ui.draw(cells_.get({shown, session.runner.drawn(), area}, [&] { return drawThreadCells(picture); }));
  ui.draw(annotateThreads(traced, picture, ui.measurer(), session.hovered));
}

void ViewsPane::warps(Painter& ui, Session& session, const Traced& traced, const Rect& area) {
  const double split = area.size().y < 480 ? area.min.y : std::round(area.center().y);
  if (split > area.min.y) threads(ui, session, traced, {area.min, {area.max.x, split - 8}});
  warpsPane(ui, session, traced.scene, {{area.min.x, split}, area.max});
}

void ViewsPane::wholeLaunch(Painter& ui, Session& session, const Traced& traced, const Rect& area,
                            const Rect& inner) {
  const double gap = session.presents() ? 2 : 8;
  const Arrangement parts = arrangeViews(traced, inner, gap);
  for (const std::optional<Rect>& part : {parts.lanes, parts.buffers}) {
    if (!part || part->min.y == inner.min.y) continue;
    const double y = std::round(part->min.y - gap / 2);
    ui.draw(Box{{{area.min.x, y}, {area.max.x, y + 1}}, ui.theme().line});
  }
  if (parts.threads) threads(ui, session, traced, *parts.threads);
  if (parts.lanes) lanesPane(ui, session, traced, *parts.lanes);
  if (parts.buffers) buffers_.draw(ui, session, traced, *parts.buffers);
}

void ViewsPane::draw(Painter& ui, Session& session, const Rect& area, std::optional<Rect> lower) {
  const std::shared_ptr<const CodeRun> run = session.runner.drawn();
  if (!findProblems(session.launch()).empty()) {
    const Panel panel("Refused", area, Panel::Kind::Scrolling,
                      {session.presents() ? 8 : 24, session.presents() ? 0 : 12});
    illegalLaunchView(ui, session);
    return;
  }
  std::optional<Panel> panel;
  if (!lower) panel.emplace("Views", area, Panel::Kind::Fixed, Vec2(0));
  const Vec2 margin = session.presents() ? Vec2(8, 0) : Vec2(16, 6);
  Rect inner{area.min + margin, glm::max(area.max - margin, area.min + margin + Vec2(200, 160))};
  if (!run || !run->hasThreads()) {
    if (session.scene().tab != Tab::Code) return whyNotRun(ui, session, inner);
    label(ui, inner, run ? whyNoThreads(*run) : "", ui.theme().muted, Face::Sans, 0, Align::Center);
    return;
  }
  const Scene before = session.scene();
  const Traced traced(shownScene(session), *run);
  if (before.tab == Tab::Warps) {
    warps(ui, session, traced, inner);
  } else if (before.tab == Tab::Printf) {
    threads(ui, session, traced, inner);
  } else if (before.tab == Tab::Launch) {
    wholeLaunch(ui, session, traced, area, inner);
  } else {
    Rect both{{lower.value_or(inner).min.x, inner.min.y}, inner.max};
    time_.timeline(ui, session, traced, both);
    inner.max.y = both.max.y;
    if (!time_.picture(ui, session, traced, inner, lower)) wholeLaunch(ui, session, traced, area, inner);
  }
  if (session.scene() != before) session.wakeIn(0);
  if (run == session.runner.latest() && session.runner.whyHalted().empty()) return;
  ui.draw(Box{area, ui.theme().paper.withAlpha(0.6)});
  const Rect tag = Rect::around({area.center().x, area.min.y + 20}, {250, 28});
  ui.draw(Box{tag, ui.theme().panel, ui.theme().hatch, 1, 6});
  label(ui, tag, "From the last run that finished", ui.theme().ink, Face::Sans, 15, Align::Center);
}

}  // namespace gridscope
