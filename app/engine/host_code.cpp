#include "app/engine/host_code.hpp"

#include <algorithm>
#include <span>

#include "app/lang/errors.hpp"

namespace gridscope::trace {
namespace {

using namespace lang;
using Do = HostCode::Do;

Do stepFor(const Node& node) {
  const auto kind = u8(node.arithmetic);
  if (node.arithmetic <= Arithmetic::Multiply)
    return Do(kind + u8(node.scalar == Scalar::F32   ? Do::AddFloat
                        : node.scalar == Scalar::F64 ? Do::AddDouble
                                                     : Do::Add));
  if (node.arithmetic == Arithmetic::Less && node.scalar == Scalar::I32) return Do::LessInt;
  return divides(node.arithmetic) && !isFloating(node.scalar) ? Do::Divide : Do::Operate;
}

class HostCompiler {
 public:
  HostCompiler(HostCode& code, u32 first_register, const std::function<u64(const Node&)>& address_of)
      : code_(code), first_(first_register), address_of_(address_of) {}

  void statement(const Node& node) {
    if (node.op == Op::Block && !node.has_labels) {
      for (const Node* step : node.list) statement(*step);
    } else if (isFull() && node.op != Op::Jump) {
      add({.what = Do::Execute, .node = &node});
    } else if (node.op == Op::If) {
      branch(node, [&](const Node& side) { statement(side); });
    } else if (node.op == Op::Loop) {
      loop(node);
    } else if (node.op == Op::Jump && node.label - code_.loops[loop_].node->label <= 1 &&
               node.label != kReturnLabel) {
      exits_.push_back(add({.what = Do::Jump, .node = &node}));
    } else if (node.op >= Op::Call) {
      add({.what = Do::Execute, .node = &node});
    } else if (node.op == Op::Sequence) {
      for (const Node* step : node.list) statement(*step);
    } else {
      value(node);
    }
  }

 private:
  [[nodiscard]] bool isFull() const { return code_.registers > 400 || code_.loops.size() > 100; }
  [[nodiscard]] u32 here() const { return u32(code_.steps.size()); }
  u32 fresh() { return first_ + code_.registers++; }

  u32 add(HostCode::Step step) {
    step.loop = loop_;
    if (step.what == Do::Move) step.b = step.a;
    code_.steps.push_back(step);
    ++cost_;
    return here() - 1;
  }

  u32 constant(u64 bits) {
    const auto known = std::ranges::find(code_.constants, bits, &std::pair<u32, u64>::second);
    return known != code_.constants.end() ? known->first : code_.constants.emplace_back(fresh(), bits).first;
  }

  void branch(const Node& node, const std::function<void(const Node&)>& side, u32 to = 0) {
    const u32 test = add({.what = Do::Branch, .to = to, .a = value(*node.a), .node = &node});
    side(*node.b);
    const u32 skip = node.c != nullptr ? add({.what = Do::Jump}) : test;
    code_.steps[test].target = here();
    if (node.c != nullptr) side(*node.c);
    code_.steps[skip].target = here();
    code_.steps[test].bits = here();
  }

  void loop(const Node& node) {
    const Scoped inside(loop_, u16(code_.loops.size()));
    const Scoped own_exits(exits_, {});
    const Scoped own_cost(cost_, 2);
    code_.loops.push_back({&node});
    add({.what = Do::StartLoop, .node = &node});
    const u32 first_test = node.tests_first ? add({.what = Do::Jump}) : 0;
    const u32 body = here();
    statement(*node.b);
    code_.loops[loop_].next = here();
    if (node.c != nullptr) statement(*node.c);
    if (node.tests_first) code_.steps[first_test].target = here();
    const u32 test = value(*node.a);
    add({.what = Do::Repeat, .a = test, .target = body, .bits = cost_, .node = &node});
    code_.loops[loop_].end = add({.what = Do::EndLoop});
    for (const u32 exit : exits_)
      code_.steps[exit].target =
          code_.steps[exit].node->label == node.label ? code_.loops[loop_].end : code_.loops[loop_].next;
  }

  // A variable's register must be copied if that may change before it is used.
  u32 valueBefore(const Node& node, const Node& later) {
    const u32 own = value(node);
    return own < first_ && later.has_effects
               ? code_.steps[add({.what = Do::Move, .to = fresh(), .a = own})].to
               : own;
  }

  HostCode::Step indexing(Do what, const Node& address, const Node& node) {
    if (address.op != Op::Offset) return {.what = what, .a = value(address), .b = constant(0), .node = &node};
    const bool is_int = address.b->op == Op::Widen && address.b->scalar == Scalar::I32;
    const u32 base = valueBefore(*address.a, *address.b);
    return {.what = what,
            .index_is_int = is_int,
            .a = base,
            .b = value(is_int ? *address.b->a : *address.b),
            .bits = address.bits,
            .node = &node};
  }

  HostCode::Step operation(const Node& node) {
    if (node.op == Op::Load || node.op == Op::Offset)
      return node.op == Op::Load ? indexing(Do::Load, *node.a, node) : indexing(Do::Offset, node, node);
    if (node.op == Op::Binary) {
      const u32 left = valueBefore(*node.a, *node.b);
      return {.what = stepFor(node), .a = left, .b = value(*node.b), .node = &node};
    }
    if (node.op == Op::Convert || (node.op == Op::Widen && node.scalar == Scalar::I32)) {
      const u32 operand = value(*node.a);
      return {.what = node.op == Op::Widen ? Do::WidenInt : Do::Operate,
              .a = operand,
              .b = operand,
              .node = &node};
    }
    if (isPure(nativeOf(node)) && node.list.size() <= 2) {
      const u32 last = valueBefore(*node.list.back(), *node.list[0]);
      return {.what = Do::CallPure,
              .a = node.list.size() == 1 ? last : value(*node.list[0]),
              .b = last,
              .node = &node};
    }
    return {.what = Do::Evaluate, .node = &node};
  }

  // The register that holds it: `to`, if that is given.
  u32 value(const Node& node, std::optional<u32> to = {}) {
    const auto moved = [&](u32 from) {
      return !to || *to == from ? from : code_.steps[add({.what = Do::Move, .to = *to, .a = from})].to;
    };
    switch (isFull() ? Op::Unknown : node.op) {
      case Op::Constant: return moved(constant(node.bits));
      case Op::Address: return moved(constant(address_of_(node)));
      case Op::Get: return moved(node.variable->slot);
      case Op::Narrow: return value(*node.a, to);
      case Op::Declare:
      case Op::Set: return moved(value(*node.a, node.variable->slot));
      case Op::Sequence:
        for (const Node* step : std::span(node.list).first(node.list.size() - 1)) statement(*step);
        return value(*node.list.back(), to);
      case Op::Store: {
        const u32 stored = valueBefore(*node.b, *node.a);
        HostCode::Step step = indexing(Do::Store, *node.a, node);
        step.to = stored;
        add(step);
        return moved(stored);
      }
      case Op::Choose: {
        const u32 result = fresh();
        branch(node, [&](const Node& side) { value(side, result); }, result);
        return moved(result);
      }
      default: {
        HostCode::Step step =
            isFull() ? HostCode::Step{.what = Do::Evaluate, .node = &node} : operation(node);
        step.to = to ? *to : fresh();
        cost_ += step.what == Do::CallPure ? 12 : step.what >= Do::Operate ? 2 : 0;
        return code_.steps[add(step)].to;
      }
    }
  }

  HostCode& code_;
  u32 first_;
  const std::function<u64(const Node&)>& address_of_;
  u16 loop_ = 0;
  std::vector<u32> exits_;  // the steps for `break` and `continue`
  u64 cost_ = 0;            // of a turn
};

}  // namespace

HostCode::HostCode(const lang::Node& loop, u32 first_register,
                   const std::function<u64(const lang::Node&)>& address_of) {
  HostCompiler(*this, first_register, address_of).statement(loop);
  steps.emplace_back();
}

}  // namespace gridscope::trace
