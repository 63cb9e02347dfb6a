// main ends with a status other than 0, and nothing that was skipped could explain it.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"

namespace gridscope::checks {

void checkExitStatus(WatchedProgram& program) {
  program.on_exit.listen([&program](const Host::Exit& exit) {
    Report& report = program.run.report;
    if (exit.is_from_skipped && exit.is_early)
      program.run.note("The program ended early, perhaps only because work was skipped.");
    if (report.launches.empty() && !report.kernels.empty())
      program.run.note("The program launched no kernel.");
    if (exit.status.value_or(0) == 0 || exit.is_from_skipped || !report.complete) return;
    Finding* finding = program.find(
        FindingKind::ProgramFailed, exit.where,
        fmt::format("The program ends with status {}, which says that it failed. Read its output.",
                    *exit.status));
    if (finding == nullptr || report.launches.empty()) return;
    const std::vector<AccessReport>& accesses = report.launches.back().accesses;
    const auto busiest = std::ranges::max_element(accesses, {}, &AccessReport::requests);
    if (busiest == accesses.end()) return;
    finding->message += fmt::format(
        " If its result is wrong, start at this line, where {} does most of its work, and follow one wrong "
        "element back to its sources.",
        report.launches.back().kernel);
    finding->where = busiest->where;
  });
  program.events.on_cut_loop.listen([&program](Span loop) {
    if (loop.line != 0)
      program.run.note(
          fmt::format("The host loop on line {}{} is too long to run whole, so it was cut short.", loop.line,
                      loop.file == 0 ? "" : " of " + program.run.request.files[loop.file].name));
  });
}

}  // namespace gridscope::checks
