// Two threads use one shared word between barriers, and one writes it.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::trace {

void checkSharedRaces(WatchedLaunch& launch) {
  launch.on_races.listen([&launch](const Access& access, const Buffer& buffer,
                                   std::span<const SharedShadow::Race> races, bool repeats) {
    const i64 element_bytes = buffer.report.element_bytes;
    for (const SharedShadow::Race& race : launch.is_drawn ? races : std::span<const SharedShadow::Race>()) {
      launch.mark_thread({launch.block, race.lane}, mark::kContested);
      launch.mark_thread({launch.block, race.other.lane}, mark::kContested);
      launch.mark_element(buffer.index, race.offset / element_bytes, mark::kContested);
    }
    const SharedShadow::Race& race = races[0];
    Finding* finding =
        launch.find(FindingKind::SharedRace, access.where, {launch.block, race.lane}, buffer.report.name);
    if (finding == nullptr) return;
    finding->element = race.offset / element_bytes;
    finding->site = access.site;
    const bool same_line = race.other.line == access.where.line;
    const std::string other = launch.spoken({launch.block, race.other.lane});
    const char* advice =
        !same_line ? "Put __syncthreads() between the two."
        : race.other_writes && access.use == Use::Store
            ? "Give each thread its own element, or use an atomic."
        : repeats && race.other_writes && access.use == Use::Load
            ? "If each round of the loop reads what the last one wrote, end it with __syncthreads(), outside "
              "any if. If threads update one element together, use an atomic."
            : "If several threads update one element, use an atomic. Otherwise read into a "
              "variable, call __syncthreads(), and then write.";
    const bool in_one_warp = access.lanes.size() <= kWarpSize && launch.lanes > kWarpSize &&
                             race.lane / kWarpSize == race.other.lane / kWarpSize;
    finding->message = fmt::format(
        "Thread {} {} {}, which thread {} {} {} with no barrier between them. {}{}",
        launch.spoken({launch.block, race.lane}), verbFor(access.use), buffer.spoken(*finding->element),
        other.substr(0, other.find(' ')), race.other_writes ? "writes" : "uses",
        same_line ? "on the same line" : fmt::format("on line {}", race.other.line), advice,
        in_one_warp
            ? " Even one warp does not run in step on today's GPUs; where only one runs, use __syncwarp()."
            : "");
  });
}

}  // namespace gridscope::trace
