// A warp operation's mask names a lane that has not returned, and does not take part, or leaves out one that
// does.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {
namespace {

void reportUnnamed(WatchedLaunch& launch, const WarpOperation& operation, u32 lane) {
  launch.mark_thread({launch.block, lane}, mark::kFaulty);
  if (Finding* finding = launch.find(FindingKind::InactiveLane, operation.where, {launch.block, lane})) {
    finding->message = fmt::format(
        "Thread {} makes this call, but the mask {:#x} leaves its lane out, so the result is undefined. Name "
        "every lane that comes here, or keep the others out with an if.",
        launch.spoken({launch.block, lane}), u32(operation.masks[lane]));
  }
}

void reportAbsent(WatchedLaunch& launch, const WarpOperation& operation, u32 lane) {
  launch.mark_thread({launch.block, lane}, mark::kFaulty);
  if (Finding* finding = launch.find(FindingKind::InactiveLane, operation.where, {launch.block, lane})) {
    finding->message = fmt::format(
        "The mask names lane {}, but thread {} does not come here: only {} lanes of its warp do. The result "
        "is then "
        "undefined. Move the call out of the branch, or take the mask from __ballot_sync before it.",
        lane % kWarpSize, launch.spoken({launch.block, lane}),
        std::popcount(operation.present.warps[lane / kWarpSize]));
  }
}

}  // namespace

void checkMasks(WatchedLaunch& launch) {
  launch.on_warp_operation.listen([&launch](const WarpOperation& operation) {
    LaneSet named;
    operation.present.forEach([&](u32 lane) {
      named.warps[lane / kWarpSize] |= u32(operation.masks[lane]);
      if ((operation.masks[lane] >> lane % kWarpSize & 1) == 0) reportUnnamed(launch, operation, lane);
    });
    named.without(operation.present).without(operation.gone).forEach([&](u32 lane) {
      reportAbsent(launch, operation, lane);
    });
  });
}

}  // namespace gridscope::checks
