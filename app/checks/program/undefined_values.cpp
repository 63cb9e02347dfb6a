// A value comes from device memory that nothing set, or from a lane that takes no part in a shuffle. That is
// a mistake only if it goes on to an address, a branch or the host, so the engine carries a stain along with
// it.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"

namespace gridscope::trace {
namespace {

struct UndefinedSource {
  u32 launch = 0;
  Finding finding;
  const char* advice = "";
  std::string use;  // the first, if any
};

using UndefinedSources = std::vector<UndefinedSource>;  // by stain, from 1

std::string onLine(Span where) { return where.line == 0 ? "" : fmt::format(" on line {}", where.line); }

// 0 if there are too many.
Stain stainFor(UndefinedSources& sources, const Finding& like, const std::function<UndefinedSource()>& make) {
  const auto known = std::ranges::find_if(
      sources, [&](const UndefinedSource& source) { return source.finding.isLike(like); });
  if (known != sources.end()) return Stain(known - sources.begin() + 1);
  if (sources.size() == UINT8_MAX) return 0;
  sources.push_back(make());
  return Stain(sources.size());
}

void stainUnset(UndefinedSources& sources, WatchedLaunch& launch, const Access& access,
                const Buffer& buffer) {
  const Allocation& allocation = *access.allocation;
  if (!access.reads || allocation.coverage.isAllSet() || allocation.region != Region::Device ||
      !allocation.is_dynamic || allocation.is_doubtful || !access.is_regular || !launch.run.report.complete)
    return;
  Stain stain = 0;
  for (size_t i = 0; i < access.lanes.size(); ++i) {
    const i64 offset = access.offsets[i];
    bool is_set = allocation.coverage.anySet(u64(offset), access.bytes);
    for (u64 part = 0; !is_set && part < access.bytes; part += buffer.report.element_bytes)
      is_set = (buffer.global->marksAt(offset + i64(part)) & mark::kWritten) != 0;
    if (is_set) continue;
    const ThreadPlace thread{launch.block, access.lanes[i]};
    if (stain == 0) {
      Finding finding{
          FindingKind::UninitializedGlobal,     access.where, "", launch.nameOf(thread), buffer.report.name,
          offset / buffer.report.element_bytes, access.site};
      stain = stainFor(sources, finding, [&] {
        finding.message =
            fmt::format("Thread {} {} {}, which nothing has set: cudaMalloc does not clear memory.",
                        launch.spoken(thread), verbFor(access.use),
                        launch.quoted(access.where, buffer.spoken(*finding.element)));
        return UndefinedSource{launch.index, finding,
                               "Copy to the buffer first, or clear it with cudaMemset."};
      });
    }
    if (stain != 0 && sources[stain - 1].launch == launch.index)
      sources[stain - 1].finding.addElement(offset / buffer.report.element_bytes);
    launch.stain_lane(thread.place, stain);
  }
  launch.run.budget.work += 6 * access.lanes.size();
}

void stainShuffled(UndefinedSources& sources, WatchedLaunch& launch, const WarpOperation& operation) {
  if (operation.sources == nullptr) return;
  Stain stain = 0;
  operation.present.forEach([&](u32 lane) {
    const auto from = u32(operation.sources[lane]);
    if (operation.present.has(from)) return;
    if (stain == 0) {
      Finding finding{FindingKind::InactiveLane, operation.where, "", launch.nameOf({launch.block, lane})};
      stain = stainFor(sources, finding, [&] {
        finding.message = fmt::format(
            "Thread {} takes a value from lane {}, which takes no part in this shuffle, so it is undefined.",
            launch.spoken({launch.block, lane}), from % kWarpSize);
        return UndefinedSource{launch.index, finding,
                               "Use a shuffled value only where its lane exists, or let every lane take part "
                               "with a neutral one."};
      });
    }
    launch.stain_lane(lane, stain);
  });
}

void watchIfStained(Allocation& allocation, const Allocation& source) {
  if (allocation.isOnHost() && source.is_stained) allocation.watchers |= 1U << 31;
}

}  // namespace

void checkUndefinedValues(WatchedProgram& program) {
  auto& sources = program.keep<UndefinedSources>();
  program.on_launch.listen([&](WatchedLaunch& launch) {
    launch.on_access.listen(
        [&](const Access& access, const Buffer& buffer) { stainUnset(sources, launch, access, buffer); });
    launch.on_warp_operation.listen(
        [&](const WarpOperation& operation) { stainShuffled(sources, launch, operation); });
    launch.on_stain_used.listen([&](Stain stain, StainUse use, Span where) {
      // With no main, a store is as far as a value goes.
      if (launch.is_lost || (use == StainUse::Store && program.host != nullptr)) return;
      UndefinedSource& source = sources[stain - 1];
      if (source.use.empty())
        source.use =
            std::array{"picks an address", "decides a branch", "is printed", "is stored"}[size_t(use)] +
            onLine(where);
    });
    launch.on_end.listen([&]() {
      for (const Buffer& buffer : launch.buffers) watchIfStained(*buffer.allocation, *buffer.allocation);
    });
  });
  program.events.on_transfer.listen([&program](const Transfer& transfer) {
    if (transfer.from)
      watchIfStained(program.run.memory.find(transfer.to.pointer),
                     program.run.memory.find(transfer.from->pointer));
  });
  program.events.on_watched_access.listen([&](const Access& access) {
    Allocation& allocation = *access.allocation;
    if (!allocation.is_stained) return;
    if (access.use == Use::Store) return allocation.setStain(u64(access.offsets[0]), access.bytes, 0);
    // A copy of a whole struct or array is not yet a look at it.
    const Stain stain = access.type != nullptr && access.type->isScalar()
                            ? allocation.stainAt(u64(access.offsets[0]), access.bytes)
                            : 0;
    if (stain != 0 && !allocation.is_doubtful && sources[stain - 1].use.empty())
      sources[stain - 1].use = "reaches the host" + onLine(access.where);
  });
  program.on_end.listen([&](bool /*ended*/) {
    for (UndefinedSource& source : sources) {
      if (source.use.empty()) continue;
      source.finding.message += fmt::format(" That value {}. {}", source.use, source.advice);
      program.findIn(source.launch, source.finding);
    }
  });
}

}  // namespace gridscope::trace
