// A host loop as flat steps over registers, since programs fill arrays and work out references in hundreds of
// millions of turns. What is rare stays a tree, which a step hands back to the Machine.
#pragma once

#include <functional>

#include "app/engine/slot.hpp"
#include "app/lang/program.hpp"

namespace gridscope::trace {

struct HostCode {
  enum class Do : u8 {
    // to = a, b
    Move,
    Add,
    Subtract,
    Multiply,
    MultiplyAdd,  // a * b + c, with both roundings
    AddFloat,
    SubtractFloat,
    MultiplyFloat,
    MultiplyAddFloat,
    AddDouble,
    SubtractDouble,
    MultiplyDouble,
    MultiplyAddDouble,
    LessInt,
    WidenInt,
    Operate,
    Divide,
    CallPure,
    // With the address of a[b * c + d], whose elements take `bits` bytes.
    Offset,
    Load,
    Load4,
    Load8,
    Store,  // of `to`
    Store4,
    Store8,
    Evaluate,  // to = node
    Execute,   // node
    Branch,    // unless a, to `target`. The If or Choose `node` ends at `bits`
    Jump,
    StartLoop,
    Repeat,  // a += c. Then if the int a is less than b, to `target`, for `bits` of work
    EndLoop,
    End,
  };

  // No register is null: one that a step does not use holds a constant.
  struct Step {
    Do what = Do::End;
    u8 index_shift = 0;  // 32 if the index is an int that has yet to be widened
    u16 loop = 0;        // the innermost around it
    u32 target = 0;
    Slot* to = nullptr;
    Slot* a = nullptr;
    Slot* b = nullptr;
    Slot* c = nullptr;
    Slot* d = nullptr;
    u64 bits = 0;
    const lang::Node* node = nullptr;

    [[nodiscard]] u64 bytesAhead() const {
      return u64(i64((b->bits * c->bits + d->bits) << index_shift) >> index_shift) * bits;
    }
    [[nodiscard]] Doubt doubt() const {
      return a->is_doubtful | b->is_doubtful | c->is_doubtful | d->is_doubtful;
    }
  };

  struct Loop {
    const lang::Node* node = nullptr;
    u32 next = 0;  // where `continue` goes
    u32 end = 0;
  };

  // Registers are the slots of the function's `frame`, and from `first_register` on, the code's own.
  HostCode(const lang::Node& loop, Slot* frame, Slot* first_register,
           const std::function<u64(const lang::Node&)>& address_of);

  std::vector<Step> steps;
  std::vector<Loop> loops;
  std::vector<std::pair<Slot*, u64>> constants;
  std::vector<const Slot*> variables;  // that its steps use
  u32 registers = 0;                   // of its own
};

}  // namespace gridscope::trace
