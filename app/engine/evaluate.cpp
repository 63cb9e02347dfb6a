// Expressions that touch no memory.
#include <algorithm>
#include <cmath>

#include "app/engine/machine.hpp"

namespace gridscope::trace {

using namespace lang;

// In the order of Op.
const Machine::Evaluator Machine::kEvaluators[] = {nullptr,
                                                   nullptr,
                                                   through<&Machine::getUnset>,
                                                   through<&Machine::set>,
                                                   through<&Machine::set>,
                                                   through<&Machine::address>,
                                                   through<&Machine::builtIn>,
                                                   through<&Machine::load>,
                                                   through<&Machine::store>,
                                                   through<&Machine::copy>,
                                                   through<&Machine::clear>,
                                                   through<&Machine::offset>,
                                                   through<&Machine::binary>,
                                                   through<&Machine::multiplyAdd>,
                                                   through<&Machine::convert>,
                                                   through<&Machine::widen>,
                                                   through<&Machine::narrow>,
                                                   through<&Machine::choose>,
                                                   through<&Machine::sequence>,
                                                   through<&Machine::call>,
                                                   through<&Machine::launch>,
                                                   through<&Machine::note>,
                                                   through<&Machine::unknown>,
                                                   through<&Machine::block>,
                                                   through<&Machine::branch>,
                                                   through<&Machine::loop>,
                                                   through<&Machine::dispatch>,
                                                   through<&Machine::label>,
                                                   through<&Machine::jump>,
                                                   through<&Machine::finally>};

Value Machine::evaluateAloud(const Node& node) {
  const Value value = evaluateQuietly(node);
  if (node.op < Op::Block && onlooker_ != nullptr) onlooker_->computed(node, lanes(), value);
  return value;
}

Value Machine::evaluateApart(const Node& node, Doubt& is_doubtful) {
  const Doubt before = std::exchange(doubt_, control_doubt_);
  const Value value = evaluate(node);
  is_doubtful = doubt_;
  doubt_ |= before;
  return value;
}

Value Machine::getUnset(const Node& node) {
  surroundings_->readUnset(*node.variable, list_[0]);
  return evaluate({.op = Op::Get, .variable = node.variable});
}

Value Machine::set(const Node& node) {
  const StainsApart apart(*this);
  const Value value = evaluate(*node.a);
  Slot& slot = frame_[node.variable->slot];
  if (node.op == Op::Declare) slot.scope = has_parked_lanes_ ? block_lanes_ : count_;
  assign(slot, value);
  if (watched_ && !node.variable->name.empty())
    show(node.variable, node.where, node.variable->type, value, Use::Store);
  return value;
}

Value Machine::address(const Node& node) {
  u64& address = addresses_[node.variable->id];
  if (address == 0) {
    address = surroundings_->addressOf(*node.variable);
    placed_.push_back(node.variable);
  }
  return Value::uniform(address);
}

Value Machine::builtIn(const Node& node) {
  const auto axis = int(node.bits % 3);
  if (node.bits >= 3 || built_ins_[2][axis] == 1)
    return Value::uniform(built_ins_[size_t(node.bits / 3)][axis]);
  return byPosition(thread_idx_[axis], nullptr);
}

Value Machine::offset(const Node& node) {
  const size_t mark = top_;
  const Value base = evaluateBefore(*node.a, *node.b);
  const Value index = evaluate(*node.b);
  const u64 scale = node.bits;
  if (node.site != nullptr) checkRow(node, base, index);
  if (base.each == nullptr && index.each == nullptr)
    return Value::uniform(moved(base.bits, index.bits * scale));
  u64* drift = nullptr;
  if (base.drifts() != nullptr || index.drifts() != nullptr) {
    drift = fresh();
    for (u32 i = 0; i < count_; ++i) drift[i] = base.driftAt(i) + index.driftAt(i) * scale;
  } else {
    top_ = mark;
  }
  u64* results = fresh();
  const Operand a = base.operand();
  const Operand b = index.operand();
  for (size_t i = 0, count = count_; i < count; ++i)
    results[i] = moved(a.values[i * a.stride], b.values[i * b.stride] * scale);
  return Value::varying(results, drift);
}

void Machine::checkRow(const Node& node, Value row, Value index) {
  u64 highest = index[0];
  for (size_t i = 1, count = index.each != nullptr ? count_ : 0; i < count; ++i)
    highest = std::max(highest, index.each[i]);
  for (u32 i = 0; highest >= node.label && !doubt_ && i < count_; ++i) {
    if (index[i] >= node.label) surroundings_->leftRow(node, row[i], i64(index[i]), list_[i]);
  }
}

Value Machine::binary(const Node& node) {
  const size_t mark = top_;
  const Value a = evaluateBefore(*node.a, *node.b);
  const Value b = evaluate(*node.b);
  if (isFloating(node.scalar) && node.arithmetic <= Arithmetic::Divide) flops_ += count_;
  if (divides(node.arithmetic) && !isFloating(node.scalar) && !doubt_) {
    for (u32 i = 0; i < (b.each != nullptr ? count_ : 1); ++i) {
      if (canonical(b[i], node.scalar) == 0)
        surroundings_->dividedByZero(node.where.line != 0 ? node.where : callSite(), list_[i]);
    }
  }
  if (a.each == nullptr && b.each == nullptr)
    return Value::uniform(node.operation->one(a.bits, b.bits, true));
  const bool drifts = a.drifts() != nullptr || b.drifts() != nullptr;
  if (drifts && node.arithmetic <= Arithmetic::Multiply && !isFloating(node.scalar))
    return drifting(node, a, b);
  top_ = mark;  // each result may take the place of its operand
  u64* results = fresh();
  node.operation->many(results, a.operand(), b.operand(), count_);
  if (divides(node.arithmetic)) budget_.work += u64{3} * count_;
  return Value::varying(results);
}

Value Machine::drifting(const Node& node, Value a, Value b) {
  u64* results = fresh();
  u64* drift = fresh();
  for (u32 i = 0; i < count_; ++i) {
    results[i] = node.operation->one(a[i], b[i], true);
    drift[i] = node.operation->one(a[i] + a.driftAt(i), b[i] + b.driftAt(i), true) - results[i];
  }
  budget_.work += u64{4} * count_;
  return Value::varying(results, drift);
}

Value Machine::multiplyAdd(const Node& node) {
  const size_t mark = top_;
  const Value a = node.has_effects ? kept(evaluate(*node.a)) : evaluate(*node.a);
  const Value b = evaluateBefore(*node.b, *node.c);
  const Value c = evaluate(*node.c);
  if (!on_device_) {
    const u64 product = arithmetic(Arithmetic::Multiply, node.scalar).one(a.bits, b.bits, false);
    return Value::uniform(arithmetic(Arithmetic::Add, node.scalar).one(product, c.bits, false));
  }
  const bool single = node.scalar == Scalar::F32;
  flops_ += u64{2} * count_;
  if (a.each == nullptr && b.each == nullptr && c.each == nullptr)
    return Value::uniform(fused(a.bits, b.bits, c.bits, single));
  top_ = mark;
  u64* results = fresh();
  for (u32 i = 0; i < count_; ++i) results[i] = fused(a[i], b[i], c[i], single);
  budget_.work += u64{3} * count_;
  return Value::varying(results);
}

Value Machine::convert(const Node& node) {
  const size_t mark = top_;
  const Value a = evaluate(*node.a);
  if (a.each == nullptr) return Value::uniform(node.operation->one(a.bits, 0, true));
  top_ = mark;
  u64* results = fresh();
  node.operation->many(results, a.operand(), a.operand(), count_);
  return Value::varying(results);
}

// Here a 32-bit value finally wraps, and what it loses goes on beside it as its drift.
Value Machine::widen(const Node& node) {
  const Value a = evaluate(*node.a);
  const u64 sign = node.scalar == Scalar::I32 ? u64{1} << 31 : 0;
  const auto wrapped = [sign](u64 bits) { return (u64{u32(bits)} ^ sign) - sign; };
  if (a.each == nullptr && wrapped(a.bits) == a.bits) return Value::uniform(wrapped(a.bits));
  u64 lost = a.each == nullptr ? 1 : 0;
  for (size_t i = 0, count = a.each == nullptr ? 0 : count_; i < count; ++i) lost |= (a.each[i] + sign) >> 32;
  budget_.work += count_ / 2;
  if (lost == 0) return Value::varying(a.each);
  u64* results = fresh();
  u64* drift = fresh();
  for (u32 i = 0; i < count_; ++i) {
    results[i] = wrapped(a[i]);
    drift[i] = a[i] - results[i];
  }
  return Value::varying(results, drift);
}

Value Machine::narrow(const Node& node) {
  const Value a = evaluate(*node.a);
  if (a.drifts() == nullptr) return a;
  u64* exact = fresh();
  for (u32 i = 0; i < count_; ++i) exact[i] = a.each[i] + a.drift[i];
  return Value::varying(exact);
}

Value Machine::choose(const Node& node) {
  Value test = evaluate(*node.a);
  if (!on_device_) return evaluate(test.bits != 0 ? *node.b : *node.c);
  if (doubt_ && (node.b->has_effects || node.c->has_effects)) surroundings_->lostTrack();
  std::array<LaneSet, 2> sides;
  const u32 yes = split(test, sides[1], sides[0], node.site);
  if (yes == 0 || yes == count_) return evaluate(yes > 0 ? *node.b : *node.c);
  const u32 count = count_;
  const LaneSet all = running_;
  test = kept(test);
  u64* results = fresh();
  u64* drift = fresh();
  bool drifts = false;
  for (const u64 side : {1, 0}) {
    const size_t mark = top_;
    activate(sides[size_t(side)]);
    const Value part = evaluate(side == 1 ? *node.b : *node.c);
    drifts |= part.drifts() != nullptr;
    for (u32 i = 0, position = 0; i < count; ++i) {
      if (test.each[i] != side) continue;
      results[i] = part[position];
      drift[i] = part.driftAt(position++);
    }
    budget_.work += u64{2} * count;
    top_ = mark;
  }
  activate(all);
  return Value::varying(results, drifts ? drift : nullptr);
}

Value Machine::sequence(const Node& node) {
  const size_t mark = top_;
  const Doubt before = doubt_;
  Value last;
  for (const Node* step : node.list) {
    top_ = mark;
    doubt_ = bool(doubt_);  // a time in one step of `cout << time << sum` says nothing of the next
    last = evaluate(*step);
  }
  doubt_ |= before;
  return last;
}

Value Machine::note(const Node& node) {
  if (on_device_) return evaluate(*node.a);
  const bool left_remainder = std::ranges::any_of(node.definition->suspects, [&](const Suspect& suspect) {
    if (suspect.dividend == nullptr) return false;
    const u64 divisor = u32(evaluate(*suspect.divisor).bits);
    return divisor != 0 && evaluate(*suspect.dividend).bits % divisor != 0;
  });
  const Value value = evaluate(*node.a);
  surroundings_->noted(*node.definition, node.b != nullptr ? evaluate(*node.b).bits : value.bits,
                       left_remainder);
  return value;
}

// In doubt, a real run may well not come here.
Value Machine::unknown(const Node& node) {
  if (node.problem != nullptr && !control_doubt_) surroundings_->reached(*node.problem);
  doubt_ = true;
  return {};
}

}  // namespace gridscope::trace
