// The whole launch syntax, each parameter explained under its place, and a program to copy.
#include <fmt/format.h>

#include "app/launch/launch_code.hpp"
#include "app/launch/numbers.hpp"
#include "app/ui/dialogs/dialogs.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

struct Parameter {
  std::string_view name;
  std::string meaning;
  Color color;
};

// Returns the row for the parameter's value.
Rect explain(Painter& ui, const Parameter& parameter) {
  Rect row = nextRow(26, 10);
  label(ui, takeLeft(row, 130), parameter.name, parameter.color, Face::MonoBold, 17);
  ImGui::Indent(136);
  paragraph(ui, parameter.meaning, ui.theme().muted, 0, Face::Sans, 15);
  ImGui::Unindent(136);
  return row;
}

void parameters(Painter& ui, Session& session) {
  Scene& scene = session.scene();
  Launch& launch = scene.launch;
  const Theme& theme = ui.theme();
  const std::array<Parameter, 4> all{{
      {"grid", "How many blocks, along x, y and z. The kernel reads it as gridDim.", theme.axis[0]},
      {"block",
       fmt::format("How many threads in each block, {} at most. The kernel reads it as blockDim.",
                   grouped(launch.arch->limits.block_threads)),
       theme.axis[1]},
      {"sharedBytes",
       "Bytes of extern __shared__ memory for each block; 0 if left out. More means fewer blocks on an SM.",
       theme.axis[2]},
      {"stream",
       "The queue that the launch joins; the default one if left out. Work in one stream runs in order, and "
       "work in different streams may overlap.",
       theme.good},
  }};
  std::vector<TextRun> runs{{"kernel<<<", theme.ink}};
  for (const Parameter& parameter : all) {
    runs.push_back({std::string(parameter.name), parameter.color});
    runs.push_back({&parameter == &all.back() ? ">>>(...);" : ", ", theme.ink});
  }
  Drawing syntax;
  syntax.runs(nextRow(36).center(), runs, std::max(kSmallestText, sizeToFit(lengthOf(runs), rowWidth(), 24)),
              Align::Center, Face::MonoBold);
  ui.draw(syntax);

  label(ui, explain(ui, all[0]), "dim3" + tuple(launch.grid), theme.ink, Face::Mono);
  label(ui, explain(ui, all[1]), "dim3" + tuple(launch.block), theme.ink, Face::Mono);
  Rect row = explain(ui, all[2]);
  numberField(ui, session.numbers, "sharedBytes", takeLeft(row, 120), launch.shared_bytes,
              {0, kMaxDim3Component});
  checkbox(ui, explain(ui, all[3]), "A stream of its own", scene.own_stream);
}

}  // namespace

bool launchDialog(Painter& ui, Session& session, bool& numba) {
  bool open = true;
  const Popup dialog = Popup::dialog(ui, "The whole launch", 900, open);
  if (!dialog) return open;
  parameters(ui, session);
  Rect row = nextRow(controlHeight(), 16);
  if (nextButton(ui, row, "CUDA C++", onIf(!numba))) numba = false;
  if (nextButton(ui, row, "Numba", onIf(numba))) numba = true;
  const Scene& scene = session.scene();
  const std::string program =
      wholeProgram(scene.launch, {numba ? Language::Numba : Language::Cuda, scene.guard, scene.own_stream});
  if (button(ui, takeRight(row, 160), "Copy the program")) {
    copyText(session, program);
    open = false;
  }
  std::vector<CodeLine> lines;
  for (std::string& line : splitLines(program)) lines.push_back({std::move(line), ui.theme().ink});
  nextRow(6);
  ImGui::BeginChild("Program", {0, float(std::clamp(screenRect().max.y - 480, 120.0, 500.0))});
  codeCard(ui, lines, 0, 14);
  ImGui::EndChild();
  return open;
}

}  // namespace gridscope
