// What threads wait for: barriers, the other lanes of a warp operation, and memory that another thread
// changes.
#include <algorithm>

#include "app/engine/device/block_runner.hpp"

namespace gridscope::engine {
namespace {

using namespace lang;

Native nativeAt(const Group& group) { return group.instruction().node->function->native; }

// The lanes of a group whose mask names only lanes that are `available`.
LaneSet satisfiedAmong(const Group& group, const LaneSet& available) {
  const Register& masks = group.frame->registers[group.instruction().arguments[0]];
  LaneSet satisfied;
  for (u32 warp = 0; warp < satisfied.warps.size(); ++warp) {
    const u32 lanes = group.lanes.warps[warp];
    if (available.warps[warp] == ~0U) satisfied.warps[warp] = lanes;
    for (u32 rest = lanes & ~satisfied.warps[warp]; rest != 0; rest &= rest - 1) {
      const u32 lane = warp * kWarpSize + u32(std::countr_zero(rest));
      if ((u32(masks[lane]) & ~available.warps[warp]) == 0) satisfied.add(lane);
    }
  }
  return satisfied;
}

// The innermost loop that a waiting group is about to take another turn of.
std::pair<const Group*, u32> loopOfWait(const RunningBlock& block) {
  const Group* group = block.scheduler.earliestIn(Wait::Change);
  if (group == nullptr) group = block.scheduler.earliestIn(Wait::Turn);
  const std::vector<Instruction>& code = group->frame->code->instructions;
  const auto repeat = std::ranges::find_if(code, [&](const Instruction& instruction) {
    return instruction.opcode == Opcode::Repeat && instruction.target == group->place;
  });
  return {group, repeat->loop};
}

}  // namespace

void BlockRunner::putAside(Wait wait) {
  if (block_->scheduler.isInOrder()) block_->gone_in_order = block_->scheduler.returned;
  group_.wait = wait;
  block_->scheduler.add(group_);
  is_running_ = false;
}

// For when no group can run. False if the block can get no further by itself; its state then says why.
bool BlockRunner::endSomeWait() {
  constexpr u32 kMostIdleTurns = 32;
  using State = RunningBlock::State;
  Scheduler& scheduler = block_->scheduler;
  const auto stop = [&](State state) { return block_->state = state, false; };
  if (scheduler.groups().empty()) return stop(State::Ended);
  if (meetWaitingLanes(false)) return true;
  const bool is_polling = scheduler.earliestIn(Wait::Turn) != nullptr;
  if (is_polling && ++block_->idle_turns > kMostIdleTurns) return stop(State::Yielding);
  const auto may_go_on = [&](const Group& group) {
    return group.wait == Wait::Turn ||
           (group.wait == Wait::Change && group.seen_changes != memory_.changes());
  };
  if (scheduler.wake(may_go_on)) return true;
  block_->seen_changes = memory_.changes();
  if (scheduler.earliestIn(Wait::Change) != nullptr) return stop(State::Stuck);
  // Nobody else is coming. A real GPU may hang here; the checks say so, and the run goes on.
  if (meetWaitingLanes(true)) return true;
  if (scheduler.earliestIn(Wait::Barrier) == nullptr) return stop(State::AtGridBarrier);
  releaseBarrier();
  return true;
}

bool BlockRunner::mayGoOn(const RunningBlock& block) const {
  using State = RunningBlock::State;
  return block.state == State::Yielding ||
         (block.state == State::Stuck && block.seen_changes != memory_.changes());
}

void BlockRunner::reportEndlessWait(const RunningBlock& block, bool are_blocks_left) {
  const auto [group, index] = loopOfWait(block);
  const FlatLoop& loop = group->frame->code->loops[index];
  const Span where = loop.where.line != 0 ? loop.where : whereOf(group->frame->call_site);
  if (!loop.shape.has_atomic && !loop.shape.reads_volatile)
    reportEndless(loop, group->frame->loops[index], where);
  const char* const waits = "this loop seems endless: it waits for a change that";
  if (const Group* held = block.scheduler.earliestIn(Wait::Barrier))
    endless(where, "{} no thread makes, while others of its block wait for it at the barrier on line {}",
            waits, whereOf(siteOf(*held)).line);
  if (are_blocks_left)
    endless(where, "{} none of the blocks that a GPU can hold at once makes, and the others cannot start",
            waits);
  endless(where, "{} no thread makes{}", waits,
          loop.shape.has_atomic ? ", as when a thread keeps a lock and returns or waits for another" : "");
}

// In order, the lanes that are not here have passed it by, so there is nobody to wait for.
void BlockRunner::barrier(const Instruction& call) {
  const Native native = call.node->function->native;
  if (native == Native::GridSync) events_->reachedGridBarrier();
  if (!block_->scheduler.isInOrder()) return putAside(Wait::Barrier);
  events_->barrier(callSite(), group_.lanes, block_->scheduler.returned);
  budget_.work += work_cost::kBarrier(active().count());
  if (native == Native::GridSync) return putAside(Wait::Grid);
  if (native != Native::SyncThreadsCount) return;
  const Register& votes = at(call.arguments[0]);
  result_.set(u64(std::ranges::count_if(active().list(), [&](u32 lane) { return u32(votes[lane]) != 0; })));
  lanes_.inherit(result_, votes);
  give(call);
}

// Every lane that has not returned stands at some barrier. As on a GPU, it need not be the same one.
void BlockRunner::releaseBarrier() {
  Scheduler& scheduler = block_->scheduler;
  const Group first = *scheduler.earliestIn(Wait::Barrier);
  LaneSet reached;
  u64 count = 0;
  for (const Group& group : scheduler.groups()) {
    if (group.wait != Wait::Barrier) continue;
    if (&group.instruction() == &first.instruction() && siteOf(group) == siteOf(first))
      reached |= group.lanes;
    if (nativeAt(group) != Native::SyncThreadsCount) continue;
    const Register& votes = group.frame->registers[group.instruction().arguments[0]];
    group.lanes.forEach([&](u32 lane) { count += u64(u32(votes[lane]) != 0); });
  }
  group_ = first;
  events_->barrier(callSite(), reached, scheduler.returned);
  budget_.work += scheduler.groups().size() * work_cost::kBarrier(0);
  for (Group& group : scheduler.groups()) {
    if (group.wait == Wait::Barrier && nativeAt(group) == Native::GridSync) group.wait = Wait::Grid;
    if (group.wait != Wait::Barrier || nativeAt(group) != Native::SyncThreadsCount) continue;
    activate(group);
    result_.set(count);
    give(group.instruction());
  }
  scheduler.wake([](const Group& group) { return group.wait == Wait::Barrier; }, 1);
  block_->gone_in_order = scheduler.returned;
}

void BlockRunner::warpOperation() {
  Scheduler& scheduler = block_->scheduler;
  LaneSet available = scheduler.returned;
  available |= group_.lanes;
  if (satisfiedAmong(group_, available) == group_.lanes) {
    Group alone = group_;
    return meet({&alone, 1}, alone.lanes);
  }
  putAside(Wait::Warp);
  // Threads that run one at a time all come this far first.
  if (scheduler.turns() < Turns::ThreadsForward) meetWaitingLanes(false);
}

// Carries out one kind of warp operation for the waiting lanes whose masks are complete. False if there are
// none.
bool BlockRunner::meetWaitingLanes(bool without_the_absent) {
  Scheduler& scheduler = block_->scheduler;
  std::map<Native, LaneSet> waiting;
  for (const Group& group : scheduler.groups()) {
    if (group.wait == Wait::Warp) waiting[nativeAt(group)] |= group.lanes;
  }
  for (auto& [native, available] : waiting) {
    available |= scheduler.returned;
    std::vector<Group> meeting;
    LaneSet present;
    const Group* earliest = without_the_absent ? scheduler.earliestIn(Wait::Warp) : nullptr;
    for (Group& group : scheduler.groups()) {
      if (group.wait != Wait::Warp || nativeAt(group) != native) continue;
      if (earliest != nullptr && nativeAt(*earliest) != native) continue;
      const LaneSet ready = without_the_absent ? group.lanes : satisfiedAmong(group, available);
      if (ready.isEmpty()) continue;
      meeting.push_back({.frame = group.frame, .place = group.place, .lanes = ready, .turn = group.turn});
      group.lanes = group.lanes.without(ready);
      present |= ready;
    }
    if (meeting.empty()) continue;
    std::erase_if(scheduler.groups(), [](const Group& group) { return group.lanes.isEmpty(); });
    // A lane that a mask names, and that has returned in the meantime, still passed the operation by.
    const Scoped in_order(scheduler.returned,
                          turns_ == Turns::Together ? block_->gone_in_order : scheduler.returned);
    meet(meeting, present);
    for (Group& group : meeting) {
      ++group.place;
      scheduler.add(group);
    }
    return true;
  }
  return false;
}

void BlockRunner::meet(std::span<Group> groups, const LaneSet& present) {
  if (!exchange_) exchange_ = std::make_unique<WarpExchange>();
  WarpExchange& exchange = *exchange_;
  FromSkippedWork from_skipped;
  for (const Group& group : groups) {
    activate(group);
    exchange.offer(*group.frame, group.instruction(), active().list());
    for (const u32 reg : group.instruction().arguments) from_skipped |= at(reg).from_skipped;
    if (observer_ != nullptr) observer_->offered(*group.frame, group.instruction(), active().list());
  }
  const Function& function = *group_.instruction().node->function;
  exchange.exchange(function, present);
  const WarpOperation operation{&function,
                                callSite(),
                                present,
                                block_->scheduler.returned,
                                exchange.masks.data(),
                                isShuffle(function.native) ? exchange.sources.data() : nullptr};
  memory_.forgetReportedTags();
  events_->ranWarpOperation(operation);
  for (const Group& group : groups) {
    if (groups.size() > 1) activate(group);
    budget_.work += work_cost::kWarpOperation(active().count());
    if (function.native == Native::SyncWarp) continue;
    if (observer_ != nullptr)
      observer_->received(*group.frame, group.instruction(), active().list(), operation);
    u64* values = lanes_.varying(result_);
    for (const u32 lane : active().list()) {
      values[lane] = exchange.results[lane];
      if (exchange.result_tags[lane] != 0) lanes_.tag(result_, lane, exchange.result_tags[lane]);
    }
    result_.from_skipped = from_skipped;
    memory_.takeReportedTags(result_);
    give(group.instruction());
  }
}

}  // namespace gridscope::engine
