// Starts the blocks of a launch, one after another. One that must wait for another block is put aside, with
// its shared memory, and goes on when something has changed. So a spin and a barrier of the grid are handled
// alike.
#pragma once

#include "app/runner/device/monitor.hpp"

namespace gridscope::runner {

class BlockQueue {
 public:
  BlockQueue(const LaunchPlan& plan, Arguments arguments, BlockRunner& runner, Monitor& monitor,
             Budget& budget)
      : plan_(plan), arguments_(arguments), runner_(runner), monitor_(monitor), budget_(budget) {}

  // Runs it until it ends or must wait. False if no more blocks can be told apart. Throws CodeError if no
  // block can go on and no other can start.
  bool start(u64 block);
  [[nodiscard]] bool hasWaitingBlocks() const { return !waiting_.empty(); }
  // For when every block has been started. Throws CodeError if some never end.
  void finish() { drain(0, false); }
  // For when some blocks are skipped: those that still wait after a last try are given up.
  void giveUpWaiting();

 private:
  struct Waiting {
    u64 block = 0;
    RunningBlock threads;
    std::unique_ptr<Monitor::PausedBlock> watching;
  };

  // False if it has ended.
  bool goOn(Waiting& waiting);
  bool resumeEach();
  void drain(size_t most_left, bool are_blocks_left);

  const LaunchPlan& plan_;
  Arguments arguments_;
  BlockRunner& runner_;
  Monitor& monitor_;
  Budget& budget_;
  Waiting newest_;
  std::vector<Waiting> waiting_;
  size_t started_since_resuming_ = 0;
  bool has_room_ = true;
};

}  // namespace gridscope::runner
