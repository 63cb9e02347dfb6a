// The verdict: each finding with its line, its witness and its cause, and how a run is getting on.
#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/layout/code/source_drawing.hpp"
#include "app/layout/code/verdict_drawing.hpp"
#include "app/ui/code/picks.hpp"
#include "app/ui/code/report_panes.hpp"
#include "app/ui/kit/containers.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/state/source_opening.hpp"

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

void causeRows(Painter& ui, Session& session, const CodeRun& run, const Cause& cause,
               const std::string& name) {
  paragraph(ui, cause.message, ui.theme().ink, 0, Face::Sans, kReportText);
  if (!cause.fix.empty()) paragraph(ui, "Fix: " + cause.fix, ui.theme().good, 2, Face::SansBold, kReportText);
  if (!cause.edit) return;
  Rect row = nextRow(controlHeight(), 4);
  // Its offsets hold only for the text that was run.
  const bool is_current = sourcesOf(session.scene()) == run.query.sources;
  if (button(ui, takeLeft(row, buttonWidth(ui, "Apply this fix")), "Apply this fix",
             is_current ? Look::On : enabledIf(false), name))
    applyEdit(session, *cause.edit);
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
  const std::span causes =
      remark.finding != nullptr ? std::span(remark.finding->causes) : std::span<const Cause>();
  if (shown && !causes.empty()) session.requests.reveal = remark.where;
  for (size_t i = 0; i < causes.size(); ++i) {
    if (i > 0 &&
        link(ui, "Also at " + placeOf(run, causes[i].where), fmt::format("Cause {}.{}", number, i + 1)))
      session.requests.reveal = causes[i].where;
    causeRows(ui, session, run, causes[i], fmt::format("Fix {}.{}", number, i + 1));
  }
  if (!causes.empty()) {
    nextRow(4);
    shown = link(ui, "What goes wrong, at " + placeOf(run, remark.finding->where),
                 fmt::format("Effect {}", number));
  }
  paragraph(ui, remark.message, theme.ink, 0, Face::Sans, kReportText);
  if (remark.finding != nullptr && !remark.finding->sketch.bars.empty()) {
    const Sketch& sketch = remark.finding->sketch;
    Drawing drawing;
    addSketch(drawing, sketch, nextRow(heightOf(sketch, 14), 6), 14, theme, ui.measurer());
    ui.draw(drawing);
  }
  if (const std::string witness = witnessOf(session.scene(), run, remark); !witness.empty())
    shown |= link(ui, witness, fmt::format("Witness {}", number));
  if (shown) showRemark(session, run, remark);
  if (!remark.also.empty()) paragraph(ui, remark.also, theme.muted, 2, Face::Sans, kReportText);
  ImGui::Unindent(12);
  ui.draw(Box{{corner + Vec2(0, 2), {corner.x + 3, nextRow(0).max.y}}, color, {}, 0, 1.5});
}

void offerLaunch(Painter& ui, Scene& scene, const SuitedLaunch& launch) {
  paragraph(ui, "This kernel was written for another launch than the sliders'.", ui.theme().ink, 8,
            Face::SansBold, kReportText);
  const auto shape = [](Dim3 size) {
    return size.y * size.z == 1 ? decimal(size.x) : tuple(size, size.z == 1 ? 2 : 3);
  };
  const std::string text = fmt::format("Use <<<{}, {}{}>>>", shape(launch.grid), shape(launch.block),
                                       launch.shared_bytes > 0 ? ", " + decimal(launch.shared_bytes) : "");
  Rect row = nextRow(controlHeight(), 4);
  if (button(ui, takeLeft(row, buttonWidth(ui, text)), text, Look::On, "Use the suited launch"))
    chooseSuited(scene, launch);
}

void otherOrderTable(Painter& ui, const OtherOrder& order) {
  const Theme& theme = ui.theme();
  paragraph(ui, "The race is real. A GPU may take another order:", theme.ink, 12, Face::SansBold,
            kReportText);
  const auto row = [&](std::string_view what, std::string_view usual, std::string_view other, Color color,
                       Face face) {
    Rect rect = nextRow(21);
    const double width = rect.size().x;
    label(ui, takeLeft(rect, 0.2 * width), what, theme.muted, face, 14);
    label(ui, takeLeft(rect, 0.37 * width), usual, theme.ink, face, 14);
    label(ui, rect, other, color, face, 14);
  };
  row("", "as run here", describe(order.turns), theme.ink, Face::SansBold);
  for (const auto& [what, usual, other] : order.differences)
    row(what, usual, other, colorOf(Tone::Bad, theme), Face::Mono);
}

void offerKernels(Painter& ui, Session& session, const CodeRun& run) {
  const std::vector<KernelOffer>& kernels = run.report.kernels;
  if (!run.ranMain() || run.report.diagnostics.empty() || kernels.empty() || session.scene().code.exercise)
    return;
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
  if (!verdict.caveat.empty())
    paragraph(ui, verdict.caveat, ui.theme().caution, 8, Face::SansBold, kReportText);
  if (!run.report.complete && !run.query.request.is_whole &&
      std::ranges::count(run.report.diagnostics, Obstacle::Unsupported, &Diagnostic::obstacle) == 0) {
    Rect row = nextRow(controlHeight(), 6);
    if (nextButton(ui, row, "Run it whole")) session.runner.runWhole();
  }
  if (run.report.suited) offerLaunch(ui, session.scene(), *run.report.suited);
  for (size_t i = 0; i < verdict.remarks.size(); ++i) remarkCard(ui, session, run, verdict.remarks[i], i + 1);
  if (run.report.other_order) otherOrderTable(ui, *run.report.other_order);
  if (std::ranges::count(run.report.diagnostics, Obstacle::MissingHeader, &Diagnostic::obstacle) > 0)
    paragraph(ui, "To add a header, drop it on the window or open it.", ui.theme().ink, 12, Face::SansBold,
              kReportText);
  if (!run.report.missing_files.empty())
    paragraph(ui, "To give the program a file, drop it on the window or open it.", ui.theme().ink, 12,
              Face::SansBold, kReportText);
  offerKernels(ui, session, run);
  for (const std::string& note : verdict.notes)
    paragraph(ui, note, ui.theme().caution, 8, Face::Sans, kReportText);
  if (verdict.remarks.empty() && !run.report.grade)
    paragraph(ui, kWhatWasChecked, ui.theme().muted, 8, Face::Sans, kReportText);
  if (run.launch() == nullptr) return;
  if (const std::string fills = fillsOf(*run.launch()); !fills.empty())
    paragraph(ui, fills, ui.theme().muted, 8, Face::Sans, kReportText);
}

}  // namespace gridscope
