// A warp operation's mask names a lane that has not returned, and does not take part, or leaves out one that
// does.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::trace {
namespace {

struct Absence {
  const lang::Function* function = nullptr;
  Span where;
  LaneSet present;
  LaneSet absent;
};

void reportUnnamed(WatchedLaunch& launch, const WarpOperation& operation, u32 lane) {
  launch.mark_thread({launch.block, lane}, mark::kFaulty);
  if (Finding* finding = launch.find(FindingKind::InactiveLane, operation.where, {launch.block, lane})) {
    finding->message = fmt::format(
        "Thread {} makes this call, but the mask {:#x} leaves its lane out, so the result is undefined. Name "
        "every lane that comes here, or keep the others out with an if.",
        launch.spoken({launch.block, lane}), u32(operation.masks[lane]));
  }
}

}  // namespace

void checkMasks(WatchedLaunch& launch) {
  auto& absences = launch.keep<std::map<u32, Absence>>();  // in this block, by line
  launch.on_warp_operation.listen([&](const WarpOperation& operation) {
    LaneSet named;
    operation.present.forEach([&](u32 lane) {
      named.warps[lane / kWarpSize] |= u32(operation.masks[lane]);
      if ((operation.masks[lane] >> lane % kWarpSize & 1) == 0) reportUnnamed(launch, operation, lane);
    });
    const LaneSet absent = named.without(operation.present).without(operation.gone);
    if (absent.isEmpty()) return;
    for (const auto& [line, earlier] : absences) {
      if (earlier.function->native == operation.function->native &&
          !earlier.absent.within(operation.present).isEmpty() && !earlier.present.within(absent).isEmpty() &&
          earlier.present.within(operation.present).isEmpty())
        lang::unsupported(operation.where,
                          "a warp operation whose lanes meet, other than from the ways of one if and else,");
    }
    absences.try_emplace(operation.where.line,
                         Absence{operation.function, operation.where, operation.present, absent});
  });
  launch.on_block_end.listen([&]() {
    for (const auto& [line, absence] : std::exchange(absences, {})) {
      absence.absent.forEach([&, &own = absence](u32 lane) {
        launch.mark_thread({launch.block, lane}, mark::kFaulty);
        Finding* finding = launch.find(FindingKind::InactiveLane, own.where, {launch.block, lane});
        if (finding == nullptr) return;
        finding->message = fmt::format(
            "The mask names lane {}, but thread {} does not come here: only {} lanes of its warp do. The "
            "result is then "
            "undefined. Move the call out of the branch, or take the mask from __ballot_sync before it.",
            lane % kWarpSize, launch.spoken({launch.block, lane}),
            std::popcount(own.present.warps[lane / kWarpSize]));
      });
    }
  });
}

}  // namespace gridscope::trace
