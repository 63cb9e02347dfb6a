// Which threads of a block run next. Lanes that stand at the same instruction form a group, and run together.
// A branch splits a group. The group that is earliest in the program runs first, so lanes come together again
// where their ways join. A barrier, a warp operation, a spin and another order are all one thing here: a
// group is put aside, and another runs.
#pragma once

#include "app/engine/device/register.hpp"
#include "app/report/request.hpp"

namespace gridscope::engine {

enum class Wait : u8 {
  None,
  Barrier,  // it stands at the call, as for the next two
  Warp,
  Grid,
  Change,  // its loop can only go round in vain until some memory changes
  Turn,    // its loop may be waiting, so the others go first
};

struct Group {
  DeviceFrame* frame = nullptr;
  u32 place = 0;  // of its next instruction
  LaneSet lanes;
  Wait wait = Wait::None;
  u32 turn = 0;          // in another order than Together, groups run by this first
  u64 seen_changes = 0;  // when it began to wait for one

  [[nodiscard]] const lang::Instruction& instruction() const { return frame->code->instructions[place]; }
};

class Scheduler {
 public:
  void start(DeviceFrame& kernel, u32 lanes, Turns turns);

  // Takes a group that is not running. One that can run joins any other at the same place.
  void add(const Group& group);
  // Gives up the group that is to run next. Empty if all of them wait.
  std::optional<Group> takeNext();
  // Ends the wait of those that `is_over` picks, and gives whether there were any. They go on `ahead`
  // instructions.
  bool wake(const std::function<bool(const Group&)>& is_over, u32 ahead = 0);

  // The first place in the running group's frame at which it must let the scheduler choose again.
  [[nodiscard]] u32 stopFor(const Group& running) const;
  // Whether no group has had to wait since all lanes last stood together. The others are then all later in
  // the program than the running one.
  [[nodiscard]] bool isInOrder() const { return is_in_order_; }

  [[nodiscard]] std::vector<Group>& groups() { return groups_; }
  [[nodiscard]] const Group* earliestIn(Wait wait) const;
  [[nodiscard]] Turns turns() const { return turns_; }

  LaneSet returned;  // with the lanes that the block never had

 private:
  std::vector<Group> groups_;
  Turns turns_ = Turns::Together;
  bool is_in_order_ = true;
};

}  // namespace gridscope::engine
