#include "app/lang/constants.hpp"

#include <algorithm>
#include <map>

#include "app/lang/errors.hpp"
#include "app/lang/flat_code.hpp"

namespace gridscope::lang {
namespace {

constexpr u32 kMostFoldedSteps = 200'000;
constexpr u32 kMostFoldedCalls = 512;  // within each other, as in GCC

using Known = std::optional<u64>;

// Runs the part of flat code that touches no memory. The engine cannot do this: it needs the finished
// program, and array lengths are needed sooner.
class Folder {
 public:
  Known run(const FlatFunction& code, const std::vector<Known>& arguments = {}) {
    const Scoped level(depth_, depth_ + 1);
    std::vector<Known> registers(code.register_count);
    for (const auto& [reg, bits] : code.constants) registers[reg] = bits;
    if (code.function != nullptr && code.function->result != nullptr)
      registers[code.function->result->slot] = 0;
    for (size_t i = 0; i < arguments.size(); ++i)
      registers[code.function->parameters[i]->slot] = arguments[i];
    for (u32 place = 0; ++steps_ <= kMostFoldedSteps && depth_ <= kMostFoldedCalls;) {
      const Instruction& instruction = code.instructions[place++];
      if (instruction.opcode == Opcode::Return) return registers[instruction.a];
      if (Known& counter = registers[instruction.a];
          instruction.opcode == Opcode::Advance && counter && registers[instruction.c])
        *counter += *registers[instruction.c];
      const Known result = compute(instruction, registers);
      const bool sets_outer_variable = instruction.assignment != nullptr &&
                                       instruction.assignment->op == Op::Set && code.function == nullptr &&
                                       !registers[instruction.to];
      // An unknown number may still be passed over, as in `false && x`.
      if (sets_outer_variable || (!result && instruction.opcode > Opcode::Select)) break;
      if (instruction.writesRegister())
        registers[instruction.to] = result;
      else if (instruction.opcode == Opcode::Switch || *result != 0)
        place = instruction.opcode == Opcode::Switch ? u32(*result) : instruction.target;
    }
    return std::nullopt;
  }

 private:
  // For an instruction that may jump, whether it does; for a Switch, where to.
  Known compute(const Instruction& instruction, const std::vector<Known>& registers) {
    using enum Opcode;
    const Known a = registers[instruction.a];
    const Known b = registers[instruction.b];
    const Known c = registers[instruction.c];
    const Scalar scalar = instruction.scalar;
    if (instruction.opcode == Select) return !a ? a : *a != 0 ? b : c;
    if (!a || !b || !c) return std::nullopt;
    switch (instruction.opcode) {
      case Move: return a;
      case Widen: return canonical(*a, scalar);
      case Binary:
        if (divides(instruction.arithmetic) && !isFloating(scalar) && canonical(*b, scalar) == 0) break;
        [[fallthrough]];
      case Convert:
      case Advance:
      case Repeat: return instruction.operation->one(*a, *b, false);
      case Branch: return instruction.operation->one(*a, *b, false) ^ 1;
      case MultiplyAdd:
        return arithmetic(Arithmetic::Add, scalar)
            .one(arithmetic(Arithmetic::Multiply, scalar).one(*a, *b, false), *c, false);
      case Call: return call(instruction, registers);
      case Jump: return 1;
      case Switch: return instruction.targetFor(*a);
      case StartLoop:
      case EndLoop: return 0;
      default: break;
    }
    return std::nullopt;
  }

  Known call(const Instruction& instruction, const std::vector<Known>& registers) {
    const Function* function = instruction.node->function;
    if (function == nullptr || !function->is_constexpr) return std::nullopt;
    std::vector<Known> arguments;
    for (size_t i = 0; i < std::min(instruction.arguments.size(), function->parameters.size()); ++i)
      arguments.push_back(registers[instruction.arguments[i]]);
    if (std::ranges::count(arguments, Known()) > 0) return std::nullopt;
    if (!functions_.contains(function)) functions_[function] = flatten(*function, false);
    return run(functions_[function], arguments);
  }

  std::map<const Function*, FlatFunction> functions_;
  u32 steps_ = 0;
  u32 depth_ = 0;
};

}  // namespace

std::optional<u64> evaluateConstant(const Node& node) {
  return node.op == Op::Constant ? node.bits : Folder().run(flatten(node));
}

}  // namespace gridscope::lang
