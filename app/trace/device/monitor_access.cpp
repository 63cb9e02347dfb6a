// The checks on each access.
#include <algorithm>

#include "app/launch/numbers.hpp"
#include "app/trace/device/monitor.hpp"

namespace gridscope::trace {
namespace {

const char* verb(Use use) { return use == Use::Load ? "reads" : use == Use::Store ? "writes" : "updates"; }

}  // namespace

void Monitor::accessing(const Access& access) {
  Allocation& allocation = *access.allocation;
  if (!allocation.isOnDevice()) return refuseForeign(access);
  if (allocation.region == Region::Argument || allocation.region == Region::Literal) return;
  if (allocation.region == Region::Local) {
    const lang::Variable& variable = *allocation.variable;
    const lang::Type* scalar = scalarIn(variable.type);
    Buffer local{UINT32_MAX,
                 &allocation,
                 scalar,
                 {variable.name.empty() ? "a temporary" : std::string(variable.name), scalar->name,
                  Space::Global, false, u32(scalar->size()), allocation.size / scalar->size()}};
    if (!is_lost_) checkAddresses(access, local);
    return;
  }
  Buffer& buffer = bufferFor(access);
  if (!std::exchange(buffer.is_used, true) && plan_.on_first_use) plan_.on_first_use(allocation, access.use);
  block_is_busy_ = true;
  if (is_lost_) {
    allocation.is_doubtful |= access.use != Use::Load;
    return;
  }
  run_.budget.work += 60 + access.lanes.size() * (4 + access.bytes / 2);
  const u32 index = tally(access, buffer);
  countTraffic(access, buffer);
  if (block_ == 0 || (block_ == plan_.grid.x && plan_.grid.y > 1))
    buffer.rows.see(access, plan_.block, block_ != 0);
  if (detail_) {
    detail_->accessed(access, index, buffer.index);
    outcome_.footprints.add(access);
  }
  if (timeline_) timeline_->accessing(access, buffer.report, scalarIn(buffer.item)->scalar);
  if (!access.is_regular || access.drifts != nullptr) checkAddresses(access, buffer);
  if (buffer.shared) return checkShared(access, buffer);
  if (access.use != Use::Load && !buffer.first_store) {
    buffer.first_store = {FindingKind::Unwritten, access.where, "",         nameOf({block_, access.lanes[0]}),
                          buffer.report.name,     {},           access.site};
  }
  if (access.use == Use::Store) return checkWrite(access, buffer);
  buffer.has_atomics |= access.use == Use::Atomic;
  buffer.global->mark(access, access.use == Use::Load ? mark::kRead : mark::kRead | mark::kWritten);
}

void Monitor::refuseForeign(const Access& access) {
  if (is_lost_) return;
  const Region region = access.allocation->region;
  const ThreadPlace thread{block_, access.lanes[0]};
  block_is_busy_ = true;
  for (const u32 lane : access.lanes) flag({block_, lane}, mark::kFaulty);
  const auto bound = std::ranges::find(bindings_, access.allocation->id,
                                       [](const Binding& binding) { return allocationOf(binding.pointer); });
  const std::string name = bound != bindings_.end() ? bound->name : "";
  // Freed memory usually stays mapped, so a real kernel goes on.
  if (region != Region::Freed) outcome_.error = 700;
  Finding* finding = find(region == Region::Host ? FindingKind::WrongSide : FindingKind::BadPointer,
                          access.where, thread, name);
  if (finding == nullptr) return;
  const char* why =
      region == Region::Host    ? "points to host memory. A kernel can only use device memory: allocate a "
                                  "buffer with cudaMalloc, copy the data there, and pass that"
      : region == Region::Freed ? "points to memory that was already freed"
                                : "is null or was never set. Set it with cudaMalloc(&pointer, bytes)";
  finding->site = access.site;
  finding->message = fmt::format("Thread {} {} {}, but {} {}.", spoken(thread), verb(access.use),
                                 run_.text(access.where), name.empty() ? "the pointer" : name, why);
}

void Monitor::checkAddresses(const Access& access, Buffer& buffer) {
  BufferReport& report = buffer.report;
  const i64 element_bytes = report.element_bytes;
  const u64 piece =
      access.type->isScalar() ? access.bytes : std::min<u64>(access.bytes, report.element_bytes);
  run_.budget.work += 10 * access.lanes.size();
  for (size_t i = 0; i < access.lanes.size(); ++i) {
    const ThreadPlace thread{block_, access.lanes[i]};
    const i64 offset = access.offsets[i];
    const auto describe = [&](Finding& finding, std::string message) {
      finding.message = std::move(message);
      finding.site = access.site;
      finding.element = offset >> std::countr_zero(report.element_bytes);
    };
    if (!access.allocation->holds(offset, access.bytes)) {
      u64 outside = 0;
      for (u64 part = 0; part < access.bytes; part += piece)
        outside += u64(!access.allocation->holds(offset + i64(part), piece));
      (access.use == Use::Load ? report.oob_reads : report.oob_writes) +=
          outside * std::max<u64>(piece / report.element_bytes, 1);
      if (offset >= 0)
        report.reached_elements =
            std::max(report.reached_elements, ceilDiv(u64(offset) + access.bytes, u64(element_bytes)));
      if (buffer.index == UINT32_MAX) flag(thread, mark::kOutOfBounds);
      reportOutside(access, i, buffer);
    } else if (u64(offset) % access.type->alignment() != 0) {
      flag(thread, mark::kFaulty);
      outcome_.error = 716;
      if (Finding* finding = find(FindingKind::Misaligned, access.where, thread, report.name)) {
        describe(
            *finding,
            fmt::format(
                "Thread {} {} a {} at byte {} of {}. A GPU stops the kernel unless that is a multiple of {}.",
                spoken(thread), verb(access.use), access.type->plain->name, offset, report.name,
                access.type->alignment()));
      }
    }
    if (access.drifts == nullptr || access.drifts[i] == 0) continue;
    flag(thread, mark::kFaulty);
    if (Finding* finding = find(FindingKind::IndexOverflow, access.where, thread, report.name)) {
      const i64 exact = i64(u64(offset) + access.drifts[i]) / element_bytes;
      describe(
          *finding,
          fmt::format(
              "In thread {}, the index into {} should be {}, but it wrapped around to {}. {}", spoken(thread),
              report.name, exact, offset / element_bytes,
              exact < 0
                  ? "An unsigned number, such as threadIdx.x, cannot go below zero: put it in an int first."
                  : "It does not fit in 32 bits: cast to size_t before multiplying, as in (size_t)blockIdx.x "
                    "* blockDim.x."));
    }
  }
}

void Monitor::reportOutside(const Access& access, size_t position, const Buffer& buffer) {
  const BufferReport& report = buffer.report;
  const ThreadPlace thread{block_, access.lanes[position]};
  Finding* finding = find(FindingKind::OutOfBounds, access.where, thread, report.name);
  if (finding == nullptr) return;
  i64 element = access.offsets[position] >> std::countr_zero(report.element_bytes);
  if (element >= 0) element = std::max(element, i64(report.elements));
  finding->element = element;
  finding->site = access.site;
  const std::string limit =
      element < 0 ? fmt::format("before the start of {}", report.name)
      : report.elements == 0
          ? fmt::format("but {} is empty", report.name)
          : fmt::format("but {} has only {}, and ends at {}", report.name,
                        counted(report.elements, "element"), spoken(buffer, i64(report.elements) - 1));
  finding->message =
      fmt::format("Thread {} {} {}, {}.", spoken(thread), verb(access.use), spoken(buffer, element), limit);
}

void Monitor::countTraffic(const Access& access, const Buffer& buffer) {
  Traffic& traffic = outcome_.report.traffic;
  const u64 count = access.lanes.size();
  const bool loads = access.use == Use::Load;
  if (access.use == Use::Atomic) {
    traffic.atomics += count;
  } else if (buffer.report.space == Space::Shared) {
    (loads ? traffic.shared_loads : traffic.shared_stores) += count;
  } else if (buffer.report.space == Space::Global) {
    (loads ? traffic.global_loads : traffic.global_stores) += count;
    traffic.loaded_bytes += loads ? count * access.bytes : 0;
  }
}

u32 Monitor::tally(const Access& access, const Buffer& buffer) {
  const u32 listed = std::min<u32>(buffer.index, kMostListedBuffers);
  const auto [found, is_new] = tally_of_.try_emplace({access.site, listed, access.use}, u32(tallies_.size()));
  if (is_new)
    tallies_.push_back(
        {{access.site, access.where, run_.text(access.where), listed, access.use, u32(access.bytes)}});
  Tally& tally = tallies_[found->second];
  const Lanes lanes = access.lanes;
  for (size_t begin = 0, end = 0; begin < lanes.size(); begin = end) {
    const u32 warp = lanes[begin] / kWarpSize;
    end = std::min(begin + kWarpSize, lanes.size());
    while (lanes[end - 1] / kWarpSize != warp) --end;
    const Lanes part = lanes.subspan(begin, end - begin);
    const i64* offsets = access.offsets + begin;
    const Cost cost = tally.cache.get(part, offsets, [&] {
      run_.budget.work += 6 * part.size();
      if (!buffer.shared) return globalCost(part, offsets, access.bytes);
      return sharedCost(part, offsets, access.bytes, std::min<u64>(access.type->alignment(), 16),
                        access.use == Use::Load);
    });
    ++tally.report.requests;
    tally.report.cost += cost.actual;
    tally.report.ideal += cost.ideal;
    tally.report.lines += cost.lines;
    if (cost.actual - cost.ideal > tally.worst_cost.actual - tally.worst_cost.ideal) {
      tally.worst = {block_, part[0]};
      tally.worst_cost = cost;
    }
    if (detail_) detail_->requested(part, offsets, found->second, cost.actual, cost.ideal);
  }
  return found->second;
}

void Monitor::checkWrite(const Access& access, Buffer& buffer) {
  if (!std::exchange(interval_has_number_, true)) block_of_interval_.push_back(block_);
  const auto interval = u32(block_of_interval_.size() - 1);
  if (interval > kMostIntervals) return cutShort(access.where);
  run_.budget.work += 3 * access.lanes.size();
  bool is_reported = false;
  buffer.global->write(access, interval, [&](size_t position, u64 offset, u32 stamp) {
    const ThreadPlace thread{block_, access.lanes[position]};
    const ThreadPlace other{block_of_interval_[stamp / kMostLanes], stamp % kMostLanes};
    const u32 warp = thread.place / kWarpSize;
    const bool warp_synced = other.place / kWarpSize == warp && (synced_warps_ >> warp & 1) != 0;
    if (may_be_ordered_ || (other.block == block_ && (stamp / kMostLanes != interval || warp_synced)))
      return false;
    const auto element = i64(offset >> std::countr_zero(buffer.report.element_bytes));
    if (detail_) {
      flag(thread, mark::kContested);
      flag(other, mark::kContested);
      detail_->flag(buffer.index, element, mark::kContested);
    }
    if (std::exchange(is_reported, true)) return true;
    if (Finding* finding = find(FindingKind::WriteCollision, access.where, thread, buffer.report.name)) {
      finding->element = element;
      finding->site = access.site;
      finding->message = fmt::format(
          "Thread {} and thread {} both write {}[{}], and nothing says which goes first. If each should have "
          "its own element, check the index. If they share one, use an atomic such as atomicAdd, or let only "
          "one write.",
          spoken(other), spoken(thread), buffer.report.name, element);
    }
    return true;
  });
}

void Monitor::checkShared(const Access& access, Buffer& buffer) {
  races_.clear();
  buffer.shared->use(access, clock_, races_);
  if (races_.empty() || may_be_ordered_) return;
  const i64 element_bytes = buffer.report.element_bytes;
  for (const SharedShadow::Race& race : detail_ ? races_ : std::span<const SharedShadow::Race>()) {
    flag({block_, race.lane}, mark::kContested);
    flag({block_, race.other.lane}, mark::kContested);
    detail_->flag(buffer.index, race.offset / element_bytes, mark::kContested);
  }
  const SharedShadow::Race& race = races_[0];
  Finding* finding = find(FindingKind::SharedRace, access.where, {block_, race.lane}, buffer.report.name);
  if (finding == nullptr) return;
  finding->element = race.offset / element_bytes;
  finding->site = access.site;
  const bool same_line = race.other.line == access.where.line;
  const std::string other = spoken({block_, race.other.lane});
  const char* advice =
      !same_line                                      ? "Put __syncthreads() between the two."
      : race.other_writes && access.use == Use::Store ? "Give each thread its own element, or use an atomic."
      : machine_.isRepeating() && race.other_writes && access.use == Use::Load
          ? "If each round of the loop reads what the last one wrote, end it with __syncthreads(), outside "
            "any if. If threads update one element together, use an atomic."
          : "If several threads update one element, use an atomic. Otherwise read into a "
            "variable, call __syncthreads(), and then write.";
  const bool in_one_warp = access.lanes.size() <= kWarpSize && lanes_ > kWarpSize &&
                           race.lane / kWarpSize == race.other.lane / kWarpSize;
  finding->message = fmt::format(
      "Thread {} {} {}, which thread {} {} {} with no barrier between them. {}{}",
      spoken({block_, race.lane}), verb(access.use), spoken(buffer, *finding->element),
      other.substr(0, other.find(' ')), race.other_writes ? "writes" : "uses",
      same_line ? "on the same line" : fmt::format("on line {}", race.other.line), advice,
      in_one_warp
          ? " Even one warp does not run in step on today's GPUs; where only one runs, use __syncwarp()."
          : "");
}

}  // namespace gridscope::trace
