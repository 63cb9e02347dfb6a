// Host code, a copy or a memset runs past the end of an allocation.
#include <fmt/format.h>

#include <utility>

#include "app/checks/checks.hpp"
#include "app/launch/numbers.hpp"

namespace gridscope::checks {

void checkHostBounds(WatchedProgram& program) {
  program.events.on_stray_access.listen([&program](const Access& access) {
    const Allocation& allocation = *access.allocation;
    const i64 offset = access.offsets[0];
    if (!allocation.isOnHost() || allocation.holds(offset, access.bytes)) return;
    const u64 size = access.type != nullptr ? std::max<u64>(access.bytes, 1) : 1;
    const std::string_view unit = access.type != nullptr ? "element" : "byte";
    const i64 place = access.type != nullptr ? offset / i64(size)
                                             : std::max(offset, offset < 0 ? offset : i64(allocation.size));
    Finding* finding = program.find(
        FindingKind::OutOfBounds, access.where,
        fmt::format("{} at {} {}, but {} has only {}.", describeHostAccess(program.run, access), unit, place,
                    nameOf(allocation, "its allocation"), counted(allocation.size / size, unit)));
    const auto suspect = program.suspect_sizes.find(allocation.id);
    if (finding != nullptr && suspect != program.suspect_sizes.end() && place >= 0)
      suspect->second.blame(*finding, size > 1 && std::cmp_less(place, allocation.size),
                            access.type != nullptr ? access.type->plain->name : "");
  });
  program.events.on_misuse.listen([&program](const Misuse& misuse) {
    const Allocation& allocation = program.run.memory.find(misuse.extent.pointer);
    if (misuse.kind != Misuse::Kind::DoesNotFit || allocation.region >= Region::Freed) return;
    const u64 reach = misuse.extent.reach();
    const i64 offset = offsetOf(misuse.extent.pointer);
    Finding* finding = program.find(
        FindingKind::OutOfBounds, misuse.call.where,
        fmt::format("{} is asked for {}{}, but {} has only {}. {}", misuse.call.function,
                    counted(reach, "byte"), offset == 0 ? "" : fmt::format(" from byte {} on", offset),
                    nameOf(allocation, fmt::format("its {}", name(misuse.role))), grouped(allocation.size),
                    allocation.region <= Region::Literal
                        ? "It runs past the end of host memory."
                        : "CUDA refuses the call, and nothing is copied or set."));
    const auto suspect = program.suspect_sizes.find(allocation.id);
    if (finding != nullptr && suspect != program.suspect_sizes.end())
      suspect->second.blame(*finding, reach % std::max<u64>(allocation.size, 1) == 0);
  });
}

}  // namespace gridscope::checks
