// With no main, the launch, the sizes and the inputs may be our own. What rests only on those is a question.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"
#include "app/checks/guesses.hpp"

namespace gridscope::checks {
namespace {

using enum FindingKind;

bool restsOnSize(const LaunchReport& launch, const Finding& finding) {
  const auto parameter = std::ranges::find(launch.parameters, finding.buffer, &Parameter::name);
  return parameter != launch.parameters.end() && !parameter->tie.empty() &&
         (finding.kind == Unwritten || (finding.kind == OutOfBounds && finding.element >= 0));
}

}  // namespace

void questionFindings(LaunchReport& launch, Guess guess) {
  const bool may_not_suit = std::ranges::any_of(launch.findings, [](const Finding& finding) {
    return finding.kind == OutOfBounds || finding.kind == WriteCollision ||
           finding.kind == UninitializedShared;
  });
  for (Finding& finding : launch.findings) {
    const bool holds_anyway =
        finding.kind == MissingReturn || finding.kind == UnsetVariable || finding.kind == BadPointer ||
        finding.kind == WrongSide || finding.kind == SharedAlias ||
        (!may_not_suit &&
         (finding.kind == SharedRace || finding.kind == GlobalRace || finding.kind == DivergentBarrier));
    const char* basis = guess == Guess::Launch && !holds_anyway                ? "a launch and sizes"
                        : guess == Guess::Data && restsOnSize(launch, finding) ? "a size"
                        : finding.kind == DivisionByZero                       ? "inputs"
                                                                               : nullptr;
    if (basis == nullptr || std::exchange(finding.softened, Severity::Question) == Severity::Question)
      continue;
    finding.message +=
        fmt::format(" This rests on {} that gridscope guessed: is that what the kernel is meant for?", basis);
  }
}

void questionGuesses(WatchedProgram& program) {
  program.on_end.listen([&program](bool /*ended*/) {
    if (program.host != nullptr) return;
    for (LaunchReport& launch : program.run.report.launches)
      questionFindings(launch, program.run.request.guess);
  });
}

}  // namespace gridscope::checks
