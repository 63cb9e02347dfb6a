#include "app/engine/device/scheduler.hpp"

#include <algorithm>

namespace gridscope::engine {
namespace {

// Where a group stands, as seen from one of its frames.
struct Standing {
  const DeviceFrame* frame = nullptr;
  u32 place = 0;

  void stepOut() { *this = {frame->caller, frame->call_place}; }
};

// Lanes inside a call come before those that are about to make it.
bool isEarlier(const Group& a, const Group& b) {
  if (a.turn != b.turn) return a.turn < b.turn;
  Standing first{a.frame, a.place};
  Standing second{b.frame, b.place};
  while (first.frame != second.frame) (first.frame->depth > second.frame->depth ? first : second).stepOut();
  return first.place != second.place ? first.place < second.place : a.frame->depth > b.frame->depth;
}

}  // namespace

void Scheduler::start(DeviceFrame& kernel, u32 lanes, Turns turns) {
  turns_ = turns;
  is_in_order_ = turns == Turns::Together;
  const LaneSet all = LaneSet::firstOnes(lanes);
  returned = LaneSet::firstOnes(kMostLanes).without(all);
  groups_.clear();
  const u32 size = turns == Turns::Together ? lanes : turns >= Turns::ThreadsForward ? 1 : kWarpSize;
  const bool backward = turns == Turns::WarpsBackward || turns == Turns::ThreadsBackward;
  for (u32 first = 0; first < lanes; first += size) {
    const LaneSet own =
        size == lanes ? all
                      : LaneSet::firstOnes(std::min(first + size, lanes)).without(LaneSet::firstOnes(first));
    groups_.push_back({.frame = &kernel, .lanes = own, .turn = backward ? lanes - first : first});
  }
}

void Scheduler::add(const Group& group) {
  is_in_order_ = is_in_order_ && group.wait == Wait::None;
  const auto same = std::ranges::find_if(groups_, [&](const Group& other) {
    return other.place == group.place && other.frame == group.frame && other.turn == group.turn &&
           other.wait == group.wait && other.seen_changes == group.seen_changes;
  });
  if (same != groups_.end())
    same->lanes |= group.lanes;
  else
    groups_.push_back(group);
}

const Group* Scheduler::earliestIn(Wait wait) const {
  const Group* earliest = nullptr;
  for (const Group& group : groups_) {
    if (group.wait == wait && (earliest == nullptr || isEarlier(group, *earliest))) earliest = &group;
  }
  return earliest;
}

std::optional<Group> Scheduler::takeNext() {
  const Group* earliest = earliestIn(Wait::None);
  if (earliest == nullptr) return std::nullopt;
  const Group next = std::exchange(groups_[size_t(earliest - groups_.data())], groups_.back());
  groups_.pop_back();
  is_in_order_ = is_in_order_ || (groups_.empty() && turns_ == Turns::Together);
  return next;
}

bool Scheduler::wake(const std::function<bool(const Group&)>& is_over, u32 ahead) {
  const auto stays = [&](const Group& group) { return group.wait == Wait::None || !is_over(group); };
  const auto woken = std::ranges::stable_partition(groups_, stays).begin();
  std::vector<Group> runnable(woken, groups_.end());
  groups_.erase(woken, groups_.end());
  for (Group& group : runnable) {
    group.wait = Wait::None;
    group.seen_changes = 0;
    group.place += ahead;
    // Threads that run one at a time have no others to join, and searching for them would be quadratic.
    turns_ >= Turns::ThreadsForward ? groups_.push_back(group) : add(group);
  }
  return !runnable.empty();
}

u32 Scheduler::stopFor(const Group& running) const {
  u32 stop = UINT32_MAX;
  for (const Group& group : groups_) {
    if (group.wait != Wait::None || group.turn != running.turn) continue;
    Standing other{group.frame, group.place};
    while (other.frame->depth > running.frame->depth) other.stepOut();
    if (other.frame == running.frame) stop = std::min(stop, other.place);
  }
  return stop;
}

}  // namespace gridscope::engine
