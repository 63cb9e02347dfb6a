// The right panel: one thread's built-in variables, and each formula with its numbers put in.
#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/launch/problems.hpp"
#include "app/launch/unguarded.hpp"
#include "app/launch/working.hpp"
#include "app/layout/palette.hpp"
#include "app/scene/go_to.hpp"
#include "app/ui/code/report_panes.hpp"
#include "app/ui/panels/panels.hpp"

namespace gridscope {
namespace {

void goToField(Painter& ui, Session& session, std::string& text) {
  Scene scene = session.scene();
  const CodeRun* run = scene.runsCode() ? session.runner.drawn().get() : nullptr;
  // The user's code has its own idea of the data, so only threads can be gone to.

  if (scene.runsCode()) scene.launch.data = scene.launch.extent();
  std::optional<Dim3> found;
  std::string error;
  try {
    if (!text.empty()) found = findCell(scene, text, run);
  } catch (const InputError& failure) {
    error = asSentence(failure.what());
  }
  const std::string hint =
      scene.launch.rank() == 1 ? "Go to an index" : "Go to " + coordinateNames(scene) + ", an index, or id N";
  const bool focus = std::exchange(session.requests.focus_go_to, false);
  const FieldOptions options{.hint = hint, .face = Face::Mono, .focus_now = focus, .wrong = !error.empty()};
  if (textField(ui, "Go to", nextRow(controlHeight(), 4), text, options).entered && found) {
    session.select(found);
    session.requests.go_to_selection = true;
    if (const std::string note = noteOnReading(scene, text); !note.empty())
      session.notice = {note, false, true};
    text.clear();
  }
  if (const std::string note = found ? noteOnReading(scene, text) : ""; !note.empty())
    paragraph(ui, note, ui.theme().caution, 4, Face::Sans, 14.5);
  if (!error.empty()) paragraph(ui, error, ui.theme().bad, 4, Face::Sans, 14.5);
}

void builtIns(Painter& ui, const Scene& scene, const ThreadRecord& thread) {
  const bool backward = scene.tuple_order == TupleOrder::Zyx;
  const auto variable = [&](std::string_view name, const std::string& value) {
    Rect row = nextRow(22);
    label(ui, takeLeft(row, monoWidth(9, 15) + 1, 10), name, ui.theme().ink, Face::Mono, 15);
    if (monoWidth(value.size(), 13) > row.size().x) row = nextRow(20);
    drawTuples(ui, {row.min.x, row.center().y}, value,
               std::max(kSmallestText, sizeToFit(value.size(), row.size().x, 15)), backward);
  };
  const auto written = [&](Dim3 value) { return tuple(backward ? reversed(value) : value); };
  variable("gridDim", written(scene.launch.grid));
  variable("blockDim", written(scene.launch.block));
  variable("blockIdx", written(thread.block_idx));
  variable("threadIdx", written(thread.thread_idx));
  variable("warpSize", decimal(kWarpSize));
}

void workingCard(Painter& ui, const Working& working, Color color) {
  const std::array lines{CodeLine{working.name + " = " + working.formula, ui.theme().muted},
                         CodeLine{"  = " + working.sum, color, Face::MonoBold}};
  codeCard(ui, lines, 6);
}

void guardCard(Painter& ui, const Scene& scene, const ThreadRecord& thread) {
  const Theme& theme = ui.theme();
  const Working guard = guardWorking(scene.launch, thread);
  const char* outcome = thread.active ? "does work" : scene.guard ? "stopped" : "nothing stops it";
  const Color color = thread.active ? theme.good : scene.guard ? theme.caution : theme.bad;
  const std::array lines{CodeLine{(scene.guard ? "" : "// ") + guard.formula, theme.muted},
                         CodeLine{fmt::format("{}: {}", guard.sum, outcome), color, Face::MonoBold}};
  codeCard(ui, lines, 6);
}

void warnings(Painter& ui, const Scene& scene, const ThreadRecord& thread) {
  const Launch& launch = scene.launch;
  const Mark mark = markOf(scene, thread);
  if (mark == Mark::PastEnd) {
    paragraph(ui, fmt::format("It writes past the end of data[{}].", decimal(volume(launch.data))),
              ui.theme().bad);
  } else if (mark == Mark::Wrapped) {
    paragraph(ui,
              "It writes the element that belongs to " +
                  coordinates(scene, positionOfIndex(launch, thread.index)) + ".",
              ui.theme().bad);
  }
  const std::vector<Overflow> overflows = findOverflows(launch, thread);
  if (!overflows.empty()) paragraph(ui, "Overflow: a kernel would get", ui.theme().bad, 10, Face::SansBold);
  for (const Overflow& overflow : overflows)
    fact(ui, fmt::format("{} {}", overflow.type, overflow.name), overflow.wrapped, ui.theme().bad);
}

void otherNumbers(Painter& ui, Session& session, const ThreadRecord& thread) {
  const Launch& launch = session.scene().launch;
  const Order other = launch.order == Order::Row ? Order::Column : Order::Row;
  heading(ui, "Other numbers for it", 12);
  fact(ui, "place in its block", placeWorking(launch, thread).sum);
  fact(ui, "warp, lane",
       fmt::format("{}, {}", placeInBlock(launch, thread.thread_idx) / kWarpSize, thread.lane));
  fact(ui, "its block's number", blockNumberWorking(launch, thread).sum);
  fact(ui, "id, block by block", threadIdWorking(launch, thread).sum);
  if (launch.rank() > 1 && !session.scene().runsCode())
    fact(ui, fmt::format("{} index", orderTitle(session.scene(), other)),
         indexWorking(launch, thread, other).sum);
  const Schedule* schedule = session.step().schedule.get();
  if (needsHardware(session.scene().color_by) && schedule != nullptr && schedule->describes(launch)) {
    fact(ui, "its block ran on SM", decimal(schedule->of(thread.block_idx).sm));
    fact(ui, "blocks started before it", grouped(schedule->of(thread.block_idx).start_order));
  }
}

// Its place in the launch, which holds for any kernel, and then what it did in the user's.
void threadOfRun(Painter& ui, Session& session) {
  const std::shared_ptr<const CodeRun> run = session.runner.drawn();
  if (!run || !run->hasThreads()) return;
  const Traced traced(session.scene(), *run);
  const ThreadRecord thread = threadAt(traced.scene.launch, traced.focus);
  heading(ui, "Selected thread", 8);
  builtIns(ui, traced.scene, thread);
  for (int axis = 0; axis < traced.scene.launch.rank(); ++axis)
    workingCard(ui, coordinateWorking(traced.scene.launch, thread, axis), ui.theme().axis[size_t(axis)]);
  otherNumbers(ui, session, thread);
  heading(ui, "What it did in " + traced.launch.kernel, 12);
  threadEvents(ui, session, traced);
}

void noThread(Painter& ui, const Scene& scene, Dim3 cell) {
  const Launch& launch = scene.launch;
  if (launch.hasThread(cell)) return;  // it was selected just now, and the next frame has its record
  paragraph(ui,
            fmt::format("No thread reaches the element at {}, index {}. The grid is too small for the data.",
                        coordinates(scene, cell), decimal(dataIndex(cell, launch.data, launch.order))),
            ui.theme().bad);
}

}  // namespace

void inspector(Painter& ui, Session& session, std::string& go_to_text) {
  Scene& scene = session.scene();
  const Launch& launch = scene.launch;

  goToField(ui, session, go_to_text);
  Rect row = nextRow(sliderHeight(), 8);
  if (const double spare = row.size().x - choiceButtonsWidth<Scope>(ui); spare > 44)
    label(ui, takeLeft(row, spare), "Select", ui.theme().muted, Face::Sans, 15);
  choiceButtons(ui, row, scene.scope);

  if (scene.runsCode()) return threadOfRun(ui, session);

  const Dim3 cell = session.inspectedCell();
  Rect title = nextRow(28, 8);
  label(ui, takeRight(title, 48), scene.tuple_order == TupleOrder::Xyz ? "(x,y,z)" : "(z,y,x)",
        ui.theme().muted, Face::Sans, 14, Align::Right);
  label(ui, title,
        cell == scene.selection || (scene.selection && !session.hovered) ? "Selected thread"
        : session.hovered                                                ? "Under the pointer"
                                                                         : "For example",
        ui.theme().ink, Face::SansBold, 17.5);
  if (!scene.selection && !session.hovered)
    paragraph(ui, "Point at a thread, click one, or press an arrow key.", ui.theme().muted, 0, Face::Sans,
              14.5);
  if (!session.inspected) {
    noThread(ui, scene, cell);
    return;
  }
  const ThreadRecord thread = *session.inspected;
  builtIns(ui, scene, thread);
  warnings(ui, scene, thread);
  for (int axis = 0; axis < launch.rank(); ++axis)
    workingCard(ui, coordinateWorking(launch, thread, axis), ui.theme().axis[size_t(axis)]);
  guardCard(ui, scene, thread);
  workingCard(ui, indexWorking(launch, thread, launch.order), ui.theme().ink);
  otherNumbers(ui, session, thread);
}

void threadInALine(Painter& ui, Session& session, const Rect& row) {
  const Scene& scene = session.scene();
  if (!session.inspected) return;
  const ThreadRecord& thread = *session.inspected;
  std::vector<TextRun> runs;
  for (const bool in_full : {true, false}) {
    runs = coloredCoordinates(scene, thread.block_idx, in_full ? "blockIdx " : "block ");
    std::ranges::move(coloredCoordinates(scene, thread.thread_idx, in_full ? " threadIdx " : " thread "),
                      std::back_inserter(runs));
    runs.push_back(
        {thread.active || !scene.guard ? " index " + decimal(thread.index) : " stopped", ui.theme().ink});
    if (sizeToFit(lengthOf(runs), row.size().x, 16) >= 14) break;
  }
  Drawing line;
  line.runs(row.center(), runs, std::max(kSmallestText, sizeToFit(lengthOf(runs), row.size().x + 16, 16)),
            Align::Center, Face::MonoBold);
  ui.draw(line);
}

void threadAtAGlance(Painter& ui, Session& session, double bottom) {
  constexpr double kLine = 18;
  const Scene& scene = session.scene();
  const std::optional<Dim3> cell = session.hovered ? session.hovered : scene.selection;
  if (scene.tab == Tab::Occupancy || !hasLegalShape(scene.launch) || !cell || !scene.launch.hasThread(*cell))
    return;
  const ThreadRecord thread = scene.runsCode()
                                  ? threadAt(scene.launch, *cell)
                                  : session.recording.lookUp(scene.launch, std::array{*cell}).front();
  std::vector lines{"blockIdx " + coordinates(scene, thread.block_idx),
                    "threadIdx " + coordinates(scene, thread.thread_idx),
                    "global " + coordinates(scene, thread.global)};
  if (!scene.runsCode())
    lines.push_back(thread.active ? "index " + decimal(thread.index) : "outside the data");
  if (nextRow(0).max.y + 10 + kLine * double(lines.size()) > bottom - 4) return;
  nextRow(10);
  for (const std::string& line : lines) {
    const Rect row = nextRow(kLine);
    const double size = std::max(kSmallestText, sizeToFit(line.size(), row.size().x + 10, ui.textSize()));
    drawTuples(ui, {row.min.x, row.center().y}, line, size, scene.tuple_order == TupleOrder::Zyx);
  }
}

}  // namespace gridscope
