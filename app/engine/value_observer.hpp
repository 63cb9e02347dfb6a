// Is told of every value that device code computes. That is slow, so only a replay has one.
#pragma once

#include "app/engine/device/register.hpp"
#include "app/engine/execution_events.hpp"

namespace gridscope::engine {

class ValueObserver {
 public:
  virtual ~ValueObserver() = default;

  // Before an instruction other than a Call, a Return or a warp operation. For a Load or a Store, `address`
  // is that of the element.
  virtual void executing(const DeviceFrame& frame, const lang::Instruction& instruction, Lanes lanes,
                         const Register& address) = 0;
  // The caller's arguments have become the frame's parameters.
  virtual void entered(const DeviceFrame& frame, Lanes lanes) = 0;
  // The frame's register `result` is about to become the value of its call.
  virtual void returning(const DeviceFrame& frame, u32 result, Lanes lanes) = 0;
  // Lanes may come to a warp operation in several groups. All of them offer before any receives.
  virtual void offered(const DeviceFrame& frame, const lang::Instruction& call, Lanes lanes) = 0;
  virtual void received(const DeviceFrame& frame, const lang::Instruction& call, Lanes lanes,
                        const WarpOperation& operation) = 0;
};

}  // namespace gridscope::engine
