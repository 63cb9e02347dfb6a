// The Code tab's left panel: which kernel runs, its launch, and its parameters.
#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/ui/code/code_tab.hpp"
#include "app/ui/kit/containers.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/panels/panels.hpp"

namespace gridscope {
namespace {

constexpr double kFieldWidth = 104;
constexpr double kNoteText = 14;

void whatRuns(Painter& ui, Session& session, const CodeRun& run) {
  const Report& report = run.report;
  Code& code = session.scene().code;
  if (report.kernels.size() + (report.has_main ? 1 : 0) < 2) return;
  const std::string kernel = !run.ranMain() && run.launch() != nullptr ? run.launch()->kernel : code.kernel;
  const Rect anchor = nextRow(controlHeight(), 8);
  const std::string title = run.ranMain() ? "Run the whole program" : fmt::format("Run {} alone", kernel);
  const Popup menu =
      Popup::menu("What runs", button(ui, anchor, title, Look::Menu, "What runs"), anchor, 340);
  if (!menu) return;
  if (report.has_main && listItem(ui, "The whole program", onIf(run.ranMain()), "from main")) {
    code.runs_main = true;
    Popup::close();
  }
  for (const KernelOffer& offer : report.kernels) {
    if (!listItem(ui, offer.name, onIf(!run.ranMain() && offer.name == kernel), "with the sliders")) continue;
    chooseKernel(session.scene(), offer);
    session.requests.reveal = offer.where;
    Popup::close();
  }
}

// Under a field: what its value follows, or a way back to that.
bool tieRow(Painter& ui, const Parameter& parameter, bool given, Rect row) {
  if (!given) {
    label(ui, row, parameter.tie.empty() ? "" : "= " + parameter.tie, ui.theme().muted, Face::Sans, kNoteText,
          Align::Right);
    return false;
  }
  const Contact touch = sense(ui, "Reset " + parameter.name, takeRight(row, kFieldWidth));
  label(ui, {row.min, {row.max.x + kFieldWidth + 6, row.max.y}}, "typed: reset",
        touch.hovered ? ui.theme().ink : ui.theme().axis[1], Face::Sans, kNoteText, Align::Right);
  return touch.clicked;
}

void fillMenu(Painter& ui, Code& code, const BufferReport& buffer, Rect& row) {
  const auto given = code.fills.find(buffer.name);
  Fill fill = given == code.fills.end() ? Fill::Automatic : given->second;
  const std::string text = fill == Fill::Automatic ? buffer.contents : std::string(choiceOf(fill).title);
  const Rect anchor =
      takeLeft(row, std::min(ui.measure(text, Face::Sans, kNoteText) + 18, 0.5 * row.size().x), 2);
  const std::string name = "Fill " + buffer.name;
  const Contact touch = sense(ui, name, anchor);
  const Color color = touch.hovered ? ui.theme().ink : ui.theme().axis[1];
  label(ui, {anchor.min, anchor.max - Vec2(16, 0)}, text, color, Face::Sans, kNoteText);
  const Vec2 tip{anchor.max.x - 8, anchor.center().y + 3};
  ui.draw(Path{{tip + Vec2(-4, -4), tip, tip + Vec2(4, -4)}, color, 1.5});
  if (const Popup menu = Popup::menu(name.c_str(), touch.clicked, anchor, 190);
      menu && choiceItems(ui, fill)) {
    code.fills.erase(buffer.name);
    if (fill != Fill::Automatic) code.fills[buffer.name] = fill;
    Popup::close();
  }
}

void parameterRows(Painter& ui, Session& session, const LaunchReport& launch, const Parameter& parameter) {
  Code& code = session.scene().code;
  const std::string& name = parameter.name;
  Rect row = nextRow(26, 6);
  Rect under = nextRow(20);
  const Rect field = takeRight(row, kFieldWidth);
  label(ui, takeLeft(row, std::min(ui.measure(name, Face::MonoBold, 15) + 1, row.size().x), 8), name,
        ui.theme().ink, Face::MonoBold, 15);
  if (ui.measure(parameter.type, Face::Sans, kNoteText) <= row.size().x)
    label(ui, row, parameter.type, ui.theme().muted, Face::Sans, kNoteText);

  if (!parameter.is_buffer) {
    const auto given = code.values.find(name);
    std::string text = given == code.values.end() ? parameter.value : given->second;
    if (textField(ui, "Value of " + name, field, text, {.face = Face::Mono, .rests_right = true}).changed)
      code.values[name] = text;
    if (tieRow(ui, parameter, code.values.contains(name), under) || text.empty()) code.values.erase(name);
    return;
  }
  const auto buffer = std::ranges::find(launch.buffers, name, &BufferReport::name);
  if (buffer == launch.buffers.end()) return;
  const auto given = code.sizes.find(name);
  u64 size = given == code.sizes.end() ? buffer->elements : given->second;
  if (numberField(ui, session.numbers, "Size of " + name, field, size, {0, kMaxDataExtent}))
    code.sizes[name] = size;
  fillMenu(ui, code, *buffer, under);
  if (tieRow(ui, parameter, code.sizes.contains(name), under)) code.sizes.erase(name);
}

// For values that keep the kernel from running, and so have no field.
void offerReset(Painter& ui, Code& code) {
  if (code.values.empty() && code.sizes.empty()) return;
  if (!button(ui, nextRow(controlHeight(), 10), "Reset the parameters")) return;
  code.values.clear();
  code.sizes.clear();
}

}  // namespace

void inputsPanel(Painter& ui, Session& session) {
  const std::shared_ptr<const CodeRun> drawn = session.runner.drawn();
  if (session.scene().code.exercise) {
    exercisePanel(ui, session);
    if (drawn && drawn->ranMain()) programPanel(ui, session, *drawn);
    return;
  }
  if (drawn) whatRuns(ui, session, *drawn);
  if (drawn && drawn->ranMain()) return programPanel(ui, session, *drawn);
  launchSliders(ui, session);
  sizingButtons(ui, session.scene());
  if (drawn && session.scene().tab == Tab::Launch) summaryOfRun(ui, *drawn);
  if (const LaunchReport* launch = drawn ? drawn->launch() : nullptr) {
    if (!launch->parameters.empty()) heading(ui, "Parameters", 12);
    for (const Parameter& parameter : launch->parameters) parameterRows(ui, session, *launch, parameter);
  } else if (drawn) {
    offerReset(ui, session.scene().code);
  }
  if (session.scene().tab != Tab::Occupancy) sharedSlider(ui, session);
  nextRow(8);
}

}  // namespace gridscope
