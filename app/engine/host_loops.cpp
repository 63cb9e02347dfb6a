// Runs a HostCode. A register carries its doubt beside its bits, and every access has the usual checks.
#include "app/engine/machine.hpp"

#include <algorithm>

namespace gridscope::trace {

using namespace lang;
using Step = HostCode::Step;

void Machine::runHostLoop(const Node& node) {
  const bool is_outermost = !isRepeating();
  if (is_outermost) budget_.renewDeadline();
  Slot* const first = slots_.data() + slots_used_;
  const HostCode& code = host_code_
                             .try_emplace({&node, frame_, first}, node, frame_, first,
                                          [this](const Node& variable) { return address(variable).bits; })
                             .first->second;
  const Scoped inside(loops_, loops_ + 1);
  const Scoped control(control_doubt_, control_doubt_);
  const Scoped own_registers(slots_used_, slots_used_);
  reserveSlots(code.registers);
  for (const auto& [place, bits] : code.constants) place->bits = bits;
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
  const bool holds = step.a->bits != 0;
  if (node.op == Op::Choose) {
    doubt_ = step.a->is_doubtful;
    step.to->bits = compute(holds ? *node.b : *node.c);
    step.to->is_doubtful = doubt_;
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

// The common steps, in a function that calls nothing and so keeps all in the processor's registers. Returns
// the first step that needs more. Without `kCarriesDoubt`, no register has any.
template <bool kCarriesDoubt>
[[gnu::flatten]] const Step* Machine::runPlainSteps(const Step* const steps, const Step* step,
                                                    HostLoop* const loops) {
  using enum HostCode::Do;
  const auto doubt = [&] { return kCarriesDoubt ? step->doubt() | Doubt(control_doubt_) : Doubt(); };
  const auto give = [&](u64 bits, Doubt more = {}) {
    if constexpr (kCarriesDoubt) step->to->is_doubtful = doubt() | more;
    step->to->bits = bits;
  };
  const auto access = [&]<class Word>(Word word, Use use) {
    Allocation& allocation = memory_.find(step->a->bits);
    const u64 offset = u64(offsetOf(step->a->bits)) + step->bytesAhead();
    const std::span<u8> bytes = allocation.bytes.flat();
    if (!allocation.isPlain() || offset >= bytes.size() || offset + sizeof word > bytes.size() ||
        (!kCarriesDoubt && allocation.is_doubtful.isAny()))
      return false;
    if (use == Use::Load) {
      std::memcpy(&word, &bytes[size_t(offset)], sizeof word);
      give(word, allocation.is_doubtful);
      return true;
    }
    if constexpr (kCarriesDoubt)
      allocation.is_doubtful.replace(doubt() | step->to->is_doubtful, allocation.size == sizeof word);
    word = Word(step->to->bits);
    std::memcpy(&bytes[size_t(offset)], &word, sizeof word);
    return true;
  };
  const auto f = [](const Slot* slot) { return fromBits<float>(slot->bits); };
  const auto d = [](const Slot* slot) { return fromBits<double>(slot->bits); };
  for (;; ++step) {
    switch (step->what) {
      case Move: give(step->a->bits); break;
      case Add: give(step->a->bits + step->b->bits); break;
      case Subtract: give(step->a->bits - step->b->bits); break;
      case Multiply: give(step->a->bits * step->b->bits); break;
      case MultiplyAdd: give(step->a->bits * step->b->bits + step->c->bits); break;
      case AddFloat: give(toBits(f(step->a) + f(step->b))); break;
      case SubtractFloat: give(toBits(f(step->a) - f(step->b))); break;
      case MultiplyFloat: give(toBits(f(step->a) * f(step->b))); break;
      case MultiplyAddFloat: give(toBits(f(step->a) * f(step->b) + f(step->c))); break;
      case AddDouble: give(toBits(d(step->a) + d(step->b))); break;
      case SubtractDouble: give(toBits(d(step->a) - d(step->b))); break;
      case MultiplyDouble: give(toBits(d(step->a) * d(step->b))); break;
      case MultiplyAddDouble: give(toBits(d(step->a) * d(step->b) + d(step->c))); break;
      case LessInt: give(u64(i32(step->a->bits) < i32(step->b->bits))); break;
      case WidenInt: give(u64(i64{i32(step->a->bits)})); break;
      case Offset: give(moved(step->a->bits, step->bytesAhead())); break;
      case Load4:
        if (!access(u32{}, Use::Load)) return step;
        break;
      case Load8:
        if (!access(u64{}, Use::Load)) return step;
        break;
      case Store4:
        if (!access(u32{}, Use::Store)) return step;
        break;
      case Store8:
        if (!access(u64{}, Use::Store)) return step;
        break;
      case Branch:
        if (kCarriesDoubt && step->a->is_doubtful && !control_doubt_) return step;
        if (step->a->bits == 0) step = steps + step->target - 1;
        break;
      case Jump: step = steps + step->target - 1; break;
      case Repeat: {
        LoopRun& run = loops[step->loop].run;
        if (doubt().isAny() || budget_.isDueForLook() || budget_.work > run.started + budget_.patience)
          return step;
        step->a->bits += step->c->bits;
        if (i32(step->a->bits) >= i32(step->b->bits)) break;
        budget_.work += step->bits;
        ++run.turns;
        step = steps + step->target - 1;
        break;
      }
      default: return step;
    }
  }
}

void Machine::runHostCode(const HostCode& code) {
  using enum HostCode::Do;
  const Step* const steps = code.steps.data();
  const size_t first_loop = host_loops_.size() - code.loops.size();
  bool has_doubt = false;
  const auto look_for_doubt = [&] {
    has_doubt =
        has_doubt || control_doubt_ || std::ranges::any_of(code.variables, &Doubt::isAny, &Slot::is_doubtful);
  };
  look_for_doubt();
  for (const Step* next = steps;;) {
    HostLoop* const loops = &host_loops_[first_loop];
    const Step& step =
        has_doubt ? *runPlainSteps<true>(steps, next, loops) : *runPlainSteps<false>(steps, next, loops);
    next = &step + 1;
    doubt_ = step.doubt() | Doubt(control_doubt_);
    switch (step.what) {
      case Execute:
        execute(*step.node);
        next = afterJump(code, step, next);
        look_for_doubt();
        break;
      case Branch: next = runSlowly(code, step); break;
      case StartLoop: loops[step.loop] = {{budget_.work, doubtful_branches_}, control_doubt_}; break;
      case Repeat:
        control_doubt_ = doubt_;
        doubtful_branches_ += step.doubt() ? 1 : 0;
        if (step.c->bits != 0) step.a->is_doubtful |= step.c->is_doubtful | Doubt(control_doubt_);
        step.a->bits += step.c->bits;
        if (i32(step.a->bits) >= i32(step.b->bits)) break;
        budget_.work += step.bits;
        ++loops[step.loop].run.turns;
        next = budget_.isOverdue() || budget_.work > loops[step.loop].run.started + budget_.patience
                   ? runSlowly(code, step)
                   : steps + step.target;
        look_for_doubt();
        break;
      case EndLoop: control_doubt_ = loops[step.loop].control_doubt; break;
      case End: return;
      default:
        runWithHelp(step);
        has_doubt = has_doubt || doubt_.isAny();
        if (step.what == Evaluate) look_for_doubt();
    }
  }
}

void Machine::runWithHelp(const Step& step) {
  using enum HostCode::Do;
  const Node& node = *step.node;
  Slot& to = *step.to;
  if (step.what == Evaluate) {
    to.bits = compute(node);
  } else if (step.what == CallPure) {
    to.bits = callPure(node, std::array{Value::uniform(step.a->bits), Value::uniform(step.b->bits)}).bits;
  } else if (step.what < CallPure) {
    if (step.what == Divide && canonical(step.b->bits, node.scalar) == 0 && !doubt_)
      surroundings_->dividedByZero(node.where.line != 0 ? node.where : callSite(), 0);
    to.bits = node.operation->one(step.a->bits, step.b->bits, false);
  } else {
    const Use use = step.what < Store ? Use::Load : Use::Store;
    const u64 place = moved(step.a->bits, step.bytesAhead());
    if (use == Use::Store) doubt_ |= to.is_doubtful;
    Allocation* allocation = onHost(*node.site, use, sizeOf(node.scalar), place);
    if (allocation != nullptr && allocation->isPlain()) allocation->bytes.flattenOnceBusy();
    if (use == Use::Store) {
      if (allocation != nullptr) allocation->bytes.store(u64(offsetOf(place)), sizeOf(node.scalar), to.bits);
      return;
    }
    to.bits = allocation != nullptr ? allocation->bytes.load(u64(offsetOf(place)), node.scalar) : 0;
  }
  to.is_doubtful = doubt_;
}

}  // namespace gridscope::trace
