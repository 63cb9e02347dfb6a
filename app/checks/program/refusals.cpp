// CUDA refuses a launch.
#include <fmt/format.h>

#include "app/checks/checks.hpp"
#include "app/engine/refusal.hpp"
#include "app/launch/numbers.hpp"

namespace gridscope::checks {

void checkRefusals(WatchedProgram& program) {
  program.on_refused_launch.listen([&program](const LaunchPlan& plan, LaunchReport& report) {
    if (plan.is_from_skipped) {
      report.caveat = "Its shape depends on work that was skipped, so it is not judged.";
      return;
    }
    const LaunchRefusal refusal(program.run, plan);
    std::string message = "CUDA refuses this launch, so no thread runs.";
    for (const Problem& problem : refusal.problems) message += " " + problem.message;
    if (refusal.is_over_bounds) {
      message += fmt::format(
          " A block has {}, but the __launch_bounds__ of {} on line {} allow only {}. Use smaller blocks, or "
          "raise the bound.",
          counted(volume(plan.block), "thread"), plan.kernel->name, plan.kernel->where.line,
          plan.kernel->most_threads);
    }
    if (refusal.resident_blocks) {
      message += fmt::format(
          " A cooperative launch needs all its blocks on the GPU at once, and at most {} fit. Use fewer, "
          "with a loop over the rest.",
          grouped(*refusal.resident_blocks));
    }
    const char* lead = " Its error reads";
    for (const CudaError& error :
         refusal.problems.empty() ? std::vector<CudaError>() : cudaErrors(refusal.problems[0]))
      message += fmt::format("{} \"{}\"{}{}", std::exchange(lead, ", and"), error.text,
                             error.versions.empty() ? "" : " in ", error.versions);
    report.findings.push_back(
        {FindingKind::IllegalLaunch, plan.where, message + (refusal.problems.empty() ? "" : ".")});
  });
  program.events.on_skipped_launch.listen([&program](Span where) {
    program.run.note(
        fmt::format("The launch on line {} does not run, since an earlier kernel faulted.", where.line));
  });
}

}  // namespace gridscope::checks
