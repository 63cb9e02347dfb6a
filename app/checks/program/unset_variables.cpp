// Code reads a variable that nothing ever gives a value.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {
namespace {

std::string readsUnset(const std::string& who, const lang::Variable& variable) {
  return fmt::format(
      "{2} reads {0}, which is never given a starting value. Here it counts as 0, but it may really hold "
      "anything. Set it where it is declared, as in {1} {0} = 0;",
      variable.name, variable.type->name, who);
}

}  // namespace

void checkUnsetVariables(WatchedProgram& program) {
  program.events.on_unset_read.listen([&program](const lang::Variable& variable) {
    if (Finding* finding = program.find(FindingKind::UnsetVariable, variable.where, ""))
      finding->message = readsUnset("Host code", variable);
  });
  program.on_launch.listen([](WatchedLaunch& launch) {
    launch.on_unset_read.listen([&launch](const lang::Variable& variable, u32 lane) {
      if (Finding* finding = launch.find(FindingKind::UnsetVariable, variable.where, {launch.block, lane}))
        finding->message = readsUnset("Thread " + launch.spoken({launch.block, lane}), variable);
    });
  });
}

}  // namespace gridscope::checks
