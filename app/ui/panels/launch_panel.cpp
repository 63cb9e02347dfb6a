// The left panel: the sliders, the launch as code, and what it adds up to.
#include <fmt/format.h>

#include "app/launch/launch_code.hpp"
#include "app/scene/reshape.hpp"
#include "app/ui/panels/panels.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

void launchCode(Painter& ui, Session& session) {
  const std::string code = launchLines(session.scene().launch, session.scene().own_stream);
  std::vector<CodeLine> lines;
  for (std::string& line : splitLines(code)) lines.push_back({std::move(line), ui.theme().ink});
  codeCard(ui, lines, 10, std::max(12.0, sizeToFit(27, rowWidth() - 22, 15)));
  Rect row = nextRow(sliderHeight(), 4);
  if (button(ui, takeLeft(row, 64), "Copy")) copyText(session, code);
  if (button(ui, row, "The whole launch…", Look::Plain, "The whole launch")) session.dialog = Dialog::Launch;
}

}  // namespace

void sizingButtons(Painter& ui, Scene& scene) {
  Rect row = nextRow(controlHeight(), 10);
  const auto toggle = [&](const Rect& rect, const char* text, Sizing sizing) {
    if (button(ui, rect, text, onIf(scene.sizing == sizing)))
      chooseSizing(scene, scene.sizing == sizing ? Sizing::Free : sizing);
  };
  toggle(takeLeft(row, (row.size().x - 6) / 2), "Grid fits data", Sizing::GridFits);
  toggle(row, "Data follows", Sizing::DataFollows);
  applySizing(scene);
  if (scene.sizing != Sizing::GridFits) return;
  nextRow(4);
  for (int axis = 0; axis < scene.launch.rank(); ++axis) {
    const u64 block = std::max<u64>(scene.launch.block[axis], 1);
    fact(ui, std::string(1, "xyz"[axis]), ceilingDivisionSum(scene.launch.data[axis], block),
         ui.theme().axis[size_t(axis)]);
  }
}

void launchPanel(Painter& ui, Session& session) {
  if (const Sources& sources = session.scene().code.sources; !sources.empty()) {
    paragraph(ui, "This tab shows the built-in kernel.", ui.theme().caution, 8, Face::Sans, 14.5);
    if (button(ui, nextRow(controlHeight(), 4), "Show " + sources.files()[0].name, Look::Plain,
               "Show the program"))
      session.scene().code.view.built_in = false;
  }
  launchSliders(ui, session);
  sizingButtons(ui, session.scene());
  launchCode(ui, session);
  summary(ui, session.scene());
}

}  // namespace gridscope
