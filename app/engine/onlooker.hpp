// Is told of every value that device code computes. That is slow, so only a replay has one.
#pragma once

#include "app/engine/lanes.hpp"
#include "app/engine/memory.hpp"

namespace gridscope::trace {

class Onlooker {
 public:
  virtual ~Onlooker() = default;

  // An expression, after its operands.
  virtual void computed(const lang::Node& node, Lanes lanes, Value value) = 0;
  // A computed expression chose between ways.
  virtual void decided(const lang::Node& test, Lanes lanes) = 0;
  // Around the body of a function whose arguments have been computed.
  virtual void entered(const lang::Node& call, const lang::Function& function) = 0;
  virtual void left(const lang::Function& function) = 0;
  // In the shuffle that is being computed, `lane` gets the value of `from`.
  virtual void exchanged(u32 lane, u32 from) = 0;
  // Lanes meet across branches, which it cannot follow. It hears no more.
  virtual void gaveUp() = 0;
};

}  // namespace gridscope::trace
