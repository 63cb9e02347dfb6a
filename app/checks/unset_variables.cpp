// A thread reads a variable that nothing ever gives a value.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::trace {

void checkUnsetVariables(WatchedLaunch& launch) {
  launch.on_unset_read.listen([&launch](const lang::Variable& variable, u32 lane) {
    if (Finding* finding = launch.find(FindingKind::UnsetVariable, variable.where, {launch.block, lane}))
      finding->message =
          fmt::format("Thread {} {}", launch.spoken({launch.block, lane}), readsUnset(variable));
  });
}

}  // namespace gridscope::trace
