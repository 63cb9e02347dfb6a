#include <algorithm>

#include "app/cli/check_report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/output.hpp"
#include "app/cli/program_flags.hpp"
#include "app/report/verdict.hpp"

namespace gridscope {
namespace {

// The kernels of a file with no main run one by one, and read as the launches of one program.
void append(Report& whole, Report part) {
  u32 mistakes = 0;
  for (const Mistake& mistake : mistakesIn(whole)) mistakes = std::max(mistakes, mistake.lead->mistake + 1);
  for (LaunchReport& launch : part.launches) {
    for (Finding& finding : launch.findings) finding.mistake += mistakes;
    whole.launches.push_back(std::move(launch));
  }
  std::ranges::move(part.output, std::back_inserter(whole.output));
  for (std::string& note : part.notes) {
    if (std::ranges::count(whole.notes, note) == 0) whole.notes.push_back(std::move(note));
  }
  whole.complete = whole.complete && part.complete;
  if (whole.diagnostics.empty()) whole.diagnostics = std::move(part.diagnostics);
  if (!whole.other_order) whole.other_order = std::move(part.other_order);
}

int runCheck(const Arguments& arguments) {
  if (!arguments.file) throw InputError("check needs a .cu file; see gridscope check --help");
  const std::vector<Request> requests = readRequests(arguments);
  const Request& first = requests[0];
  Report report = runRequest(arguments, first);
  for (const Request& request : std::span(requests).subspan(1))
    append(report, runRequest(arguments, request));
  if (first.guess == Guess::Launch && !report.launches.empty()) {
    report.notes.emplace_back(
        "There is no main, so gridscope chose the launch and the sizes. Give --grid and --block for your "
        "own.");
  }
  const std::vector<std::string> files = fileNames(arguments, first);
  const bool stopped = !report.diagnostics.empty();
  if (arguments.has("--json"))
    writeOut(checkJson(report, files));
  else if (!stopped || !report.launches.empty() || !report.output.empty())
    writeOut(checkText(report, files));
  if (stopped) {
    writeError(whyStopped(first, report, files));
    return kExitFailure;
  }
  const std::vector<Mistake> mistakes = mistakesIn(report);
  const size_t warnings = arguments.has("--strict") ? countOf(mistakes, Severity::Warning) : 0;
  return countOf(mistakes, Severity::Error) + warnings > 0 ? kExitFinding : kExitSuccess;
}

}  // namespace

Command checkCommand() {
  return {"check",
          "Run a .cu file or one of its kernels, with no GPU, and report its mistakes",
          withProgramFlags({{"--strict", "", "Exit with 1 on warnings too"}}),
          {"check homework.cu", "check homework.cu --json -- 1000",
           "check scale.cu --grid 6 --block 128 --arg n=700 --buffer samples=700"},
          runCheck,
          true,
          true,
          refusalJson};
}

}  // namespace gridscope
