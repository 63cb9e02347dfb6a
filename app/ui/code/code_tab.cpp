#include "app/ui/code/code_tab.hpp"

#include <fmt/format.h>

#include "app/layout/code/arrangement.hpp"
#include "app/ui/kit/containers.hpp"
#include "app/ui/kit/to_imgui.hpp"

namespace gridscope {
namespace {

constexpr double kColumnMargin = 14;
constexpr double kHeadingRow = 40;
constexpr double kBannerHeight = 40;
constexpr double kTabsHeight = 30;

void divider(Painter& ui, const char* name, const Rect& grip, int axis, const Rect& within, double& share) {
  const Contact touch = sense(ui, name, grip);
  if (touch.held && ImGui::IsMousePosValid() && ImGui::IsMouseDragging(0))
    share = std::clamp((pointer()[axis] - within.min[axis]) / within.size()[axis], 0.25, 0.75);
  const Vec2 size = axis == 0 ? Vec2(3, 36) : Vec2(36, 3);
  ui.draw(Box{Rect::around(grip.center(), size),
              touch.hovered || touch.held ? ui.theme().muted : ui.theme().line,
              {},
              0,
              1.5});
}

void paneTabs(Painter& ui, Session& session, Rect row) {
  const Theme& theme = ui.theme();
  CodePane& open = session.scene().code.view.pane;
  const auto& run = session.runner.latest();
  ui.draw(Box{{{row.min.x, row.max.y - 1}, row.max}, theme.line});
  const double gap = row.size().x < 380 ? 8 : 20;
  for (size_t i = 0; i < kChoices<CodePane>.size(); ++i) {
    const std::string_view title = kChoices<CodePane>[i].title;
    const Rect rect = takeLeft(row, ui.measure(title, Face::SansBold, kReportText) + 2, gap);
    const Contact touch = sense(ui, fmt::format("{} pane", title), rect);
    if (touch.clicked) open = CodePane(i);
    const bool on = open == CodePane(i);
    label(ui, rect, title, on || touch.hovered ? theme.ink : theme.muted, on ? Face::SansBold : Face::Sans,
          kReportText, Align::Center);
    if (on) ui.draw(Box{{{rect.min.x, rect.max.y - 3}, rect.max}, theme.ink});
    if (CodePane(i) == CodePane::Output && run && !run->report.output.empty())
      ui.draw(Box{Rect::around({rect.max.x + 6, rect.center().y}, Vec2(7)), theme.axis[1], {}, 0, 3.5});
  }
}

}  // namespace

void CodeTab::report(Painter& ui, Session& session, const Rect& area) {
  const CodePane pane = session.scene().code.view.pane;
  // Each keeps its own scroll position.
  const Panel panel(fmt::format("{} report", choiceOf(pane).title).c_str(), area, Panel::Kind::Scrolling,
                    {session.show ? 8 : kColumnMargin, 0});
  const std::shared_ptr<const CodeRun> latest = session.runner.latest();
  const std::shared_ptr<const CodeRun> drawn = session.runner.drawn();
  if (!latest) return;
  if (pane == CodePane::Output) {
    if (!latest->report.diagnostics.empty()) verdictPane(ui, session, *latest);
    return output_.draw(ui, session, latest);
  }
  const bool has_threads = drawn == latest && drawn->hasThreads();
  if (pane == CodePane::Verdict || !has_threads) verdictPane(ui, session, *latest);
  if (has_threads) {
    const Traced traced(session.scene(), *drawn);
    if (pane == CodePane::Element) elementPane(ui, session, traced);
    if (pane == CodePane::Accesses) accessesPane(ui, session, traced);
    // A clean verdict leaves room.
    if (pane == CodePane::Thread || (pane == CodePane::Verdict && verdictOf(*latest).remarks.empty()))
      threadPane(ui, session, traced);
  }
  nextRow(8);
}

void CodeTab::present(Painter& ui, Session& session, const Rect& whole) {
  constexpr double kLeastText = 10;
  const SourceText& text = editor_.text(session);
  // An upright screen has the views under the code.
  const bool stacks = isUpright();
  const Rect area{whole.min, {whole.max.x, stacks ? std::round(whole.center().y) : whole.max.y}};
  Vec2 most{(stacks ? 0.96 : 0.56) * area.size().x, 0.76 * area.size().y};
  const bool plain = session.scene().code.view.pane != CodePane::Output;
  // Code that has to scroll anyway leaves the verdict more room, if that has much to say.
  if (SourceFrame(text, {}, kLeastText).contentSize().y > most.y) {
    const auto& drawn = session.runner.drawn();
    const bool is_clean = plain && drawn && verdictOf(*drawn).remarks.empty() && !session.show->live.asks;
    most.y = (is_clean ? 0.82 : 0.54) * area.size().y;
  }
  const double size = sourceSizeToFit(text, most - 14.0, kLeastText, ui.textSize());
  const Vec2 wanted = SourceFrame(text, {}, size).contentSize() + 14.0;
  const Scene& scene = session.scene();
  const double for_values = scene.selection && !scene.code.view.site ? monoWidth(8, size) : 0;
  const double split =
      stacks
          ? area.max.x - 6
          : area.min.x + std::round(std::clamp(wanted.x + 8, 0.49 * area.size().x, most.x + 8) + for_values);
  const Rect source{area.min + Vec2(8, 2),
                    {split - 2, area.min.y + std::round(std::clamp(wanted.y - 6, 40.0, most.y))}};
  const Rect below{{source.min.x, source.max.y + 4}, {split - 2, area.max.y}};
  const bool hidden = session.show->hidesAnswer();
  // Output leaves room for just the headline.
  const Rect verdict{below.min, {below.max.x, plain ? below.max.y : below.min.y + 30}};
  {
    const Panel panel("Source code", {area.min, {split, verdict.max.y}}, Panel::Kind::Fixed, {0, 0});
    editor_.draw(ui, session, source, size);
    const auto& run = session.runner.latest();
    if (!runStatus(ui, session, {below.min, {below.max.x, below.min.y + 28}}) && run &&
        (!hidden || !run->report.diagnostics.empty()))
      ui.draw(drawVerdict(*run, verdict, ui.textSize(), ui.theme(), ui.measurer()));
  }
  if (!plain && !hidden) report(ui, session, {{area.min.x, verdict.max.y}, below.max});
  views_.draw(ui, session, {stacks ? Vec2(area.min.x, area.max.y) : Vec2(split, area.min.y), whole.max});
}

void CodeTab::draw(Painter& ui, Session& session, const Rect& whole) {
  if (session.show) return present(ui, session, whole);
  // An upright tablet has no room for two columns, so the views go underneath.
  const bool stacks = isUpright() || whole.size().y > 1.2 * whole.size().x;
  const CodeView& view = session.scene().code.view;
  const double upper = view.time || view.shows_flow ? 0.42 : 0.52;
  const Rect area{whole.min,
                  {whole.max.x, stacks ? std::round(whole.min.y + upper * whole.size().y) : whole.max.y}};
  const Vec2 split = glm::round(area.min + Vec2(stacks ? 1 : dividers_.x, dividers_.y) * area.size());
  const Rect column{area.min + Vec2(kColumnMargin, 0), {split.x - kColumnMargin, area.max.y}};
  const auto strip = [&](double top, double height) {
    return Rect{{column.min.x, top}, {column.max.x, top + height}};
  };
  const Rect tabs = strip(split.y + kBannerHeight, kTabsHeight);
  {
    const Panel panel("Source code", {area.min, {split.x, tabs.max.y}}, Panel::Kind::Fixed, {0, 0});
    editor_.heading(ui, session, strip(area.min.y + 9, 26));
    editor_.draw(ui, session, {{column.min.x, area.min.y + kHeadingRow}, {column.max.x, split.y - 4}},
                 column.size().x < 500 ? 14 : 15);
    divider(ui, "Divider across", strip(split.y - 3, 9), 1, area, dividers_.y);
    if (!stacks)
      divider(ui, "Divider down", {{column.max.x + 2, area.min.y}, {split.x - 1, split.y}}, 0, area,
              dividers_.x);
    verdictBanner(ui, session, strip(split.y + 7, kBannerHeight - 8));
    paneTabs(ui, session, tabs);
  }
  ImGui::GetBackgroundDrawList()->AddRectFilled(
      toImGui(Vec2(split.x, area.min.y)), toImGui(Vec2(split.x + 1, area.max.y)), toImGui(ui.theme().line));
  report(ui, session, {{area.min.x, tabs.max.y}, {split.x, area.max.y}});
  views_.draw(ui, session,
              {stacks ? Vec2(area.min.x, area.max.y) : Vec2(split.x + 1, area.min.y), whole.max});
}

}  // namespace gridscope
