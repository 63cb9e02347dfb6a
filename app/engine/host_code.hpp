// A host loop as flat steps over numbered registers, since programs fill arrays and work out references in
// hundreds of millions of turns. What is rare stays a tree, which a step hands back to the Machine.
#pragma once

#include <functional>

#include "app/lang/program.hpp"

namespace gridscope::trace {

struct HostCode {
  enum class Do : u8 {
    // to = a, b
    Move,
    Add,
    Subtract,
    Multiply,
    AddFloat,
    SubtractFloat,
    MultiplyFloat,
    AddDouble,
    SubtractDouble,
    MultiplyDouble,
    LessInt,
    WidenInt,
    Operate,
    Divide,
    CallPure,
    Offset,
    Load,      // to = a[b], of `bits` each
    Store,     // a[b] = to
    Evaluate,  // to = node
    Execute,   // node
    Branch,    // unless a, to `target`. The If or Choose `node` ends at `bits`
    Jump,
    StartLoop,
    Repeat,  // if a, to `target`, for `bits` of work
    EndLoop,
    End,
  };

  struct Step {
    Do what = Do::End;
    bool index_is_int = false;  // b has yet to be widened
    u16 loop = 0;               // the innermost around it
    u32 to = 0;
    u32 a = 0;
    u32 b = 0;
    u32 target = 0;
    u64 bits = 0;
    const lang::Node* node = nullptr;
  };

  struct Loop {
    const lang::Node* node = nullptr;
    u32 next = 0;  // where `continue` goes
    u32 end = 0;
  };

  // Registers are the slots of the function's frame, and from `first_register` on, the code's own.
  HostCode(const lang::Node& loop, u32 first_register,
           const std::function<u64(const lang::Node&)>& address_of);

  std::vector<Step> steps;
  std::vector<Loop> loops;
  std::vector<std::pair<u32, u64>> constants;  // by register
  u32 registers = 0;                           // of its own
};

}  // namespace gridscope::trace
