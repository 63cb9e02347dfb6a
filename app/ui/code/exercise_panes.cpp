#include "app/ui/code/exercise_panes.hpp"

#include <fmt/ranges.h>

#include "app/launch/numbers.hpp"
#include "app/layout/code/answer_view.hpp"
#include "app/layout/code/source_drawing.hpp"
#include "app/scene/captions.hpp"
#include "app/scene/writing.hpp"
#include "app/ui/code/picks.hpp"
#include "app/ui/code/report_panes.hpp"
#include "app/ui/kit/containers.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/kit/widgets.hpp"
#include "app/ui/state/exercise_actions.hpp"

namespace gridscope {
namespace {

// Null until this exercise has been run.
const Grade* gradeIn(Session& session) {
  const CodeRun* run = session.runner.latest().get();
  const bool is_of_it =
      run != nullptr && run->report.grade && run->query.request.exercise == session.scene().code.exercise;
  return is_of_it ? &*run->report.grade : nullptr;
}

void caseRow(Painter& ui, Session& session, size_t index, const CaseResult* result) {
  const std::string arguments = session.scene().code.exercise->cases[index].arguments;
  Rect row = nextRow(usesFingers() ? controlHeight() : 28);
  if (clickableRow(ui, fmt::format("Case {}", index + 1), row, chosenCase(session.scene().code) == index))
    chooseCase(session.scene(), index);
  const Vec2 center = takeLeft(row, 20).center();
  if (result != nullptr) {
    const Tone tone = result->passed() ? Tone::Good : Tone::Bad;
    Drawing icon;
    addToneIcon(icon, center, 18, tone, ui.theme());
    ui.draw(icon);
    label(ui, takeRight(row, 56), result->passed() ? "passes" : "fails", colorOf(tone, ui.theme()),
          Face::SansBold, kReportText, Align::Right);
  }
  label(ui, row, arguments.empty() ? "The one case" : "Case " + arguments, ui.theme().ink, Face::Sans,
        kReportText);
}

void budgetRows(Painter& ui, const ExerciseCase& wanted, const std::optional<Traffic>& traffic) {
  const Theme& theme = ui.theme();
  for (const TrafficKey& key : kTrafficKeys) {
    const auto limit = wanted.limits.find(std::string(key.name));
    if (limit == wanted.limits.end()) continue;
    const u64 count = traffic.value_or(Traffic{}).*key.count;
    const Color color = count > limit->second ? theme.bad : theme.ink;
    paragraph(ui,
              fmt::format("{} {}; the budget is {}", traffic ? grouped(count) : "?", key.title,
                          grouped(limit->second)),
              color, 8, Face::Sans, kReportText);
    const Rect bar = nextRow(8, 2);
    const auto at = [&](u64 amount) {
      return bar.min.x + bar.size().x * double(amount) / double(std::max({count, limit->second, u64{1}}));
    };
    ui.draw(Box{bar, theme.line});
    ui.draw(Box{{bar.min, {at(count), bar.max.y}}, count > limit->second ? theme.bad : theme.axis[1]});
    ui.draw(Box{Rect::around({at(limit->second), bar.center().y}, {2, 14}), theme.ink});
  }
}

// Once the run that knows of the picked element has come.
void selectWriter(Session& session, const CodeRun& run) {
  if (!session.requests.select_writer || !run.answers(queryFor(session.scene(), &run))) return;
  session.requests.select_writer = false;
  if (!run.hasThreads()) return;
  const LaunchReport& launch = *run.launch();
  for (const Touch& touch : run.report.detail->touches) {
    if (launch.accesses[touch.access].use == Use::Load) continue;
    session.select(globalPosition(unflatten(touch.thread.block, launch.grid), launch.block,
                                  unflatten(u64{touch.thread.place}, launch.block)));
    session.requests.reveal = launch.accesses[touch.access].where;
    session.scene().code.view.shows_flow = true;
  }
  session.wakeIn(0);
}

}  // namespace

void exercisePanel(Painter& ui, Session& session) {
  const Theme& theme = ui.theme();
  const SharedExercise exercise = session.scene().code.exercise;
  const Grade* grade = gradeIn(session);
  const size_t count = exercise->cases.size();
  heading(ui, "Your task", 8);
  // The presenter has a place of its own for it.
  if (const Step& step = session.step(); !step.caption.empty() && !session.presents())
    paragraph(ui, fillCaption(step.caption, step), theme.ink, 0, Face::SansBold, kReportText);
  paragraph(ui, exercise->task, theme.ink, 0, Face::Sans, kReportText);
  if (!exercise->forbidden.empty()) {
    std::vector<std::string_view> titles;
    for (const FindingKind kind : exercise->forbidden) titles.push_back(factsOf(kind).title);
    paragraph(ui, fmt::format("Not allowed: {}.", fmt::join(titles, ", ")), theme.muted, 4, Face::Sans,
              kReportText);
  }
  heading(
      ui,
      grade == nullptr ? "Cases" : fmt::format("{} of {} passed", grade->passed(), counted(count, "case")),
      12);
  for (size_t i = 0; i < count; ++i) caseRow(ui, session, i, grade != nullptr ? &grade->cases[i] : nullptr);
  if (const auto chosen = chosenCase(session.scene().code); chosen && grade != nullptr) {
    const CaseResult& result = grade->cases[*chosen];
    if (!result.passed()) paragraph(ui, result.reason, theme.bad, 6, Face::Sans, kReportText);
    budgetRows(ui, exercise->cases[*chosen], result.traffic);
  }
  if (grade != nullptr && !grade->restored.empty())
    paragraph(ui,
              fmt::format("The cases run without your changes to {}, which is given.",
                          fmt::join(grade->restored, ", ")),
              theme.caution, 8, Face::Sans, kReportText);
  const bool is_solved = grade != nullptr && grade->passed() == count;
  if (button(ui, nextRow(controlHeight(), 14), "Save the file to hand in", onIf(is_solved), "Hand in"))
    session.dialog = Dialog::SaveSource;
  if (is_solved && exercise->name.empty())
    paragraph(ui, "The grader may try other cases too.", theme.muted, 4, Face::Sans, 14);
  if (!hasAnswer(session.scene()) && session.work.earlierAnswer() != nullptr) {
    if (button(ui, nextRow(controlHeight(), 6), "Use my earlier code", Look::On)) useEarlierAnswer(session);
  } else if (button(ui, nextRow(controlHeight(), 6), "Start again"))
    restartExercise(session);
}

void AnswerPane::draw(Painter& ui, Session& session, Rect& area) {
  Scene& scene = session.scene();
  const Grade* grade = scene.code.exercise ? gradeIn(session) : nullptr;
  const auto chosen = chosenCase(scene.code);
  if (grade == nullptr || !chosen) return;
  const std::shared_ptr<const CodeRun> run = session.runner.latest();
  selectWriter(session, *run);
  const CaseResult& result = grade->cases[*chosen];
  if (!result.buffer && !result.output) return;
  const Rect room{area.min + Vec2(16, 4), {area.max.x - 16, area.min.y + 0.45 * area.size().y}};
  const AnswerView view(run->query.request.exercise->cases[*chosen], result, room);
  const Rect own{area.min, {area.max.x, std::ceil(view.bottom()) + 8}};
  area.min.y = own.max.y;
  const Panel panel("Answer", own, Panel::Kind::Fixed, {0, 0});
  const std::optional<ElementPick>& picked = scene.code.view.element;
  const bool is_picked = picked && result.buffer && picked->buffer == result.buffer->name;
  ui.draw(drawing_.get({scene, run, room}, [&] {
    return view.draw(ui.theme(), ui.measurer(), is_picked ? std::optional(u64(picked->index)) : std::nullopt);
  }));
  ui.draw(Box{{{own.min.x, own.max.y - 1}, own.max}, ui.theme().line});
  if (!result.buffer) return;
  if (const auto first = view.rectOf(result.buffer->wrong[0], true))
    ui.probe().noteControl("First wrong element", *first);
  const Contact touch = sense(ui, "Answer picture", own);
  const std::optional<u64> element = touch.hovered ? view.pick(pointer()) : std::nullopt;
  if (!element) return;
  tooltip(ui, view.describe(*element));
  if (!touch.clicked || result.buffer->name.empty()) return;
  chooseLaunch(scene, *run, result.buffer->launch);
  pickElement(session, {result.buffer->name, i64(*element)});
  scene.code.view.pane = CodePane::Element;
  scene.code.view.shows_flow = false;
  scene.code.view.time.reset();
  session.requests.select_writer = true;
}

}  // namespace gridscope
