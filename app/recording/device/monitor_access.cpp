// What each access costs, and what it meets in the shadows.
#include <algorithm>

#include "app/launch/numbers.hpp"
#include "app/recording/device/monitor.hpp"

namespace gridscope::trace {

void Monitor::accessing(const Access& access) {
  Allocation& allocation = *access.allocation;
  if (!allocation.isOnDevice() || allocation.is_gone) {
    block_is_busy_ |= !launch_.is_lost;
    if (!launch_.is_lost) launch_.on_foreign_access(access);
    return;
  }
  if (allocation.region == Region::Argument || allocation.region == Region::Literal) return;
  if (allocation.region == Region::Local) {
    const lang::Variable& variable = *allocation.variable;
    const lang::Type* scalar = scalarIn(variable.type);
    Buffer local{kLocalArray,
                 &allocation,
                 scalar,
                 {variable.name.empty() ? "a temporary" : std::string(variable.name), scalar->name,
                  Space::Global, false, u32(scalar->size()), allocation.size / scalar->size()}};
    if (!launch_.is_lost) tellOfIrregular(access, local);
    return;
  }
  Buffer& buffer = bufferFor(access);
  if (!std::exchange(buffer.is_used, true) && plan_.on_first_use) plan_.on_first_use(allocation, access.use);
  block_is_busy_ = true;
  if (launch_.is_lost) {
    allocation.is_doubtful |= access.use != Use::Load;
    return;
  }
  run_.budget.work += 60 + access.lanes.size() * (4 + access.bytes / 2);
  const u32 index = tally(access, buffer);
  countTraffic(access, buffer);
  if (launch_.block == 0 || (launch_.block == plan_.grid.x && plan_.grid.y > 1))
    rows_[buffer.index].see(access, plan_.block, launch_.block != 0);
  if (detail_) {
    detail_->accessed(access, index, buffer.index);
    outcome_.footprints.add(access);
  }
  if (timeline_) timeline_->accessing(access, buffer.report, scalarIn(buffer.item)->scalar);
  if (!access.is_regular || access.drifts != nullptr) tellOfIrregular(access, buffer);
  launch_.on_access(access, buffer);
  if (buffer.shared) return shadowShared(access, buffer);
  if (access.use != Use::Load && !buffer.first_store)
    buffer.first_store = {access.where, access.site, {launch_.block, access.lanes[0]}};
  if (access.use == Use::Store) return shadowWrite(access, buffer);
  (access.use == Use::Atomic ? buffer.has_atomics : buffer.has_loads) = true;
  buffer.global->mark(access, access.use == Use::Load ? mark::kRead : mark::kRead | mark::kWritten);
}

void Monitor::tellOfIrregular(const Access& access, Buffer& buffer) {
  run_.budget.work += 10 * access.lanes.size();
  launch_.on_irregular_access(access, buffer);
}

void Monitor::countTraffic(const Access& access, const Buffer& buffer) {
  Traffic& traffic = launch_.report.traffic;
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
  const auto [found, is_new] =
      tally_of_.try_emplace({access.site, listed, access.use}, u32(launch_.tallies.size()));
  if (is_new)
    launch_.tallies.push_back(
        {{access.site, access.where, run_.text(access.where), listed, access.use, u32(access.bytes)}});
  Tally& tally = launch_.tallies[found->second];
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
      tally.worst = {launch_.block, part[0]};
      tally.worst_cost = cost;
    }
    if (detail_) detail_->requested(part, offsets, found->second, cost.actual, cost.ideal);
  }
  return found->second;
}

void Monitor::shadowWrite(const Access& access, Buffer& buffer) {
  const u32 interval = launch_.intervalNumber();
  if (interval > kMostIntervals) {
    ran_out_of_stamps_ = true;
    return lostTrack();
  }
  run_.budget.work += 3 * access.lanes.size();
  buffer.global->write(access, interval, [&](size_t position, u64 offset, u32 stamp) {
    const ThreadPlace thread{launch_.block, access.lanes[position]};
    if (may_be_ordered_ || launch_.isOrdered(stamp, thread.place)) return false;
    run_.budget.work += 10;
    const auto element = i64(offset >> std::countr_zero(buffer.report.element_bytes));
    launch_.on_collision(access, buffer, {thread, launch_.writerOf(stamp), element, position});
    return true;
  });
}

void Monitor::shadowShared(const Access& access, Buffer& buffer) {
  races_.clear();
  buffer.shared->use(access, launch_.clock, races_);
  if (!races_.empty() && !may_be_ordered_) launch_.on_races(access, buffer, races_, machine_.isRepeating());
}

}  // namespace gridscope::trace
