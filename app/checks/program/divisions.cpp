// A whole number is divided by zero.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {

void checkDivisions(WatchedProgram& program) {
  program.events.on_division_by_zero.listen([&program](Span where) {
    program.find(FindingKind::DivisionByZero, where, "Host code divides by zero here, and crashes.");
  });
  program.on_launch.listen([](WatchedLaunch& launch) {
    launch.on_division_by_zero.listen([&launch](Span where, u32 lane) {
      if (Finding* finding = launch.find(FindingKind::DivisionByZero, where, {launch.block, lane})) {
        finding->message = fmt::format(
            "Thread {} divides a whole number by zero here. A GPU gives no error, and the result is "
            "undefined. Test "
            "the divisor first.",
            launch.spoken({launch.block, lane}));
      }
    });
  });
}

}  // namespace gridscope::checks
