#include "app/ui/state/deck_runs.hpp"

namespace gridscope {

bool DeckRuns::update(Deck& deck, double now) {
  while (done() < deck.steps.size()) {
    Step& step = deck.steps[done()];
    if (done() != deck.current) runner_.update(step, now, done());
    if (runner_.isRunning() || !whyHalted().empty()) return false;
    runs_.push_back(step.run.lock());
  }
  return true;
}

}  // namespace gridscope
