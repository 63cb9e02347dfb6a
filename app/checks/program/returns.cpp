// A function ends without its return value.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {
namespace {

void wordMissingReturn(Finding* finding, const std::string& who, const lang::Function& function,
                       bool is_used) {
  if (finding == nullptr) return;
  if (!is_used) finding->softened = Severity::Warning;
  finding->message = fmt::format(
      "{} reaches the end of {} without a return, {}", who, function.name,
      is_used ? "so the caller gets an undefined value. Return one on every path."
              : "and an optimizing compiler may make that crash. Return a value, or make the function void.");
}

}  // namespace

void checkReturns(WatchedProgram& program) {
  program.events.on_missing_result.listen([&program](const lang::Function& function, bool is_used) {
    if (!program.host->thread().hasBranchedOnSkipped())
      wordMissingReturn(program.find(FindingKind::MissingReturn, function.where, ""), "Host code", function,
                        is_used);
  });
  program.on_launch.listen([](WatchedLaunch& launch) {
    launch.on_missing_result.listen([&launch](const lang::Function& function, bool is_used, u32 lane) {
      if (Finding* finding = launch.find(FindingKind::MissingReturn, function.where, {launch.block, lane}))
        wordMissingReturn(finding, "Thread " + launch.spoken({launch.block, lane}), function, is_used);
    });
  });
}

}  // namespace gridscope::checks
