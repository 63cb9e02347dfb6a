#include "app/cli/commands.hpp"
#include "app/cli/deck_flags.hpp"
#include "app/cli/output.hpp"
#include "app/figure/link.hpp"
#include "app/scene/writing.hpp"
#include "app/ui/state/settings.hpp"

namespace gridscope {
namespace {

int printLink(const Arguments& arguments) {
  const std::string site = arguments.has("--site") ? arguments.given.at("--site") : loadSettings().site;
  if (site.empty()) throw InputError("give the address of a gridscope site with --site URL");
  Deck deck = readDeckArguments(arguments);
  if (arguments.has("--step")) deck = {deck.title, {deck.step()}, 0, deck.figure};
  if (!arguments.has("--with-answer") && std::ranges::any_of(deck.steps, hasAnswer, &Step::scene)) {
    deck = withoutAnswers(deck);
    writeError(
        "note: this link holds the blank exercise; --with-answer shares the code that was written in it");
  }
  if (!arguments.has("--with-answer") && std::ranges::any_of(deck.steps, hasMarkedSolution, &Step::scene))
    throw InputError(
        "this link would hold the solution and its hidden cases; gridscope exercise makes the student's "
        "copy, and --with-answer shares it as it is");
  writeOut(makeLink(site, deck, arguments.has("--embed")) + "\n");
  return kExitSuccess;
}

}  // namespace

Command linkCommand() {
  return {"link",
          "Print a link that opens the scene in a browser",
          withDeckFlags(
              {{"--site", "URL", "Where the browser version is published; by default, as in File, Share"},
               {"--embed", "", "Show only the scene and its sliders, for a course page"},
               {"--with-answer", "", "Share a solution, or the code that was written in an exercise"}}),
          {"link --site https://example.org/gridscope/ --data 1920x1080 --block 16x16",
           "link --site https://example.org/gridscope/ --lesson warps --embed"},
          printLink,
          true};
}

}  // namespace gridscope
