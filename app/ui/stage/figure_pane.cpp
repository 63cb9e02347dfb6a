#include "app/ui/stage/figure_pane.hpp"

#include "app/figure/compose.hpp"
#include "app/launch/problems.hpp"
#include "app/ui/kit/containers.hpp"
#include "app/ui/stage/stage.hpp"

namespace gridscope {

bool FigurePane::draw(Painter& ui, Session& session, const Rect& area) {
  Step step = session.step();
  // A style that was chosen only to export a lone scene does not change how that is presented.
  const Deck& deck = session.work.deck();
  const FigureKind kind = figureKindOf(step, isPresentation(deck) ? deck.figure : FigureStyle{});
  const std::shared_ptr<const CodeRun> run = step.scene.runsCode() ? session.runner.drawn() : nullptr;
  if (kind == FigureKind::View || !findProblems(session.launch()).empty() ||
      (step.scene.runsCode() && !(run && run->hasThreads())))
    return false;
  if (std::exchange(kind_, kind) != kind) drawing_ = {};
  step.scene = shownScene(session);
  step.run = run;
  const Panel panel("Stage", area, Panel::Kind::Fixed, {0, 0});
  ui.probe().noteControl("Figure", area);
  ui.draw(drawing_.get({step.scene, run, area}, [&] { return drawFigureIn(step, kind, area.grown(-8)); }));
  return true;
}

}  // namespace gridscope
