// An assert fails, or the library throws what nothing catches.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {

void checkAssertions(WatchedProgram& program) {
  program.events.on_failed_assertion.listen([&program](Span where, const std::string& condition) {
    program.find(FindingKind::Assertion, where,
                 fmt::format("The assertion {} fails, which ends the program.", condition));
  });
  program.events.on_uncaught_exception.listen([&program](Span where, const std::string& what) {
    program.find(FindingKind::Assertion, where, fmt::format("This throws {}, which ends the program.", what));
  });
  program.on_launch.listen([](WatchedLaunch& launch) {
    launch.on_failed_assertion.listen([&launch](Span where, const std::string& condition, u32 lane) {
      if (Finding* finding = launch.find(FindingKind::Assertion, where, {launch.block, lane})) {
        finding->message = fmt::format("The assertion {} fails in thread {}, which stops the kernel.",
                                       condition, launch.spoken({launch.block, lane}));
      }
    });
  });
}

}  // namespace gridscope::checks
