// Runs a HostCode. A register carries its doubt beside its bits, and every access has the usual checks.
#include "app/engine/machine.hpp"

namespace gridscope::trace {

using namespace lang;
using Step = HostCode::Step;

void Machine::runHostLoop(const Node& node) {
  const bool is_outermost = !isRepeating();
  if (is_outermost) budget_.renewDeadline();
  const auto first = u32(slots_.data() + slots_used_ - frame_);
  const HostCode& code = host_code_
                             .try_emplace({&node, first}, node, first,
                                          [this](const Node& variable) { return address(variable).bits; })
                             .first->second;
  const Scoped inside(loops_, loops_ + 1);
  const Scoped control(control_doubt_, control_doubt_);
  const Scoped own_registers(slots_used_, slots_used_);
  reserveSlots(code.registers);
  for (const auto& [place, bits] : code.constants) frame_[place].bits = bits;
  const size_t outer_loops = host_loops_.size();
  host_loops_.resize(outer_loops + code.loops.size());
  runHostCode(code);
  host_loops_.resize(outer_loops);
  if (is_outermost) budget_.renewDeadline();
}

// A tree has been run, and may have jumped out of itself.
const Step* Machine::afterJump(const HostCode& code, const Step& step, const Step* otherwise) {
  if (count_ > 0) return otherwise;
  const HostCode::Loop& loop = code.loops[step.loop];
  resume(loop.node->label + 1);
  if (count_ > 0) return &code.steps[loop.next];
  resume(loop.node->label);
  return count_ > 0 ? &code.steps[loop.end] : &code.steps.back();
}

// A branch on a doubtful value, or a loop that may have gone on too long.
const Step* Machine::runSlowly(const HostCode& code, const Step& step) {
  const Node& node = *step.node;
  const bool holds = frame_[step.a].bits != 0;
  if (node.op == Op::Choose) {
    doubt_ = frame_[step.a].is_doubtful;
    frame_[step.to].bits = compute(holds ? *node.b : *node.c);
    frame_[step.to].is_doubtful = doubt_;
    return &code.steps[size_t(step.bits)];
  }
  if (node.op == Op::If) {
    const Scoped control(control_doubt_, true);
    ++doubtful_branches_;
    if (const Node* side = holds ? node.b : node.c) execute(*side);
    return afterJump(code, step, &code.steps[size_t(step.bits)]);
  }
  if (!mustEnd(node, host_loops_[host_loops_.size() - code.loops.size() + step.loop].run))
    return &code.steps[step.target];
  execute(*node.b);
  resume(node.label + 1);
  return afterJump(code, step, &code.steps[code.loops[step.loop].end]);
}

void Machine::runHostCode(const HostCode& code) {
  using enum HostCode::Do;
  Slot* const registers = frame_;
  const Step* const steps = code.steps.data();
  const size_t first_loop = host_loops_.size() - code.loops.size();
  for (const Step* next = steps;;) {
    const Step& step = *next++;
    const u64 a = registers[step.a].bits;
    const u64 b = registers[step.b].bits;
    const auto doubt = [&] {
      return registers[step.a].is_doubtful | registers[step.b].is_doubtful | Doubt(control_doubt_);
    };
    const auto give = [&](u64 bits) {
      registers[step.to].is_doubtful = doubt();
      registers[step.to].bits = bits;
    };
    const auto pointer = [&] { return moved(a, (step.index_is_int ? u64(i64{i32(b)}) : b) * step.bits); };
    switch (step.what) {
      case Move: give(a); break;
      case Add: give(a + b); break;
      case Subtract: give(a - b); break;
      case Multiply: give(a * b); break;
      case AddFloat: give(toBits(fromBits<float>(a) + fromBits<float>(b))); break;
      case SubtractFloat: give(toBits(fromBits<float>(a) - fromBits<float>(b))); break;
      case MultiplyFloat: give(toBits(fromBits<float>(a) * fromBits<float>(b))); break;
      case AddDouble: give(toBits(fromBits<double>(a) + fromBits<double>(b))); break;
      case SubtractDouble: give(toBits(fromBits<double>(a) - fromBits<double>(b))); break;
      case MultiplyDouble: give(toBits(fromBits<double>(a) * fromBits<double>(b))); break;
      case LessInt: give(u64(i32(a) < i32(b))); break;
      case WidenInt: give(u64(i64{i32(a)})); break;
      case Offset: give(pointer()); break;
      case Divide:
        if (canonical(b, step.node->scalar) == 0 && !doubt())
          surroundings_->dividedByZero(step.node->where.line != 0 ? step.node->where : callSite(), 0);
        [[fallthrough]];
      case Operate: give(step.node->operation->one(a, b, false)); break;
      case CallPure: give(callPure(*step.node, std::array{Value::uniform(a), Value::uniform(b)}).bits); break;
      case Load: {
        const Node& node = *step.node;
        const u64 place = pointer();
        doubt_ = doubt();
        Allocation* allocation = onHost(*node.site, Use::Load, sizeOf(node.scalar), place);
        registers[step.to].bits =
            allocation != nullptr ? allocation->bytes.load(u64(offsetOf(place)), node.scalar) : 0;
        registers[step.to].is_doubtful = doubt_;
        break;
      }
      case Store: {
        const u32 size = sizeOf(step.node->scalar);
        const u64 place = pointer();
        doubt_ = doubt() | registers[step.to].is_doubtful;
        if (Allocation* allocation = onHost(*step.node->site, Use::Store, size, place))
          allocation->bytes.store(u64(offsetOf(place)), size, registers[step.to].bits);
        break;
      }
      case Evaluate:
        doubt_ = control_doubt_;
        registers[step.to].bits = compute(*step.node);
        registers[step.to].is_doubtful = doubt_;
        break;
      case Execute:
        execute(*step.node);
        next = afterJump(code, step, next);
        break;
      case Branch:
        if (registers[step.a].is_doubtful && !control_doubt_)
          next = runSlowly(code, step);
        else if (a == 0)
          next = steps + step.target;
        break;
      case Jump: next = steps + step.target; break;
      case StartLoop:
        host_loops_[first_loop + step.loop] = {{budget_.work, doubtful_branches_}, control_doubt_};
        break;
      case Repeat: {
        if (registers[step.a].is_doubtful) {
          control_doubt_ = true;
          ++doubtful_branches_;
        }
        if (a == 0) break;
        LoopRun& run = host_loops_[first_loop + step.loop].run;
        budget_.work += step.bits;
        ++run.turns;
        next = budget_.isOverdue() || budget_.work > run.started + budget_.patience ? runSlowly(code, step)
                                                                                    : steps + step.target;
        break;
      }
      case EndLoop: control_doubt_ = host_loops_[first_loop + step.loop].control_doubt; break;
      case End: return;
    }
  }
}

}  // namespace gridscope::trace
