// What can be told about a loop from its code: whether it is only long, or may never end.
#pragma once

#include "app/lang/program.hpp"

namespace gridscope::trace {

// `variable test bound` is part of the condition, and each turn adds `sign * step` to the variable.
struct Counter {
  const lang::Variable* variable = nullptr;
  lang::Arithmetic test = lang::Arithmetic::Less;
  const lang::Node* bound = nullptr;
  lang::Scalar compared_as = lang::Scalar::I32;
  const lang::Node* step = nullptr;
  lang::Scalar stepped_as = lang::Scalar::I32;
  int sign = 1;
};

struct LoopShape {
  std::vector<Counter> counters;
  std::vector<const lang::Variable*> assigned;  // registers
  bool can_end = false;                         // it has a real condition, or a jump out
  bool launches = false;
  bool has_atomic = false;
};

LoopShape shapeOf(const lang::Node& loop);

}  // namespace gridscope::trace
