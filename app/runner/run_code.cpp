#include "app/runner/run_code.hpp"

#include "app/trace/check.hpp"
#include "app/trace/wire.hpp"

namespace gridscope {
namespace {

// A source with no main is a kernel under the sliders.
std::optional<Report> checkEither(Request request, const KeepGoing& keep_going) {
  std::optional<Report> report = check(request, keep_going);
  if (!report || !request.runs_main || report->has_main || !report->launches.empty()) return report;
  request.runs_main = false;
  request.chosen_launch = 0;
  request.what_if = false;
  return check(request, keep_going);
}

}  // namespace

std::string checkOnWire(std::string_view request, const KeepGoing& keep_going) {
  const std::optional<Report> report = checkEither(requestFromWire(request), keep_going);
  return report ? toWire(*report) : "";
}

std::shared_ptr<const CodeRun> runToEnd(Scene& scene, std::shared_ptr<const CodeRun> known) {
  constexpr int kMostRuns = 4;  // the launch, then the picks in it
  for (int round = 0; round < kMostRuns; ++round) {
    CodeQuery query = queryFor(scene, known.get());
    if (!known || !known->answers(query)) {
      Report report = *checkEither(query.whole(), {});
      known = std::make_shared<const CodeRun>(std::move(query), std::move(report));
    }
    followRun(scene, *known);
  }
  return known;
}

}  // namespace gridscope
