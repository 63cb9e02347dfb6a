// Two threads use one shared word between barriers, and one writes it.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {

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
    if (access.role == lang::LoadRole::PlainSpin) launch.on_plain_spin(access.where, race.lane);
    Finding* finding =
        launch.find(FindingKind::SharedRace, access.where, {launch.block, race.lane}, buffer.report.name);
    if (finding == nullptr) return;
    finding->element = race.offset / element_bytes;
    finding->site = access.site;
    const bool same_line = race.other.line == access.where.line;
    const std::string other = launch.spoken({launch.block, race.other.lane});

    const bool in_one_warp = launch.isWithinOneWarp(access, race.other.lane);
    const bool other_writes = race.other_use == Use::Store;
    const char* advice =
        !same_line && in_one_warp
            ? "Even one warp does not run in step on today's GPUs. Put __syncwarp() between the two, "
              "where all its lanes reach it."
        : !same_line && access.lanes.size() < launch.lanes
            ? "Put __syncthreads() between the two, outside any if that some threads skip."
        : !same_line                               ? "Put __syncthreads() between the two."
        : other_writes && access.use == Use::Store ? "Give each thread its own element, or use an atomic."
        : repeats && other_writes && access.use == Use::Load
            ? "If each round of the loop reads what the last one wrote, end it with __syncthreads(), outside "
              "any if. If threads update one element together, use an atomic."
        : in_one_warp ? "Even one warp does not run in step on today's GPUs. Read into a variable, call "
                        "__syncwarp(), and then write."
                      : "If several threads update one element, use an atomic. Otherwise read into a "
                        "variable, call __syncthreads(), and then write.";
    finding->message =
        fmt::format("Thread {} {} {}, which thread {} {} {} with no barrier between them. {}",
                    launch.spoken({launch.block, race.lane}), verbFor(access.use),
                    launch.quoted(access.where, buffer.spoken(*finding->element)),
                    other.substr(0, other.find(' ')), verbFor(race.other_use),
                    same_line ? "on the same line" : fmt::format("on line {}", u32{race.other.line}), advice);
  });
}

}  // namespace gridscope::checks
