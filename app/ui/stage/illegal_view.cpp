// Takes the lattice's place when CUDA would refuse the launch.
#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/launch/problems.hpp"
#include "app/scene/reshape.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/stage/stage.hpp"

namespace gridscope {
namespace {

void offer(Painter& ui, Scene& scene, const char* text, const Launch& cure) {
  std::string what =
      fmt::format("grid {}, block {}", tuple(cure.grid, cure.rank()), tuple(cure.block, cure.rank()));
  if (cure.shared_bytes != scene.launch.shared_bytes)
    what += fmt::format(", {} shared bytes", cure.shared_bytes);
  if (cure.registers != scene.launch.registers) what += fmt::format(", {} registers", cure.registers);
  Rect row = nextRow(controlHeight() + 4, 10);
  const bool chosen = button(ui, takeLeft(row, buttonWidth(ui, text), 14), text, Look::On);
  if (ui.measure(what, Face::Mono, 15) <= row.size().x) {
    label(ui, row, what, ui.theme().ink, Face::Mono, 15);
  } else {
    paragraph(ui, what, ui.theme().ink, 4, Face::Mono, 15);
  }
  if (!chosen) return;
  const bool opts_in = scene.launch.shared_opt_in;  // the cure has main's
  adoptLaunch(scene, cure);
  scene.launch.shared_opt_in = opts_in;
}

}  // namespace

void illegalLaunchView(Painter& ui, Session& session) {
  const Launch launch = session.launch();
  const Theme& theme = ui.theme();
  if (session.presents() && session.show()->hidesAnswer()) {
    paragraph(ui, fmt::format("grid {}\nblock {}", tuple(launch.grid), tuple(launch.block)), theme.ink, 60,
              Face::Mono, 24);
    return;
  }
  const std::vector<Problem> problems = findProblems(launch);
  const double large = session.presents() || isCompact() ? 16 : 20;
  const double gap = session.presents() ? 6 : 18;
  paragraph(ui, "CUDA refuses this launch", theme.bad, 8, Face::SansBold, isCompact() ? 20 : 1.5 * large);
  // On a small screen the way out must not be below the fold.
  if (isCompact()) offerCures(ui, session);
  paragraph(
      ui, fmt::format("No thread runs on compute capability {} ({}).", launch.arch->name, launch.arch->cards),
      theme.muted, 0);
  for (const Problem& problem : problems) paragraph(ui, problem.message, theme.ink, gap, Face::Sans, large);

  paragraph(ui, "Nothing is printed unless you check. cudaGetLastError() gives:", theme.muted, 1.5 * gap);
  std::vector<CodeLine> lines;
  for (const CudaError& error : cudaErrors(problems.front())) {
    lines.push_back({fmt::format("\"{}\"", error.text), theme.bad, Face::MonoBold});
    lines.push_back(
        {fmt::format("  {}{}{}", error.name, error.versions.empty() ? "" : ", on ", error.versions),
         theme.muted});
  }
  codeCard(ui, lines, 6, session.presents() ? 14 : 17);
  nextRow(gap - 6);
  if (!isCompact()) offerCures(ui, session);
}

void offerCures(Painter& ui, Session& session) {
  Scene& scene = session.scene();
  const Launch launch = session.launch();
  if (const auto swapped = cureBySwapping(launch); swapped && !hasLegalShape(launch))
    offer(ui, scene, "Swap grid and block", *swapped);
  if (const auto leaner = cureByRegisters(launch)) offer(ui, scene, "Use fewer registers", *leaner);
  offer(ui, scene, "Use the nearest legal launch", nearestLegal(launch));
}

}  // namespace gridscope
