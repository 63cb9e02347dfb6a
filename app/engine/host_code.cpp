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

bool is(const Node& node, Do what) { return node.op == Op::Binary && stepFor(node) == what; }

class HostCompiler {
 public:
  HostCompiler(HostCode& code, Slot* frame, Slot* first_register,
               const std::function<u64(const Node&)>& address_of)
      : code_(code), frame_(frame), first_(first_register), address_of_(address_of) {}

  void compile(const Node& node) {
    statement(node);
    add({});
  }

 private:
  void statement(const Node& node) {
    if (node.op == Op::Block && !node.has_labels) {
      for (const Node* step : node.list) statement(*step);
    } else if (!isFull() && node.op == Op::If) {
      branch(node, [&](const Node& side) { statement(side); });
    } else if (!isFull() && node.op == Op::Loop) {
      loop(node);
    } else if (node.op == Op::Jump && node.label - code_.loops[loop_].node->label <= 1 &&
               node.label != kReturnLabel) {
      exits_.push_back(add({.what = Do::Jump, .node = &node}));
    } else if (isFull() || node.op >= Op::Call) {
      add({.what = Do::Execute, .node = &node});
    } else if (node.op == Op::Sequence) {
      for (const Node* step : node.list) statement(*step);
    } else {
      value(node);
    }
  }

  [[nodiscard]] bool isFull() const { return code_.registers > 400 || code_.loops.size() > 100; }
  [[nodiscard]] u32 here() const { return u32(code_.steps.size()); }
  Slot* fresh() { return first_ + code_.registers++; }

  u32 add(HostCode::Step step) {
    step.loop = loop_;
    for (Slot** unused : {&step.to, &step.a, &step.b, &step.c, &step.d})
      *unused = *unused != nullptr ? *unused : constant(0);
    code_.steps.push_back(step);
    ++cost_;
    return here() - 1;
  }

  Slot* constant(u64 bits) {
    const auto known = std::ranges::find(code_.constants, bits, &std::pair<Slot*, u64>::second);
    return known != code_.constants.end() ? known->first : code_.constants.emplace_back(fresh(), bits).first;
  }

  Slot* variable(const Node& node) {
    Slot* slot = frame_ + node.variable->slot;
    if (std::ranges::count(code_.variables, slot) == 0) code_.variables.push_back(slot);
    return slot;
  }

  void branch(const Node& node, const std::function<void(const Node&)>& side, Slot* to = nullptr) {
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
    const u32 next = code_.loops[loop_].next = here();
    if (node.c != nullptr) statement(*node.c);
    const u32 test = here();
    const bool counts = is(*node.a, Do::LessInt);
    HostCode::Step repeat{.what = Do::Repeat, .target = body, .node = &node};
    repeat.a = counts ? valueBefore(*node.a->a, *node.a->b) : constant(0);  // 0 < true
    repeat.b = value(counts ? *node.a->b : *node.a);
    repeat.bits = cost_;
    if (node.tests_first) code_.steps[first_test].target = test;
    // The usual i++ joins the test. The first test, which has none, then stands after it.
    if (const HostCode::Step last = code_.steps.back(); here() == next + 1 && test == here() &&
                                                        last.what == Do::Add && last.to == repeat.a &&
                                                        last.a == repeat.a) {
      code_.steps.pop_back();
      code_.steps[add(repeat)].c = last.b;
      const u32 out = add({.what = Do::Jump});
      code_.steps[out].target = out + 2;
      if (node.tests_first) code_.steps[first_test].target = here();
    }
    add(repeat);
    code_.loops[loop_].end = add({.what = Do::EndLoop});
    for (const u32 exit : exits_)
      code_.steps[exit].target =
          code_.steps[exit].node->label == node.label ? code_.loops[loop_].end : code_.loops[loop_].next;
  }

  // A variable's register must be copied if that may change before it is used.
  Slot* valueBefore(const Node& node, const Node& later) {
    Slot* own = value(node);
    return own < first_ && later.has_effects
               ? code_.steps[add({.what = Do::Move, .to = fresh(), .a = own})].to
               : own;
  }

  // The factors and the rest, if it is a * b + c.
  std::optional<std::array<Slot*, 3>> productPlus(const Node& node) {
    if (node.op != Op::Binary || node.arithmetic != Arithmetic::Add || node.has_effects) return std::nullopt;
    for (const auto& [product, rest] : {std::pair(node.a, node.b), std::pair(node.b, node.a)}) {
      if (is(*product, Do(u8(stepFor(node)) + u8(Arithmetic::Multiply)))) {
        cost_ += 1;
        return std::array{value(*product->a), value(*product->b), value(*rest)};
      }
    }
    return std::nullopt;
  }

  HostCode::Step indexing(Do what, const Node& address, const Node& node) {
    const u32 size = what == Do::Offset ? 0 : sizeOf(node.scalar);
    HostCode::Step step{.what = Do(u8(what) + size / 4), .node = &node};
    step.a = address.op == Op::Offset ? valueBefore(*address.a, *address.b) : value(address);
    if (address.op != Op::Offset) return step;
    const bool is_int = address.b->op == Op::Widen && address.b->scalar == Scalar::I32;
    const Node& index = is_int ? *address.b->a : *address.b;
    step.index_shift = is_int ? 32 : 0;
    step.bits = address.bits;
    const auto parts = productPlus(index);
    step.b = parts ? (*parts)[0] : nullptr;
    step.c = parts ? (*parts)[1] : nullptr;
    step.d = parts ? (*parts)[2] : value(index);
    return step;
  }

  HostCode::Step operation(const Node& node) {
    if (node.op == Op::Load || node.op == Op::Offset)
      return node.op == Op::Load ? indexing(Do::Load, *node.a, node) : indexing(Do::Offset, node, node);
    if (const auto parts = productPlus(node))
      return {.what = Do(u8(stepFor(node)) + 3), .a = (*parts)[0], .b = (*parts)[1], .c = (*parts)[2]};
    if (node.op == Op::Binary) {
      Slot* left = valueBefore(*node.a, *node.b);
      return {.what = stepFor(node), .a = left, .b = value(*node.b), .node = &node};
    }
    if (node.op == Op::Convert || (node.op == Op::Widen && node.scalar == Scalar::I32)) {
      Slot* operand = value(*node.a);
      return {.what = node.op == Op::Widen ? Do::WidenInt : Do::Operate,
              .a = operand,
              .b = operand,
              .node = &node};
    }
    if (isPure(nativeOf(node)) && node.list.size() <= 2) {
      Slot* last = valueBefore(*node.list.back(), *node.list[0]);
      return {.what = Do::CallPure,
              .a = node.list.size() == 1 ? last : value(*node.list[0]),
              .b = last,
              .node = &node};
    }
    return {.what = Do::Evaluate, .node = &node};
  }

  // The register that holds it: `to`, if that is given.
  Slot* value(const Node& node, Slot* to = nullptr) {
    const auto moved = [&](Slot* from) {
      return to == nullptr || to == from ? from
                                         : code_.steps[add({.what = Do::Move, .to = to, .a = from})].to;
    };
    switch (isFull() ? Op::Unknown : node.op) {
      case Op::Constant: return moved(constant(node.bits));
      case Op::Address: return moved(constant(address_of_(node)));
      case Op::Get: return moved(variable(node));
      case Op::Narrow: return value(*node.a, to);
      case Op::Declare:
      case Op::Set: return moved(value(*node.a, variable(node)));
      case Op::Sequence:
        for (const Node* step : std::span(node.list).first(node.list.size() - 1)) statement(*step);
        return value(*node.list.back(), to);
      case Op::Store: {
        Slot* stored = valueBefore(*node.b, *node.a);
        HostCode::Step step = indexing(Do::Store, *node.a, node);
        step.to = stored;
        add(step);
        return moved(stored);
      }
      case Op::Choose: {
        Slot* result = fresh();
        branch(node, [&](const Node& side) { value(side, result); }, result);
        return moved(result);
      }
      default: {
        HostCode::Step step =
            isFull() ? HostCode::Step{.what = Do::Evaluate, .node = &node} : operation(node);
        step.to = to != nullptr ? to : fresh();
        cost_ += step.what == Do::CallPure ? 12 : step.what >= Do::Operate ? 2 : 0;
        return code_.steps[add(step)].to;
      }
    }
  }

  HostCode& code_;
  Slot* frame_;
  Slot* first_;
  const std::function<u64(const Node&)>& address_of_;
  u16 loop_ = 0;
  std::vector<u32> exits_;  // the steps for `break` and `continue`
  u64 cost_ = 0;            // of a turn
};

}  // namespace

HostCode::HostCode(const lang::Node& loop, Slot* frame, Slot* first_register,
                   const std::function<u64(const lang::Node&)>& address_of) {
  HostCompiler(*this, frame, first_register, address_of).compile(loop);
}

}  // namespace gridscope::trace
