#include "app/lang/liveness.hpp"

#include <algorithm>

namespace gridscope::lang {
namespace {

// For each register, the last place that reads it. A variable that outlives a turn of a loop that uses it is
// needed until that loop ends.
std::vector<u32> lastReads(const FlatFunction& code) {
  const auto end = u32(code.instructions.size());
  const bool has_goto = std::ranges::any_of(code.loops, &FlatLoop::is_goto);
  std::vector<u32> last(code.register_count, has_goto ? end : 0);
  std::vector<u32> declared(code.register_count, 0);
  std::vector<u32> loop_ends(code.loops.size(), end);
  for (u32 at = 0; at < end; ++at) {
    if (code.instructions[at].opcode == Opcode::EndLoop) loop_ends[code.instructions[at].loop] = at - 1;
  }
  std::vector<std::pair<u32, u32>> open_loops;  // the start and end of each, the outermost first
  for (u32 at = 0; at < end && !has_goto; ++at) {
    const Instruction& instruction = code.instructions[at];
    if (instruction.opcode == Opcode::StartLoop) open_loops.emplace_back(at, loop_ends[instruction.loop]);
    if (instruction.opcode == Opcode::EndLoop) open_loops.pop_back();
    instruction.forEachOperand([&](u32 reg) {
      const auto around =
          std::ranges::lower_bound(open_loops, declared[reg], {}, &std::pair<u32, u32>::first);
      last[reg] = std::max(last[reg], around == open_loops.end() ? at : around->second);
    });
    const bool is_variable = instruction.to < code.function->slot_count;
    const bool declares = instruction.assignment != nullptr && instruction.assignment->op == Op::Declare;
    if (instruction.writesRegister() && (declares || !is_variable)) declared[instruction.to] = at + 1;
  }
  return last;
}

}  // namespace

void findLiveRanges(FlatFunction& code, std::span<const u32> temporaries) {
  std::vector<u32> last = lastReads(code);
  std::vector<bool> is_temporary(code.register_count);
  for (const u32 reg : temporaries) is_temporary[reg] = true, last[reg] = 0;
  for (auto at = u32(code.instructions.size()); at-- > 0;) {
    Instruction& instruction = code.instructions[at];
    if (instruction.writesRegister()) {
      // Threads that take turns at a call stand at it, and need its operands.
      instruction.live_until = std::max(last[instruction.to], at);
      if (is_temporary[instruction.to]) last[instruction.to] = 0;
    }
    instruction.forEachOperand([&](u32 reg) { last[reg] = std::max(last[reg], at); });
  }
}

}  // namespace gridscope::lang
