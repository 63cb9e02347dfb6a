// The verdict: each finding with its line, its witness and its cause, and how a run is getting on.
#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/layout/code/source_drawing.hpp"
#include "app/ui/code/picks.hpp"
#include "app/ui/code/report_panes.hpp"
#include "app/ui/kit/containers.hpp"
#include "app/ui/kit/to_imgui.hpp"

namespace gridscope {
namespace {

bool link(Painter& ui, const std::string& text, std::string_view name) {
  Rect row = nextRow(22, 2);
  const Rect rect = takeLeft(row, std::min(row.size().x, ui.measure(text, Face::Sans, kReportText) + 2));
  const Contact touch = sense(ui, name, rect);
  const Color color = touch.hovered ? ui.theme().ink : ui.theme().axis[1];
  label(ui, rect, text, color, Face::Sans, kReportText);
  ui.draw(Box{{{rect.min.x, rect.max.y - 3}, {rect.max.x - 2, rect.max.y - 2}}, color.withAlpha(0.45)});
  return touch.clicked;
}

// What a click on the finding leads to. Empty if that is only its line.
std::string witnessOf(const Scene& scene, const CodeRun& run, const Remark& remark) {
  if (remark.finding == nullptr || !remark.launch) return "";
  const Finding& finding = *remark.finding;
  const LaunchReport& launch = run.report.launches[*remark.launch];
  const Scene its{.launch = {launch.grid, launch.block, kOnes}, .tuple_order = scene.tuple_order};
  if (finding.witness) {
    return fmt::format("Show thread {} of block {}", coordinates(its, finding.witness->thread_idx),
                       coordinates(its, finding.witness->block_idx));
  }
  if (finding.element) return fmt::format("Show {}[{}]", finding.buffer, *finding.element);
  return *remark.launch == run.launchIndex() ? "" : "Show that launch";
}

void remarkCard(Painter& ui, Session& session, const CodeRun& run, const Remark& remark, size_t number) {
  const Theme& theme = ui.theme();
  const Color color = colorOf(remark.tone, theme);
  const Vec2 corner = nextRow(0, 10).min;
  ImGui::Indent(12);
  Rect title = nextRow(22);
  const std::string name = fmt::format("Finding {}", number);
  bool shown = sense(ui, name, title).clicked;
  const std::string place = placeOf(run, remark);
  label(ui, takeLeft(title, ui.measure(remark.title, Face::SansBold, 16) + 1, 10), remark.title, color,
        Face::SansBold, 16);
  label(ui, title, place, theme.axis[1], Face::Sans, kReportText);
  paragraph(ui, remark.message, theme.ink, 0, Face::Sans, kReportText);
  if (const std::string witness = witnessOf(session.scene(), run, remark); !witness.empty())
    shown |= link(ui, witness, fmt::format("Witness {}", number));
  if (shown) showRemark(session, run, remark);
  for (size_t i = 0; remark.finding != nullptr && i < remark.finding->causes.size(); ++i) {
    const Cause& cause = remark.finding->causes[i];
    nextRow(4);
    if (link(ui, "The cause, at " + placeOf(run, cause.where), fmt::format("Cause {}.{}", number, i + 1)))
      session.requests.reveal = cause.where;
    paragraph(ui, cause.message, theme.ink, 0, Face::Sans, kReportText);
    if (!cause.fix.empty()) paragraph(ui, "Fix: " + cause.fix, theme.good, 2, Face::SansBold, kReportText);
  }
  ImGui::Unindent(12);
  ui.draw(Box{{corner + Vec2(0, 2), {corner.x + 3, nextRow(0).max.y}}, color, {}, 0, 1.5});
}

void offerFolding(Painter& ui, Scene& scene, const CodeRun& run) {
  const LaunchReport* launch = run.launch();
  if (run.ranMain() || launch == nullptr || launch->findings.empty() || !launch->valid ||
      int(launch->axes) >= scene.launch.rank())
    return;
  paragraph(ui, fmt::format("The kernel is {}D, but the launch is {}D.", launch->axes, scene.launch.rank()),
            ui.theme().ink, 8, Face::SansBold, kReportText);
  Rect row = nextRow(controlHeight(), 4);
  if (nextButton(ui, row, fmt::format("Make the launch {}D", launch->axes), Look::On))
    foldLaunch(scene, launch->axes);
}

void offerKernels(Painter& ui, Session& session, const CodeRun& run) {
  const std::vector<KernelOffer>& kernels = run.report.kernels;
  if (!run.ranMain() || run.report.diagnostics.empty() || kernels.empty()) return;
  paragraph(ui, "A kernel can still run without main, under the sliders:", ui.theme().ink, 12, Face::Sans,
            kReportText);
  for (const KernelOffer& kernel : kernels) {
    Rect row = nextRow(controlHeight(), 4);
    if (!nextButton(ui, row, "Run " + kernel.name, Look::On)) continue;
    chooseKernel(session.scene(), kernel);
    session.requests.reveal = kernel.where;
  }
}

}  // namespace

bool runStatus(Painter& ui, Session& session, Rect row) {
  const Theme& theme = ui.theme();
  const auto lastButton = [&](const char* text) {
    const Rect rect = takeRight(row, buttonWidth(ui, text), 12);
    return button(ui, Rect::around(rect.center(), {rect.size().x, 26}), text);
  };
  if (const std::string why = session.runner.whyHalted(); !why.empty()) {
    if (lastButton("Run again")) session.runner.resume();
    label(ui, row, why, theme.caution, Face::SansBold);
    return true;
  }
  const std::optional<double> progress = session.runner.progress();
  if (!progress) return false;
  if (lastButton("Cancel")) session.runner.cancel();
  label(ui, takeLeft(row, 112), fmt::format("Running, {}%", int(100 * *progress)), theme.ink, Face::SansBold);
  const Rect bar = Rect::around(row.center(), {std::max(row.size().x, 8.0), 6});
  ui.draw(Box{bar, theme.line, {}, 0, 3});
  ui.draw(Box{{bar.min, {bar.min.x + *progress * bar.size().x, bar.max.y}}, theme.axis[1], {}, 0, 3});
  return true;
}

void verdictBanner(Painter& ui, Session& session, Rect row) {
  const auto& run = session.runner.latest();
  if (runStatus(ui, session, row) || !run) return;
  const CodeVerdict verdict = verdictOf(*run);
  if (sense(ui, "Headline", row).clicked) session.scene().code.view.pane = CodePane::Verdict;
  Drawing icon;
  addToneIcon(icon, takeLeft(row, 22, 8).center(), 22, verdict.tone, ui.theme());
  ui.draw(icon);
  label(ui, row, verdict.headline, colorOf(verdict.tone, ui.theme()), Face::SansBold, 18);
}

void verdictPane(Painter& ui, Session& session, const CodeRun& run) {
  const CodeVerdict verdict = verdictOf(run);
  offerFolding(ui, session.scene(), run);
  for (size_t i = 0; i < verdict.remarks.size(); ++i) remarkCard(ui, session, run, verdict.remarks[i], i + 1);
  if (std::ranges::count(run.report.diagnostics, Obstacle::MissingHeader, &Diagnostic::obstacle) > 0)
    paragraph(ui, "To add a header, drop it on the window or open it.", ui.theme().ink, 12, Face::SansBold,
              kReportText);
  offerKernels(ui, session, run);
  for (const std::string& note : verdict.notes)
    paragraph(ui, note, ui.theme().caution, 8, Face::Sans, kReportText);
  if (run.launch() == nullptr) return;
  if (const std::string fills = fillsOf(*run.launch()); !fills.empty())
    paragraph(ui, fills, ui.theme().muted, 8, Face::Sans, kReportText);
}

}  // namespace gridscope
