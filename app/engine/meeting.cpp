// Lanes that took different ways of a branch can meet at a warp operation, so one way may have to wait for
// another. The interpreter's own stack cannot be set aside, least of all in a browser. So a way that must
// wait is abandoned, and later replayed from its start: silently, from a journal of all that it got from
// outside.
#include <algorithm>

#include "app/engine/machine.hpp"

namespace gridscope::trace {

using namespace lang;

namespace {

struct MustWait : std::exception {};

class Silence final : public Surroundings {
  u64 addressOf(const Variable& /*variable*/) override { return 0; }  // the first pass has placed them all
  void accessing(const Access& /*access*/) override {}
  u64 call(const Function& /*function*/, Arguments /*arguments*/, u32 /*lane*/) override { return 0; }
  void cutShort(Span /*loop*/) override {}
  void readUnset(const Variable& /*variable*/, u32 /*lane*/) override {}
  void dividedByZero(Span /*where*/, u32 /*lane*/) override {}
  void lackedResult(const Function& /*function*/, bool /*is_used*/, u32 /*lane*/) override {}
};

}  // namespace

Machine::Waits Machine::waitsOf(const Node& node) {
  const auto [known, is_new] = waits_.try_emplace(&node);
  if (!is_new) return known->second;
  Waits waits{isBarrier(nativeOf(node)), isWarpWide(nativeOf(node))};
  const auto include = [&](const Node* part) {
    const Waits own = waitsOf(*part);
    waits = {waits.for_block || own.for_block, waits.for_warp || own.for_warp};
  };
  const auto level = Scoped(stack_depth_, stack_depth_ + 1);
  if (stack_depth_ > 2000) return waits;
  forEachChild(node, include);
  if (node.function != nullptr && node.function->body != nullptr) include(node.function->body);
  return known->second = waits;
}

void Machine::journal(u64* values, size_t count) {
  budget_.work += 30 + 2 * count;
  if (!isReplaying()) way_->journal.emplace_back(values, values + count);
  const std::vector<u64>& entry = way_->journal[way_->replayed++];
  std::copy_n(entry.begin(), std::min(count, entry.size()), values);
  if (!isReplaying()) surroundings_ = listener_;
}

// Gives the lanes that come out at its end.
LaneSet Machine::runWay(Way& way) {
  static thread_local Silence silence;
  const auto before = std::tuple(waiting_, recursions_, top_, slots_used_, values_.size());
  const Scoped running(way_, &way);
  const Scoped replaying(surroundings_, way.journal.empty() ? listener_ : &silence);
  way.replayed = 0;
  try {
    execute(*way.node);
    way.is_done = true;
    return count_ > 0 ? running_ : LaneSet{};
  } catch (const MustWait&) {
    size_t values = 0;
    std::tie(waiting_, recursions_, top_, slots_used_, values) = before;
    values_.resize(values);
    arguments_.resize(values);
    if (onlooker_ != nullptr) std::exchange(onlooker_, nullptr)->gaveUp();
    budget_.work += 3000;
    budget_.isOverdue();
    return {};
  }
}

void Machine::runWays(const Node& branch, const LaneSet& yes, LaneSet no) {
  std::vector<Way> ways{{branch.b, yes}};
  const Node* rest = branch.c;
  for (; rest->op == Op::If && rest->c != nullptr && !no.isEmpty(); rest = rest->c) {
    activate(no);
    no = {};
    split(evaluateTest(*rest->a), ways.emplace_back(Way{rest->b}).lanes, no, rest->site);
  }
  ways.push_back({rest, no});
  std::erase_if(ways, [](const Way& way) { return way.node == nullptr || way.lanes.isEmpty(); });

  const std::span frame(frame_, slots_.data() + slots_used_);
  const auto valueOf = [](const Slot& slot, u32 lane) {
    return slot.varies ? (*slot.values)[lane] : slot.bits;
  };
  std::vector<std::vector<u64>> at_start(frame.size(), std::vector<u64>(block_lanes_));
  for (size_t i = 0; i < frame.size() * block_lanes_; ++i)
    at_start[i / block_lanes_][i % block_lanes_] = valueOf(frame[i / block_lanes_], u32(i % block_lanes_));
  budget_.work += 2 * frame.size() * block_lanes_;

  const Scoped meeting(ways_, std::move(ways));
  LaneSet went_on;
  while (!std::ranges::all_of(ways_, &Way::is_done)) {
    auto next = std::ranges::find_if(
        ways_, [](const Way& way) { return !way.is_done && way.waits_at == Native::None; });
    if (next == ways_.end()) {  // nobody else is coming
      next = std::ranges::find(ways_, false, &Way::is_done);
      next->stops_waiting = true;
    }
    activate(next->lanes);
    for (size_t i = 0; i < frame.size() && !next->journal.empty(); ++i) {
      std::vector<u64> values;
      for (const u32 lane : lanes()) values.push_back(at_start[i][lane]);
      if (!std::ranges::equal(values, lanes(), {}, {}, [&](u32 lane) { return valueOf(frame[i], lane); }))
        assign(frame[i], Value::varying(values.data()));
    }
    went_on |= runWay(*next);
  }
  activate(went_on);
}

// Gives all the lanes that take part, or throws MustWait. Every lane's mask is in exchange_.
LaneSet Machine::meet(Native native) {
  way_->waits_at = native;
  way_->arrived = running_;
  LaneSet present = running_;
  for (size_t round = 0; round < ways_.size(); ++round) {
    LaneSet named;
    present.forEach([&](u32 lane) { named.warps[lane / kWarpSize] |= u32(exchange_[0][lane]); });
    for (const Way& other : ways_) {
      if (&other == way_ || other.is_done || named.within(other.lanes).isEmpty()) continue;
      if (other.waits_at == native)
        present |= other.arrived;
      else if (!way_->stops_waiting)
        throw MustWait();
    }
  }
  way_->stops_waiting = false;
  way_->waits_at = Native::None;
  return present;
}

}  // namespace gridscope::trace
