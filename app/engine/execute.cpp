// Statements, and what happens to a loop that takes too long.
#include <algorithm>
#include <cmath>
#include <set>

#include "app/engine/machine.hpp"
#include "app/launch/numbers.hpp"

namespace gridscope::trace {

using namespace lang;

Value Machine::evaluateTest(const Node& node) {
  doubt_ = control_doubt_;
  stains_.clear();
  const Value test = evaluate(node);
  if (!stains_.empty() && !is_in_library_) useStains(StainUse::Branch, node.where);
  if (onlooker_ != nullptr) onlooker_->decided(node, lanes());
  if (doubt_) {
    control_doubt_ = true;
    ++doubtful_branches_;
    surroundings_->lostTrack();
  }
  return test;
}

Value Machine::block(const Node& node) {
  if (node.has_labels) return blockWithLabels(node);
  if (turns_ != Turns::Together) return takeTurns(node.list), Value{};
  for (const Node* step : node.list) {
    if (count_ == 0) break;
    execute(*step);
  }
  return {};
}

// When lanes go back by a goto, the others stay where they are until those catch up, as after a loop.
Value Machine::blockWithLabels(const Node& node) {
  const Scoped restore(has_parked_lanes_, has_parked_lanes_);
  const u64 started = budget_.work;
  std::set<size_t> goto_labels;
  std::map<size_t, LaneSet> parked;
  for (size_t at = 0; at < node.list.size();) {
    const Node& step = *node.list[at];
    if (step.op == Op::Label && step.where.line != 0) goto_labels.insert(at);
    if (count_ > 0 || step.op == Op::Label) execute(step);
    if (const auto here = parked.extract(++at)) join(here.mapped());
    budget_.work += 2 * goto_labels.size();
    const auto again = std::ranges::find_if(
        goto_labels, [&](size_t place) { return waiting_[first_label_ + node.list[place]->label].any; });
    if (again == goto_labels.end() || *again >= at) continue;
    if (count_ > 0) parked[at] = running_;
    has_parked_lanes_ = true;
    count_ = 0;
    at = *again;
    budget_.isOverdue();
    if (budget_.work - started > budget_.patience)
      endless(node.list[at]->where, "the loop that goto makes here seems endless");
  }
  return {};
}

Value Machine::branch(const Node& node) {
  const Scoped control(control_doubt_, control_doubt_);
  const Value test = evaluateTest(*node.a);
  const auto run = [&](const Node* side) {
    if (side != nullptr) execute(*side);
  };
  if (!on_device_) {
    run(test.bits != 0 ? node.b : node.c);
    return {};
  }
  LaneSet yes;
  LaneSet no;
  const u32 count = split(test, yes, no, node.site);
  if (count == 0 || count == count_) {
    run(count > 0 ? node.b : node.c);
    return {};
  }
  const Node* first = node.b;
  const Node* second = node.c;
  if (first != nullptr && second != nullptr && way_ == nullptr && waitsOf(*first).for_warp &&
      waitsOf(*second).for_warp)
    return runWays(node, yes, no), Value{};
  // Those who only return do so first, as nobody waits for them then.
  if (second != nullptr && second->op == Op::Jump && second->label == kReturnLabel) {
    std::swap(first, second);
    std::swap(yes, no);
  }
  activate(yes);
  run(first);
  if (node.c != nullptr) {
    const LaneSet went_on = count_ > 0 ? running_ : LaneSet{};
    activate(no);
    run(second);
    no = went_on;
  }
  join(no);
  return {};
}

Value Machine::loop(const Node& node) {
  on_device_ ? repeat(node, node.tests_first) : runHostLoop(node);
  return {};
}

void Machine::repeat(const Node& node, bool tests_first) {
  const Scoped inside(loops_, loops_ + 1);
  const Scoped control(control_doubt_, control_doubt_);
  const size_t mark = top_;
  LoopRun run{budget_.work, doubtful_branches_};
  for (bool tests = tests_first;; tests = true) {
    if (tests) {
      LaneSet yes;
      LaneSet no;
      const u32 count = split(evaluateTest(*node.a), yes, no, node.site);
      if (count == 0) break;
      if (count < count_) {
        wait(node.label, no);
        activate(yes);
      }
      top_ = mark;
    }
    budget_.work += 4;
    ++run.turns;
    const bool is_last =
        (budget_.isOverdue() || budget_.work > run.started + budget_.patience) && mustEnd(node, run);
    execute(*node.b);
    resume(node.label + 1);
    if (count_ == 0 || is_last) break;
    if (node.c != nullptr) execute(*node.c);
  }
  resume(node.label);
}

// A loop that would end is cut short: it takes one more turn, in which all that it sets becomes doubtful.
bool Machine::mustEnd(const Node& node, LoopRun& run) {
  const auto [found, is_new] = loop_shapes_.try_emplace(&node);
  if (is_new) found->second = shapeOf(node);
  const LoopShape& shape = found->second;
  const bool cannot_tell =
      control_doubt_ || (shape.can_end && (shape.launches || doubtful_branches_ != run.doubtful_branches));
  const bool ends = cannot_tell || std::ranges::any_of(shape.counters, [&](const Counter& counter) {
                      return reachesItsBound(counter);
                    });
  const Span where = node.where.line != 0 ? node.where : callSite();
  if (ends && !budget_.isOverdue()) {
    run.started = budget_.work;
    return false;
  }
  if (!ends) {
    budget_.work += 20;
    if (budget_.work <= run.started + budget_.patience || run.turns < 64) return false;
    if (shape.has_atomic && on_device_)
      unsupported(where, "a loop that waits for another thread, as this endless one seems to,");
    endless(where, "this loop seems endless: it was stopped after {}", counted(run.turns, "turn"));
  }
  for (const Variable* variable : shape.assigned) frame_[variable->slot].is_doubtful = true;
  control_doubt_ = true;
  ++doubtful_branches_;
  surroundings_->cutShort(where);
  return true;
}

bool Machine::reachesItsBound(const Counter& counter) {
  const size_t mark = top_;
  const double bound = lang::toDouble(evaluate(*counter.bound)[0], counter.compared_as);
  const Scalar stepped = counter.stepped_as;
  const double step =
      counter.sign * lang::toDouble(evaluate(*counter.step)[0], stepped == Scalar::U32   ? Scalar::I32
                                                                : stepped == Scalar::U64 ? Scalar::I64
                                                                                         : stepped);
  top_ = mark;
  const Scalar own = counter.variable->type->scalar;
  const Arithmetic test = counter.test;
  if (test == Arithmetic::NotEqual) return std::abs(step) == 1 && sizeOf(own) >= 4 && !isFloating(own);
  const bool rises = test == Arithmetic::Less || test == Arithmetic::LessEqual;
  if (rises ? !(step > 0) : !(step < 0)) return false;
  if (isFloating(own))
    return own == Scalar::F64 ? bound + step != bound : float(bound + step) != float(bound);
  // The first value that fails the test must be one that the counter can hold, which `unsigned i >= 0` has
  // not.
  const double last = bound + step - (test == Arithmetic::Less ? 1 : test == Arithmetic::Greater ? -1 : 0);
  const double range = std::ldexp(1, int(8 * sizeOf(own)) - int(isSigned(own)));
  return last < range && last >= (isSigned(own) && isSigned(counter.compared_as) ? -range : 0);
}

Value Machine::dispatch(const Node& node) {
  const Scoped control(control_doubt_, control_doubt_);
  const Value chosen = evaluateTest(*node.a);
  std::map<u32, LaneSet> ways;
  u32 label = node.label;
  for (u32 i = 0; i < count_; ++i) {
    if (i == 0 || chosen[i] != chosen[i - 1]) {
      const auto found = std::ranges::find(node.list, canonical(chosen[i], node.scalar), &Node::bits);
      label = found == node.list.end() ? node.label : (*found)->label;
      budget_.work += node.list.size();
    }
    ways[label].add(list_[i]);
  }
  budget_.work += 40 + u64{6} * count_;
  if (on_device_) {
    // A warp is split if any of its lanes goes another way than its first.
    LaneSet with_first;
    for (const auto& [way, set] : ways) {
      for (u32 warp = 0; warp < warps_; ++warp) {
        if ((set.warps[warp] & (0 - running_.warps[warp]) & running_.warps[warp]) != 0)
          with_first.warps[warp] = set.warps[warp];
      }
    }
    surroundings_->branched(*node.site, running_, with_first);
  }
  for (const auto& [way, set] : ways) wait(way, set);
  count_ = 0;
  if (node.b->has_labels) execute(*node.b);
  return {};
}

Value Machine::jump(const Node& node) {
  wait(node.label, running_);
  count_ = 0;
  return {};
}

Value Machine::label(const Node& node) {
  resume(node.label);
  return {};
}

Value Machine::finally(const Node& node) {
  const LaneSet all = running_;
  execute(*node.a);
  const LaneSet went_on = count_ > 0 ? running_ : LaneSet{};
  activate(all);
  execute(*node.b);
  activate(went_on);
  return {};
}

}  // namespace gridscope::trace
