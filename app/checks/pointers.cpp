// A kernel uses a pointer to the host's memory, to freed memory, or to nothing.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"

namespace gridscope::trace {

void checkPointers(WatchedLaunch& launch) {
  launch.on_foreign_access.listen([&launch](const Access& access) {
    const Region region = access.allocation->region;
    const ThreadPlace thread{launch.block, access.lanes[0]};
    for (const u32 lane : access.lanes) launch.mark_thread({launch.block, lane}, mark::kFaulty);
    const auto bound = std::ranges::find(launch.bindings, access.allocation->id, [](const Binding& binding) {
      return allocationOf(binding.pointer);
    });
    const std::string name = bound != launch.bindings.end() ? bound->name : "";
    // Freed memory usually stays mapped, so a real kernel goes on.
    if (region != Region::Freed) launch.error = 700;
    Finding* finding = launch.find(region == Region::Host ? FindingKind::WrongSide : FindingKind::BadPointer,
                                   access.where, thread, name);
    if (finding == nullptr) return;
    const char* why =
        region == Region::Host    ? "points to host memory. A kernel can only use device memory: allocate a "
                                    "buffer with cudaMalloc, copy the data there, and pass that"
        : region == Region::Freed ? "points to memory that was already freed"
                                  : "is null or was never set. Set it with cudaMalloc(&pointer, bytes)";
    finding->site = access.site;
    finding->message = fmt::format("Thread {} {} {}, but {} {}.", launch.spoken(thread), verbFor(access.use),
                                   launch.run.text(access.where), name.empty() ? "the pointer" : name, why);
  });
}

}  // namespace gridscope::trace
