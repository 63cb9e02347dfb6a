#include "app/lang/load_roles.hpp"

#include <algorithm>
#include <map>

namespace gridscope::lang {
namespace {

// Following each load through a longer function would take too long, so there none counts as a race.
constexpr size_t kMostFollowed = 5000;

bool updatesAtomically(const Instruction& instruction) {
  const Function* callee = instruction.node != nullptr ? instruction.node->function : nullptr;
  return callee != nullptr && reaches(*callee, isAtomic);
}

// An exchange does not test the element again, so a read before it is no guard, unless it only sets a flag.
bool overwritesBlindly(const Instruction& call) {
  return call.node->function->native == Native::AtomicExch && !call.is_result_used &&
         call.node->list[1]->op != Op::Constant;
}

bool hasEffect(const Instruction& instruction) {
  using enum Opcode;
  return std::ranges::count(std::array{Store, Copy, Clear, Call, CallNative, Jump, Return},
                            instruction.opcode) > 0;
}

// Where a loaded value goes within its function.
struct LoadUses {
  bool decides = false;  // a branch
  bool is_returned = false;
  bool is_compared_and_swapped = false;
  bool escapes = false;  // into memory, an address or a call
};

// An atomic, and the array that it changes. That is null if it cannot be told.
struct Update {
  size_t place = 0;
  const Variable* array = nullptr;

  [[nodiscard]] bool mayBeOf(const Variable* other) const {
    return array == other || array == nullptr || other == nullptr;
  }
};

class RoleFinder {
 public:
  RoleFinder(const FlatFunction& code, std::span<const u32> temporaries)
      : code_(code), temporaries_(temporaries), only_waits_(code.loops.size(), true) {
    for (const Instruction& instruction : code.instructions) {
      if (const Node* set = instruction.assignment) given_[set->variable].push_back(set->a);
      is_atomic_.push_back(updatesAtomically(instruction));
      if (instruction.loop != kNoLoop && hasEffect(instruction)) only_waits_[instruction.loop] = false;
    }
    for (size_t loop = 0; loop < code.loops.size(); ++loop) {
      if (code.loops[loop].is_goto || !code.loops[loop].shape.assigned.empty() ||
          code.loops[loop].shape.rereads())
        only_waits_[loop] = false;
    }
    for (size_t at = 0; at < is_atomic_.size(); ++at) {
      if (!is_atomic_[at] || overwritesBlindly(code.instructions[at])) continue;
      const Node& call = *code.instructions[at].node;
      for (size_t i = 0; i < (call.function->body == nullptr ? 1 : call.list.size()); ++i) {
        if (call.function->body == nullptr || call.function->parameters[i]->type->is(Kind::Pointer))
          updates_.push_back({at, arrayOf(*call.list[i])});
      }
    }
  }

  [[nodiscard]] LoadRole roleOf(size_t load) const {
    const Node& node = *code_.instructions[load].node;
    const bool is_volatile = node.site->type->is_volatile;
    const Variable* array = arrayOf(*node.a);
    const u32 loop = code_.instructions[load].loop;
    if (!is_volatile && loop != kNoLoop && only_waits_[loop]) return LoadRole::PlainSpin;
    // The load can only lead up to an atomic that comes after it, if only in a later turn.
    const bool is_updated = std::ranges::any_of(updates_, [&](const Update& update) {
      return update.mayBeOf(array) &&
             (update.place > load || (loop != kNoLoop && code_.instructions[update.place].loop != kNoLoop) ||
              hasGoto());
    });
    if (!is_volatile && !is_updated) return LoadRole::Data;
    if (code_.instructions.size() > kMostFollowed) return is_volatile ? LoadRole::Poll : LoadRole::Seed;
    const LoadUses uses = follow(load, array);
    const bool may_wait = loop != kNoLoop ? code_.loops[loop].counters.empty() : hasGoto();
    if (is_volatile && (uses.is_returned || (uses.decides && may_wait))) return LoadRole::Spin;
    if (is_volatile && uses.decides) return LoadRole::Poll;
    const bool only_seeds = uses.is_compared_and_swapped || (!uses.escapes && !uses.is_returned);
    return is_updated && only_seeds ? LoadRole::Seed : LoadRole::Data;
  }

 private:
  [[nodiscard]] bool hasGoto() const { return std::ranges::any_of(code_.loops, &FlatLoop::is_goto); }

  // The parameter or variable that an address is based on. Null if that cannot be told.
  [[nodiscard]] const Variable* arrayOf(const Node& address) const {
    const Node* node = &address;
    for (int step = 0; step < 100; ++step) {
      const auto given = node->op == Op::Get ? given_.find(node->variable) : given_.end();
      if (node->op == Op::Offset)
        node = node->a;
      else if (node->op == Op::Sequence && !node->list.empty())
        node = node->list.back();
      else if (given != given_.end() && given->second.size() == 1)
        node = given->second[0];
      else
        return given == given_.end() ? node->variable : nullptr;
    }
    return nullptr;
  }

  // Goes round the function twice from the load, which covers a value that a loop carries back.
  [[nodiscard]] LoadUses follow(size_t load, const Variable* array) const {
    LoadUses uses;
    std::vector<bool> holds(code_.register_count);
    const size_t count = code_.instructions.size();
    for (size_t step = 0; step < 2 * count; ++step) {
      const size_t at = (load + step) % count;
      const Instruction& instruction = code_.instructions[at];
      bool takes = false;
      instruction.forEachOperand([&](u32 reg) { takes = takes || holds[reg]; });
      const bool passes_on = at == load || (takes && note(at, array, holds, uses));
      if (instruction.writesRegister() && (passes_on || std::ranges::count(temporaries_, instruction.to) > 0))
        holds[instruction.to] = passes_on;
    }
    return uses;
  }

  // For an instruction that takes the value. True if its result is made from it.
  bool note(size_t at, const Variable* array, const std::vector<bool>& holds, LoadUses& uses) const {
    using enum Opcode;
    const Instruction& instruction = code_.instructions[at];
    const Opcode opcode = instruction.opcode;
    const Function* callee = opcode == Call || opcode == CallNative ? instruction.node->function : nullptr;
    if (is_atomic_[at]) {
      const bool is_same_array = std::ranges::any_of(
          updates_, [&](const Update& update) { return update.place == at && update.mayBeOf(array); });
      uses.is_compared_and_swapped |=
          is_same_array && callee->native == Native::AtomicCas && holds[instruction.arguments[1]];
      uses.escapes |= !is_same_array || (callee->body == nullptr && holds[instruction.arguments[0]]);
      return false;
    }
    const bool computes =
        callee != nullptr &&
        (isPure(callee->native) || (opcode == Call && callee->is_library) || isWarpWide(callee->native));
    uses.decides |= opcode == Branch || opcode == Repeat || opcode == Switch;
    uses.is_returned |= opcode == Return;
    uses.escapes |= opcode >= Offset && opcode <= CallNative && !computes;
    return opcode != Load;
  }

  const FlatFunction& code_;
  std::span<const u32> temporaries_;
  std::vector<bool> only_waits_;  // by loop
  std::map<const Variable*, std::vector<const Node*>> given_;
  std::vector<bool> is_atomic_;  // by instruction, with calls of functions that hold one
  std::vector<Update> updates_;
};

}  // namespace

void findLoadRoles(FlatFunction& code, std::span<const u32> temporaries) {
  const RoleFinder finder(code, temporaries);
  for (size_t at = 0; at < code.instructions.size(); ++at) {
    if (code.instructions[at].opcode == Opcode::Load) code.instructions[at].role = finder.roleOf(at);
  }
}

}  // namespace gridscope::lang
