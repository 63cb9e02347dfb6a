// The call stack, as plain data. A frame holds one call's registers and knows its caller, so threads that
// have gone into different calls form a tree of frames.
#pragma once

#include "app/engine/loop_guard.hpp"
#include "app/engine/memory.hpp"
#include "app/engine/work_costs.hpp"
#include "app/lang/errors.hpp"

namespace gridscope::engine {

template <class Register>
struct Frame {
  const lang::FlatFunction* code = nullptr;
  std::vector<Register> registers;
  std::vector<LoopState> loops;
  std::vector<Allocation*> locals;  // the variables whose address is taken, with a copy for each lane

  Frame* caller = nullptr;
  u32 call_place = 0;                     // of the Call in the caller's code
  u32 depth = 0;                          // how many callers it has
  const lang::Site* call_site = nullptr;  // the user's call that led here
  bool is_repeating = false;              // it was called from a loop, or by recursion
  // The instructions before this place run because of a branch on a value from skipped work.
  u32 skipped_until = 0;
  u32 lanes = 0;  // that have not returned from it

  [[nodiscard]] const lang::Function& function() const { return *code->function; }
  [[nodiscard]] const lang::Instruction& call() const { return caller->code->instructions[call_place]; }
};

// Makes frames, and keeps those that have been left for the next call of the same function.
template <class Register>
class Frames {
 public:
  Frames(const lang::Program& program, Memory& memory, Budget& budget, bool on_device)
      : program_(program),
        memory_(memory),
        budget_(budget),
        on_device_(on_device),
        pools_(program.functions.size() + 1) {}

  // Drops every frame. From now on each has variables for this many lanes.
  void reset(u32 lanes) {
    lanes_ = lanes;
    for (const u32 id : std::exchange(used_, {})) {
      for (const auto& frame : std::exchange(pools_[id].all, {})) {
        for (Allocation* local : frame->locals) memory_.free(*local);
      }
      pools_[id].idle.clear();
    }
  }

  // Its variables are 0. Throws CodeError if the calls nest too deep or go on too long.
  Frame<Register>& enter(const lang::Function& function, Frame<Register>* caller = nullptr,
                         u32 call_place = 0) {
    Pool& pool = pools_[function.id];
    const bool is_active = pool.idle.size() < pool.all.size();
    if (pool.idle.empty()) pool.idle.push_back(&add(pool, function));
    Frame<Register>& frame = *pool.idle.back();
    pool.idle.pop_back();
    frame.caller = caller;
    frame.call_place = call_place;
    frame.depth = frame.skipped_until = 0;
    frame.call_site = nullptr;
    frame.is_repeating = false;
    if (caller != nullptr) inherit(frame, is_active && isRecursive(frame));
    for (u32 slot = 0; slot < function.slot_count; ++slot) frame.registers[slot].set(0);
    for (size_t i = 0; i < frame.locals.size(); ++i) {
      Allocation& local = *frame.locals[i];
      frame.registers[function.locals[i]->slot].set(pointerTo(local.id));
      local.is_from_skipped = false;
      local.watchers -= u32(std::exchange(local.is_gone, false));
    }
    budget_.work += work_cost::kCall(function.slot_count) + frame.code->length * work_cost::kHostInstruction;
    return frame;
  }

  void leave(Frame<Register>& frame) {
    for (Allocation* local : frame.locals) {
      if (local->variable->name.empty() || &frame.function() == program_.main) continue;
      local->is_gone = true;
      ++local->watchers;
    }
    pools_[frame.function().id].idle.push_back(&frame);
  }

  // The function that a pointer in a Call leads to. Throws CodeError if there is none.
  [[nodiscard]] const lang::Function& calleeAt(u64 pointer, const lang::Instruction& call) const {
    const lang::Function* function = program_.functionAt(pointer);
    if (function == nullptr || function->body == nullptr || function->is_kernel ||
        function->type == nullptr || function->parameters.size() != call.arguments.size())
      lang::mistake(call.node->where, "this pointer does not lead to a function that can be called here");
    return *function;
  }

 private:
  struct Pool {
    std::unique_ptr<lang::FlatFunction> code;
    std::vector<std::unique_ptr<Frame<Register>>> all;
    std::vector<Frame<Register>*> idle;
  };

  Frame<Register>& add(Pool& pool, const lang::Function& function) {
    if (!pool.code) pool.code = std::make_unique<lang::FlatFunction>(lang::flatten(function, on_device_));
    if (pool.all.empty()) used_.push_back(function.id);
    Frame<Register>& frame = *pool.all.emplace_back(std::make_unique<Frame<Register>>());
    frame.code = pool.code.get();
    frame.registers.resize(pool.code->register_count);
    frame.loops.resize(pool.code->loops.size());
    budget_.work += work_cost::kCall(u64{16} * frame.registers.size());
    for (const auto& [reg, bits] : pool.code->constants) frame.registers[reg].set(bits);
    for (const lang::Variable* variable : function.locals) {
      const u64 size = variable->type->size();
      if (on_device_ && size > u64{512} << 10)
        lang::overLimit(variable->where, "a thread's variables are over CUDA's limit of 512 KiB");
      Allocation& local = memory_.allocate(on_device_ ? Region::Local : Region::Host, size, lanes_);
      local.variable = variable;
      frame.locals.push_back(&local);
    }
    return frame;
  }

  // A long search would make deep recursion quadratic, and a deep stack counts as recursion anyway.
  static bool isRecursive(const Frame<Register>& frame) {
    const Frame<Register>* outer = frame.caller;
    while (outer != nullptr && outer->code != frame.code && outer->depth < kDeepStack) outer = outer->caller;
    return outer != nullptr;
  }

  void inherit(Frame<Register>& frame, bool is_recursive) {
    const Frame<Register>& caller = *frame.caller;
    const lang::Instruction& call = frame.call();
    frame.depth = caller.depth + 1;
    frame.call_site = call.node->where.line != 0 ? call.node->site : caller.call_site;
    frame.is_repeating = is_recursive || caller.is_repeating || call.loop != lang::kNoLoop;
    frame.skipped_until = frame.call_place < caller.skipped_until ? UINT32_MAX : 0;
    const Span where = frame.call_site != nullptr ? frame.call_site->where : Span{};
    const std::string_view name = frame.function().name;
    const u64 held = u64{frame.depth} * frame.registers.size() * lanes_;
    if (frame.depth > (on_device_ ? kMostDeviceCalls : kMostHostCalls) || held > kMostHeldValues)
      lang::overLimit(where, "the recursion in {} is too deep; does it have a case that ends it?", name);
    if (budget_.isOverdue() && (is_recursive || frame.depth > kDeepStack) &&
        budget_.work > budget_.deadline() + budget_.patience / 5)
      lang::endless(where, "the calls to {} are endless, or too many to check", name);
  }

  static constexpr u32 kDeepStack = 20;
  static constexpr u32 kMostDeviceCalls = 1000;  // within each other
  static constexpr u32 kMostHostCalls = 20'000;
  static constexpr u64 kMostHeldValues = 20'000'000;

  const lang::Program& program_;
  Memory& memory_;
  Budget& budget_;
  bool on_device_;
  u32 lanes_ = 1;
  std::vector<Pool> pools_;  // by function
  std::vector<u32> used_;    // the pools that have frames
};

}  // namespace gridscope::engine
