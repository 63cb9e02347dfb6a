// A kernel's results are never copied back, and the host uses an array of its own in their place.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"

namespace gridscope::checks {
namespace {

bool isAllZeros(const Allocation& allocation, Budget& budget) {
  bool is_zero = true;
  allocation.bytes.forEachPage([&](u64, std::span<const u8> bytes) {
    budget.work += is_zero ? bytes.size() / 8 : 2;
    is_zero = is_zero && std::ranges::count(bytes, 0) == std::ssize(bytes);
  });
  return is_zero;
}

class ResultWatch {
 public:
  void launched(WatchedLaunch& launch) {
    constexpr u32 kMostSearched = 5000;
    constexpr size_t kMostResults = 64;
    Memory& memory = launch.run.memory;
    for (const Buffer& buffer : launch.buffers) {
      const Allocation& result = *buffer.allocation;
      if (buffer.report.written_elements == 0) continue;
      has_come_back_ |= result.isOnHost();
      if (has_come_back_ || !result.is_dynamic || memory.count() > kMostSearched ||
          results_.size() == kMostResults || !results_.insert(result.id).second)
        continue;
      launch.run.budget.work += u64{5} * memory.count();
      for (u32 id = 0; id < memory.count(); ++id) {
        Allocation& own = memory.find(pointerTo(id));
        const bool is_array = own.is_dynamic || (own.variable != nullptr &&
                                                 own.variable->type->is(lang::Kind::Array) && !own.is_gone);
        if (own.size != result.size || !is_array || stand_ins_.contains(id) ||
            (own.region != Region::Host && own.region != Region::Pinned))
          continue;
        const bool is_input = copied_to_.contains(id);
        if (is_input ? copied_to_[id] != result.id : !isAllZeros(own, launch.run.budget)) continue;
        stand_ins_[id] = {launch.index, buffer.report.name, is_input};
        ++own.watchers;
      }
    }
    if (has_come_back_) forget(memory);
  }

  // A program that copies anything back knows that it has to.
  void transferred(Memory& memory, const Transfer& transfer) {
    if (!transfer.from) return;
    copied_to_[allocationOf(transfer.from->pointer)] = allocationOf(transfer.to.pointer);
    has_come_back_ |= memory.find(transfer.to.pointer).isOnHost();
    if (has_come_back_) forget(memory);
  }

  void accessed(const Access& access) {
    const auto found = stand_ins_.find(access.allocation->id);
    if (found == stand_ins_.end()) return;
    StandIn& stand_in = found->second;
    if (access.use != Use::Load) {  // it is the host's own result
      --access.allocation->watchers;
      stand_ins_.erase(found);
    } else if (!stand_in.is_used) {
      stand_in.read_at = access.where;
      stand_in.is_used = !stand_in.is_input;
    }
  }

  // The host may well read an input again, to work out a reference. Printing it is another matter.
  void printed(Budget& budget, Span where) {
    budget.work += 5 * stand_ins_.size();
    for (auto& [id, stand_in] : stand_ins_) stand_in.is_used |= stand_in.read_at.line == where.line;
  }

  void report(WatchedProgram& program) const {
    // After an error, a copy may have been asked for and have failed.
    const auto has_error = [](const auto& part) {
      return std::ranges::any_of(part.findings, &Finding::isError);
    };
    if (has_error(program.run.report) || std::ranges::any_of(program.run.report.launches, has_error)) return;
    for (const auto& [id, stand_in] : stand_ins_) {
      if (!stand_in.is_used || stand_in.read_at.line == 0 ||
          stand_in.launch >= program.run.report.launches.size())
        continue;
      const LaunchReport& launch = program.run.report.launches[stand_in.launch];
      Finding* finding = program.findIn(
          stand_in.launch,
          {FindingKind::LostValue, stand_in.read_at,
           fmt::format("{} writes {} on the device, but nothing copies that "
                       "back. Host code reads {}, in an array of its own "
                       "that the kernel never touched. After the launch on line "
                       "{}, call cudaMemcpy with cudaMemcpyDeviceToHost.",
                       launch.kernel, stand_in.buffer, program.run.text(stand_in.read_at), launch.where.line),
           std::nullopt, stand_in.buffer, 0});
      if (finding != nullptr) {
        finding->sketch = {"memory",
                           {{"device", stand_in.buffer + ", with the results"},
                            {"host", "its own array, as it was", 0, Sketch::kWidth, true}}};
      }
      return;
    }
  }

 private:
  // A host array of a result's size: one that holds nothing, or the very input that the kernel changed.
  struct StandIn {
    u32 launch = 0;
    std::string buffer;
    bool is_input = false;
    Span read_at;
    bool is_used = false;
  };

  void forget(Memory& memory) {
    for (const auto& [id, stand_in] : std::exchange(stand_ins_, {})) {
      if (u32& watchers = memory.find(pointerTo(id)).watchers; watchers > 0) --watchers;
    }
  }

  bool has_come_back_ = false;
  std::set<u32> results_;
  std::map<u32, u32> copied_to_;
  std::map<u32, StandIn> stand_ins_;
};

}  // namespace

void checkUncopiedResults(WatchedProgram& program) {
  auto& watch = program.keep<ResultWatch>();
  program.on_launch.listen(
      [&watch](WatchedLaunch& launch) { launch.on_end.listen([&]() { watch.launched(launch); }); });
  program.events.on_transfer.listen(
      [&](const Transfer& transfer) { watch.transferred(program.run.memory, transfer); });
  program.events.on_watched_access.listen([&](const Access& access) { watch.accessed(access); });
  program.events.on_print.listen([&](Span where) { watch.printed(program.run.budget, where); });
  program.on_end.listen([&](bool ended) {
    if (ended) watch.report(program);
  });
}

}  // namespace gridscope::checks
