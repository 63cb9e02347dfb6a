// From a function's tree to its flat code. Instructions keep the order of the source, which the engine relies
// on: of two threads that have gone different ways, the one at the earlier instruction runs first.
#include <algorithm>
#include <map>
#include <set>

#include "app/lang/errors.hpp"
#include "app/lang/flat_code.hpp"
#include "app/lang/liveness.hpp"
#include "app/lang/load_roles.hpp"

namespace gridscope::lang {
namespace {

constexpr size_t kMostInstructions = 1'000'000;

// Whether computing it for threads that do not need it changes nothing that anyone counts or checks.
bool isFreeToCompute(const Node& node) {
  if (node.depth > 5) return false;
  const bool is_counted = isFloating(node.scalar) ? !compares(node.arithmetic) : divides(node.arithmetic);
  const bool is_plain = node.op == Op::Constant || node.op == Op::Get || node.op == Op::BuiltIn ||
                        node.op == Op::Convert || node.op == Op::Widen || node.op == Op::Narrow ||
                        (node.op == Op::Binary && !is_counted) ||
                        (node.op == Op::Choose && node.site == nullptr);
  bool is_free = is_plain;
  forEachChild(node, [&](const Node* child) { is_free = is_free && isFreeToCompute(*child); });
  return is_free;
}

void collectLabels(const Node& node, std::set<u32>& labels) {
  if (node.op == Op::Label) labels.insert(node.label);
  if (node.op == Op::Loop) labels.insert({node.label, node.label + 1});
  if (node.op >= Op::Block) forEachChild(node, [&](const Node* child) { collectLabels(*child, labels); });
}

u32 slotsUsedIn(const Node& node) {
  u32 count = node.variable != nullptr && node.variable->inFrame() ? node.variable->slot + 1 : 0;
  forEachChild(node, [&](const Node* child) { count = std::max(count, slotsUsedIn(*child)); });
  return count;
}

class Flattener {
 public:
  Flattener(const Function* function, u32 slots, bool on_device) : on_device_(on_device) {
    code_.function = function;
    code_.register_count = slots;
    zero_ = constant(0);
  }

  FlatFunction ofBody() {
    const Function& function = *code_.function;
    statement(*function.body);

    if (function.may_lack_result) add({.opcode = Opcode::Return, .a = resultRegister(), .bits = 1});
    place(kReturnLabel);
    return finish(resultRegister());
  }

  FlatFunction ofExpression(const Node& node) { return finish(value(node)); }

 private:
  using Target = std::optional<u32>;  // the register that a value should end up in

  // A scope with a destructor or the like, which every jump out of it must run first.
  struct Cleanup {
    const Node* code = nullptr;
    std::set<u32> labels_inside;
  };

  static constexpr u32 kUnused = UINT32_MAX;

  FlatFunction finish(u32 result) {
    add({.opcode = Opcode::Return, .a = result});

    if (on_device_) {
      findLiveRanges(code_, temporaries_);
      findLoadRoles(code_, temporaries_);
    }
    return std::move(code_);
  }

  [[nodiscard]] u32 here() const { return u32(code_.instructions.size()); }
  [[nodiscard]] u32 resultRegister() const {
    return code_.function->result != nullptr ? code_.function->result->slot : zero_;
  }

  // An instruction as it is written here, with kUnused for the registers that it does not name.
  struct Draft {
    Opcode opcode = Opcode::Move;
    Scalar scalar = Scalar::U64;
    Arithmetic arithmetic = Arithmetic::Add;
    Scalar index = Scalar::U64;
    u32 to = kUnused;
    u32 a = kUnused;
    u32 b = kUnused;
    u32 c = kUnused;
    u32 times = kUnused;
    u32 plus = kUnused;
    u64 bits = 0;
    const Node* node = nullptr;
    std::vector<u32> arguments;
  };

  u32 add(Draft draft) {
    if (here() >= kMostInstructions) overLimit({}, "a function is over the limit of 1,000,000 instructions");
    const auto given = [&](u32 reg) { return reg == kUnused ? zero_ : reg; };
    const bool calculates = draft.opcode == Opcode::Binary || draft.opcode == Opcode::Branch ||
                            draft.opcode == Opcode::Repeat || draft.opcode == Opcode::Advance;
    if (calculates || draft.opcode == Opcode::MultiplyAdd) draft.scalar = std::max(draft.scalar, Scalar::I32);
    code_.instructions.push_back({.opcode = draft.opcode,
                                  .scalar = draft.scalar,
                                  .arithmetic = draft.arithmetic,
                                  .index = draft.index,
                                  .to = given(draft.to),
                                  .a = given(draft.a),
                                  .b = given(draft.b),
                                  .c = given(draft.c),
                                  .times = draft.times == kUnused ? constant(1) : draft.times,
                                  .plus = given(draft.plus),
                                  .bits = draft.bits,
                                  .variant = variantOf(draft.opcode, draft.scalar, draft.arithmetic),
                                  .starts_statement = std::exchange(starts_statement_, false),
                                  .is_result_used = draft.node != unused_,
                                  .loop = loop_,
                                  .operation = calculates ? &arithmetic(draft.arithmetic, draft.scalar)
                                               : draft.opcode == Opcode::Convert ? draft.node->operation
                                                                                 : nullptr,
                                  .node = draft.node,
                                  .arguments = std::move(draft.arguments)});
    ++(loop_ == kNoLoop ? code_.length : code_.loops[loop_].length);
    return here() - 1;
  }

  // Registers

  u32 newRegister() { return code_.register_count++; }

  u32 constant(u64 bits) {
    const auto [found, is_new] = constants_.try_emplace(bits, code_.register_count);
    if (is_new) code_.constants.emplace_back(newRegister(), bits);
    return found->second;
  }

  // Temporaries are taken and given back like a stack.
  u32 temporary() {
    if (top_ == temporaries_.size()) temporaries_.push_back(newRegister());
    return temporaries_[top_++];
  }

  u32 moved(u32 from, Target to) {
    if (to && *to != from) add({.to = *to, .a = from});
    return to.value_or(from);
  }

  // Expressions

  // A variable must be copied if something may change it before its value is used.
  u32 operand(const Node& node, bool may_change) {
    const u32 own = value(node);
    const bool is_variable = own < zero_;
    return is_variable && may_change ? moved(own, temporary()) : own;
  }

  // The host is faster for having a * b + c in one instruction. Null unless this is such a sum.
  [[nodiscard]] std::pair<const Node*, const Node*> productAndRest(const Node& sum) const {
    if (on_device_ || sum.op != Op::Binary || sum.arithmetic != Arithmetic::Add || sum.has_effects) return {};
    for (const auto& [product, rest] : {std::pair(sum.a, sum.b), std::pair(sum.b, sum.a)}) {
      if (product->op == Op::Binary && product->arithmetic == Arithmetic::Multiply &&
          product->scalar == sum.scalar && !pinned_.contains(product))
        return {product, rest};
    }
    return {};
  }

  // The address in a Load, a Store or an Offset.
  Draft element(Opcode opcode, const Node& address, const Node& node) {
    // A subscript that must stay in its row is checked by an Offset of its own.
    if (address.op != Op::Offset || (on_device_ && address.site != nullptr && &address != &node))
      return {.opcode = opcode, .scalar = node.scalar, .a = value(address), .node = &node};
    const bool widens = address.b->op == Op::Widen && !pinned_.contains(address.b);
    const Node& index = widens ? *address.b->a : *address.b;
    Draft draft{.opcode = opcode,
                .scalar = node.scalar,
                .index = widens ? address.b->scalar : Scalar::U64,
                .a = operand(*address.a, index.has_effects),
                .bits = address.bits,
                .node = &node};
    const auto [product, rest] = productAndRest(index);
    draft.b = value(product != nullptr ? *product->a : index);
    if (product != nullptr) draft.times = value(*product->b);
    if (product != nullptr) draft.plus = value(*rest);
    return draft;
  }

  Draft multiplyAdd(const Node& node, const Node& a, const Node& b, const Node& c) {
    const u32 first = operand(a, b.has_effects || c.has_effects);
    const u32 second = operand(b, c.has_effects);
    return {.opcode = Opcode::MultiplyAdd,
            .scalar = node.scalar,
            .a = first,
            .b = second,
            .c = value(c),
            .node = &node};
  }

  Draft binary(const Node& node) {
    if (const auto [product, rest] = productAndRest(node); product != nullptr)
      return multiplyAdd(node, *product->a, *product->b, *rest);
    const u32 left = operand(*node.a, node.b->has_effects);
    return {.opcode = Opcode::Binary,
            .scalar = node.scalar,
            .arithmetic = node.arithmetic,
            .a = left,
            .b = value(*node.b),
            .node = &node};
  }

  // Host compilers evaluate a call's last argument first.
  std::vector<u32> argumentsOf(const std::vector<Node*>& list, bool backward) {
    auto effects_left = std::ranges::count_if(list, &Node::has_effects);
    std::vector<u32> registers(list.size());
    for (size_t turn = 0; turn < list.size(); ++turn) {
      const size_t i = backward ? list.size() - 1 - turn : turn;
      effects_left -= list[i]->has_effects ? 1 : 0;
      registers[i] = operand(*list[i], effects_left > 0);
    }
    return registers;
  }

  Draft call(const Node& node) {
    const bool has_body = node.function == nullptr || node.function->body != nullptr;
    if (!has_body && !node.function->is_library) return {.opcode = Opcode::Unknown, .node = &node};
    const u32 pointer = node.function == nullptr ? operand(*node.a, true) : kUnused;
    return {.opcode = has_body ? Opcode::Call : Opcode::CallNative,
            .a = pointer,
            .node = &node,
            .arguments = argumentsOf(node.list, !on_device_ && !(has_body && node.in_order))};
  }

  Draft operation(const Node& node) {
    switch (node.op) {
      case Op::Address: return {.opcode = Opcode::Address, .bits = node.variable->id, .node = &node};
      case Op::BuiltIn: return {.opcode = Opcode::BuiltIn, .bits = node.bits, .node = &node};
      case Op::Load: return element(Opcode::Load, *node.a, node);
      case Op::Offset: return element(Opcode::Offset, node, node);
      case Op::Binary: return binary(node);
      case Op::MultiplyAdd: return multiplyAdd(node, *node.a, *node.b, *node.c);
      case Op::Convert:
        return {.opcode = Opcode::Convert, .scalar = node.scalar, .a = value(*node.a), .node = &node};
      case Op::Widen:
        return {.opcode = Opcode::Widen, .scalar = node.scalar, .a = value(*node.a), .node = &node};
      case Op::Narrow: return {.opcode = Opcode::Narrow, .a = value(*node.a), .node = &node};
      case Op::Choose: {
        const u32 test = value(*node.a);
        const u32 yes = value(*node.b);
        return {.opcode = Opcode::Select, .a = test, .b = yes, .c = value(*node.c), .node = &node};
      }
      case Op::Call: return call(node);
      default: return {.opcode = Opcode::Unknown, .node = &node};
    }
  }

  u32 assign(const Node& node) {
    const u32 slot = node.variable->slot;
    const u32 start = here();
    value(*node.a, slot);
    // The assignment is told by the instruction that makes it.
    const bool is_made = here() > start && code_.instructions.back().writesRegister() &&
                         code_.instructions.back().to == slot &&
                         code_.instructions.back().assignment == nullptr;
    if (!is_made) add({.to = slot, .a = slot});
    code_.instructions.back().assignment = &node;
    return slot;
  }

  u32 store(const Node& node) {
    const u32 stored = operand(*node.b, node.a->has_effects);
    const Scoped release(top_, top_);
    Draft draft = element(Opcode::Store, *node.a, node);
    draft.c = stored;
    add(std::move(draft));
    return stored;
  }

  u32 copyOrClear(const Node& node) {
    const u32 source = node.op == Op::Copy ? operand(*node.b, node.a->has_effects) : kUnused;
    const u32 address = value(*node.a);
    add({.opcode = node.op == Op::Copy ? Opcode::Copy : Opcode::Clear,
         .a = address,
         .b = source,
         .bits = node.bits,
         .node = &node});
    return address;
  }

  // A ?: or && whose sides must not both be computed.
  u32 choose(const Node& node) {
    const u32 result = newRegister();
    const u32 test = operand(*node.a, node.has_effects);
    const u32 branch = add(truthOf(Opcode::Branch, test, node));
    twoWays(branch, [&] { valueApart(*node.b, result); }, [&] { valueApart(*node.c, result); });
    add({.opcode = Opcode::Inherit, .to = result, .a = result, .b = test});
    return result;
  }

  void valueApart(const Node& node, Target to = {}) {
    const Scoped release(top_, top_);
    value(node, to);
  }

  u32 note(const Node& node) {
    if (on_device_) return value(*node.a);
    std::vector<u32> quotients;
    for (const Suspect& suspect : node.definition->suspects) {
      if (suspect.dividend == nullptr) continue;
      quotients.push_back(operand(*suspect.dividend, true));
      quotients.push_back(operand(*suspect.divisor, true));
    }
    const u32 own = value(*node.a);
    add({.opcode = Opcode::Note,
         .a = node.b != nullptr ? value(*node.b) : own,
         .node = &node,
         .arguments = std::move(quotients)});
    return own;
  }

  u32 launch(const Node& node) {
    std::vector<Node*> all{node.a};
    all.insert(all.end(), node.list.begin(), node.list.end());
    add({.opcode = Opcode::Launch, .node = &node, .arguments = argumentsOf(all, false)});
    return zero_;
  }

  u32 sequence(const Node& node, Target to) {
    if (node.list.empty()) return moved(zero_, to);
    const bool is_unused = unused_ == &node;
    for (size_t i = 0; i + 1 < node.list.size(); ++i) valueApart(*node.list[i]);
    if (is_unused) unused_ = node.list.back();
    return value(*node.list.back(), to);
  }

  u32 compute(const Node& node, Target to) {
    if (node.op >= Op::Block) return control(node), moved(zero_, to);
    if (node.op == Op::Choose && !(isFreeToCompute(*node.b) && isFreeToCompute(*node.c)))
      return moved(choose(node), to);
    switch (node.op) {
      case Op::Constant: return moved(constant(node.bits), to);
      case Op::GetUnset: add({.opcode = Opcode::ReadUnset, .node = &node}); [[fallthrough]];
      case Op::Get: return moved(node.variable->slot, to);
      case Op::Declare:
      case Op::Set: return moved(assign(node), to);
      case Op::Store: return moved(store(node), to);
      case Op::Copy:
      case Op::Clear: return moved(copyOrClear(node), to);
      case Op::Sequence: return sequence(node, to);
      case Op::Note: return moved(note(node), to);
      case Op::Launch: return moved(launch(node), to);
      default: break;
    }
    if (node.op == Op::Narrow && !on_device_) return value(*node.a, to);
    const size_t mark = top_;
    Draft draft = operation(node);
    top_ = mark;
    draft.to = to ? *to : temporary();
    return code_.instructions[add(std::move(draft))].to;
  }

  // Gives the register that holds it.
  u32 value(const Node& node, Target to = {}) {
    const auto pinned = pinned_.find(&node);
    return pinned == pinned_.end() ? compute(node, to) : moved(compute(node, pinned->second), to);
  }

  // Statements

  Draft truthOf(Opcode opcode, u32 test, const Node& node) const {
    return {.opcode = opcode, .arithmetic = Arithmetic::NotEqual, .a = test, .b = zero_, .node = &node};
  }

  // The test of an If, a Loop or a Choose. A comparison becomes part of the branch.
  Draft condition(Opcode opcode, const Node& node) {
    const Scoped release(top_, top_);
    const Node& test = *node.a;
    if (test.op != Op::Binary || !compares(test.arithmetic)) return truthOf(opcode, value(test), node);
    Draft draft = binary(test);
    draft.opcode = opcode;
    draft.node = &node;
    return draft;
  }

  void twoWays(u32 branch, const auto& yes, const auto& no) {
    yes();
    const u32 skip = add({.opcode = Opcode::Jump});
    code_.instructions[branch].target = here();
    no();
    code_.instructions[skip].target = code_.instructions[branch].join = here();
  }

  void ifStatement(const Node& node) {
    const u32 branch = add(condition(Opcode::Branch, node));
    const bool only_returns = node.c != nullptr && node.c->op == Op::Jump && node.c->label == kReturnLabel;
    if (only_returns) {
      // Those threads leave first, so that no barrier in the other side misses them.
      const u32 skip = add({.opcode = Opcode::Jump});
      code_.instructions[branch].target = here();
      statement(*node.c);
      code_.instructions[skip].target = here();
      statement(*node.b);
    } else if (node.c != nullptr) {
      twoWays(branch, [&] { statement(*node.b); }, [&] { statement(*node.c); });
    } else {
      statement(*node.b);
      code_.instructions[branch].target = here();
    }
    code_.instructions[branch].join = here();
  }

  // A loop's bound and step are kept in registers of their own, where the engine can see whether it will end.
  u32 pin(const Node& node) {
    if (node.op == Op::Constant) return constant(node.bits);
    if (node.op == Op::Get || node.op == Op::GetUnset) return node.variable->slot;
    return pinned_.contains(&node) ? pinned_[&node] : pinned_[&node] = newRegister();
  }

  u32 startLoop(FlatLoop loop) {
    loop.is_outermost = loop_ == kNoLoop;
    for (const Counter& counter : loop.shape.counters)
      loop.counters.push_back({pin(*counter.bound), pin(*counter.step)});
    code_.loops.push_back(std::move(loop));
    return code_.instructions[add({.opcode = Opcode::StartLoop})].loop = u32(code_.loops.size() - 1);
  }

  // The usual i++ becomes part of the test i < n.
  void takeInStep(Draft& test) {
    const Instruction& step = code_.instructions.back();
    if (step.opcode != Opcode::Binary || step.arithmetic != Arithmetic::Add || isFloating(step.scalar) ||
        isFloating(test.scalar) || test.arithmetic != Arithmetic::Less || step.to != test.a ||
        step.a != test.a || test.b == test.a)
      return;
    test.opcode = Opcode::Advance;
    test.to = test.a;
    test.c = step.b;
    code_.instructions.pop_back();
  }

  [[nodiscard]] bool isStraight(u32 first, u32 end) const {
    using enum Opcode;
    constexpr u32 kLongest = 64;
    constexpr std::array kPlain{Move,  Address, Binary, MultiplyAdd, Convert,
                                Widen, Select,  Offset, Load,        Store};
    const auto is_plain = [&](const Instruction& each) {
      return std::ranges::count(kPlain, each.opcode) > 0;
    };
    return end - first <= kLongest &&
           std::ranges::all_of(std::span(code_.instructions).subspan(first, end - first), is_plain);
  }

  // The test stands both before the body and after it, so that a turn takes only one branch.
  void loopStatement(const Node& node) {
    const Scoped inside(loop_, startLoop({.where = node.where, .shape = shapeOf(node)}));
    const u32 first_test = node.tests_first ? add(condition(Opcode::Branch, node)) : 0;
    const u32 body = here();
    statement(*node.b);
    place(node.label + 1);
    const u32 step = here();
    if (node.c != nullptr) statement(*node.c);
    Draft test = condition(Opcode::Repeat, node);
    if (!on_device_ && here() == step + 1) takeInStep(test);
    Instruction& repeat = code_.instructions[add(std::move(test))];
    repeat.target = body;
    repeat.bits = code_.loops[loop_].length;
    repeat.ends_straight_loop = repeat.opcode == Opcode::Advance && isStraight(body, here() - 1);
    repeat.join = here();
    if (node.tests_first)
      code_.instructions[first_test].target = code_.instructions[first_test].join = here();
    place(node.label);
    add({.opcode = Opcode::EndLoop});
  }

  void switchStatement(const Node& node) {
    const u32 at = add({.opcode = Opcode::Switch, .scalar = node.scalar, .a = value(*node.a), .node = &node});
    statement(*node.b);
    // With no default, the label is the one after the switch.
    const auto placeOf = [&](u32 label) { return labels_.contains(label) ? labels_[label] : here(); };
    Instruction& head = code_.instructions[at];
    for (const Node* one : node.list) head.arguments.push_back(placeOf(one->label));
    head.target = placeOf(node.label);
    head.join = here();
  }

  void place(u32 label) {
    for (const u32 jump : std::exchange(jumps_[label], {})) code_.instructions[jump].target = here();
  }

  void labelStatement(const Node& node) {
    place(node.label);
    labels_[node.label] = here();
    if (node.where.line == 0 || code_.function == nullptr) return;
    // A goto may come back here, and then all of the function may be its loop.
    goto_loops_[node.label] =
        startLoop({.where = node.where, .is_goto = true, .shape = shapeOfGoto(*code_.function)});
  }

  void jumpStatement(const Node& node) {
    std::vector<Cleanup> open = cleanups_;
    for (; !cleanups_.empty() && !cleanups_.back().labels_inside.contains(node.label);) {
      const Node& cleanup = *cleanups_.back().code;
      cleanups_.pop_back();
      statement(cleanup);
    }
    cleanups_ = std::move(open);
    if (node.label == kReturnLabel && code_.function != nullptr && code_.function->is_kernel) {
      add({.opcode = Opcode::Return});  // at once, since a thread that has returned holds up no barrier
    } else if (const auto loop = goto_loops_.find(node.label); loop != goto_loops_.end()) {
      Instruction& repeat = code_.instructions[add(truthOf(Opcode::Repeat, constant(1), node))];
      repeat.target = labels_[node.label] + 1;
      repeat.loop = loop->second;
      repeat.bits = here() - repeat.target;
      repeat.join = here();
    } else {
      jumps_[node.label].push_back(add({.opcode = Opcode::Jump}));
    }
  }

  void finallyStatement(const Node& node) {
    collectLabels(*node.a, cleanups_.emplace_back(Cleanup{node.b}).labels_inside);
    statement(*node.a);
    cleanups_.pop_back();
    statement(*node.b);
  }

  void control(const Node& node) {
    switch (node.op) {
      case Op::If: return ifStatement(node);
      case Op::Loop: return loopStatement(node);
      case Op::Switch: return switchStatement(node);
      case Op::Label: return labelStatement(node);
      case Op::Jump: return jumpStatement(node);
      case Op::Finally: return finallyStatement(node);
      default:
        for (const Node* step : node.list) statement(*step);
    }
  }

  void statement(const Node& node) {
    starts_statement_ = true;
    const Scoped unused(unused_, &node);
    valueApart(node);
  }

  FlatFunction code_;
  bool on_device_;
  u32 zero_ = 0;  // the first register after the function's slots
  std::map<u64, u32> constants_;
  std::vector<u32> temporaries_;
  size_t top_ = 0;
  std::map<const Node*, u32> pinned_;
  std::map<u32, std::vector<u32>> jumps_;  // to each label that has not been placed yet
  std::map<u32, u32> labels_;              // their places
  std::map<u32, u32> goto_loops_;          // by label
  std::vector<Cleanup> cleanups_;
  u32 loop_ = kNoLoop;
  bool starts_statement_ = false;  // the next instruction does
  const Node* unused_ = nullptr;   // the expression that is a statement
};

}  // namespace

FlatFunction flatten(const Function& function, bool on_device) {
  return Flattener(&function, function.slot_count, on_device).ofBody();
}

FlatFunction flatten(const Node& expression) {
  return Flattener(nullptr, slotsUsedIn(expression), false).ofExpression(expression);
}

}  // namespace gridscope::lang
