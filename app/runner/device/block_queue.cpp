#include "app/runner/device/block_queue.hpp"

#include <algorithm>

namespace gridscope::runner {
namespace {

using BlockState = RunningBlock::State;

// The largest GPUs hold about this many at once.
constexpr u64 kMostResidentThreads = 160 * u64{2048};
constexpr u64 kMostResidentBlocks = 160 * u64{32};

}  // namespace

bool BlockQueue::goOn(Waiting& waiting) {
  waiting.threads.watched = monitor_.startBlock(waiting.block, std::move(waiting.watching));
  runner_.run(waiting.threads);
  if (waiting.threads.state != BlockState::Ended) {
    waiting.watching = monitor_.pauseBlock();
    return true;
  }
  has_room_ = monitor_.endBlock();
  return false;
}

bool BlockQueue::start(u64 block) {
  const u64 resident = std::min(kMostResidentBlocks, kMostResidentThreads / volume<u64>(plan_.block));
  if (!plan_.is_cooperative && waiting_.size() >= resident) drain(size_t(resident - 1), true);
  newest_.block = block;
  runner_.start(newest_.threads, *plan_.kernel, arguments_, unflatten(block, plan_.grid));
  if (goOn(newest_)) waiting_.push_back(std::exchange(newest_, {}));
  // Trying every waiting block after each new one would be quadratic.
  if (++started_since_resuming_ > waiting_.size()) resumeEach();
  return has_room_;
}

// False if none could go on.
bool BlockQueue::resumeEach() {
  started_since_resuming_ = 0;
  bool any_ran = false;
  for (Waiting& waiting : waiting_) {
    if (!runner_.mayGoOn(waiting.threads)) continue;
    any_ran = true;
    goOn(waiting);
    budget_.isOverdue();  // which also hears of a cancellation
  }
  std::erase_if(waiting_, [](const Waiting& waiting) { return waiting.threads.state == BlockState::Ended; });
  // A chain of waits may run either way through the grid.
  if (any_ran && waiting_.size() > 2) std::ranges::reverse(waiting_);
  return any_ran;
}

void BlockQueue::drain(size_t most_left, bool are_blocks_left) {
  const auto polls = [](const Waiting& waiting) {
    return waiting.threads.state != BlockState::AtGridBarrier;
  };
  for (const u64 started = budget_.work; waiting_.size() > most_left;) {
    const bool is_patient = budget_.work < std::max(started, runner_.lastProgress()) + budget_.patience;
    if (is_patient && resumeEach()) continue;
    if (const auto stuck = std::ranges::find_if(waiting_, polls); stuck != waiting_.end())
      BlockRunner::reportEndlessWait(stuck->threads, are_blocks_left);
    monitor_.passGridBarrier();

    for (Waiting& waiting : waiting_) goOn(waiting), budget_.isOverdue();
    std::erase_if(waiting_,
                  [](const Waiting& waiting) { return waiting.threads.state == BlockState::Ended; });
  }
}

void BlockQueue::giveUpWaiting() {
  constexpr int kLastTries = 4;
  for (int round = 0; round < kLastTries; ++round) resumeEach();
  for (Waiting& waiting : std::exchange(waiting_, {})) {
    monitor_.startBlock(waiting.block, std::move(waiting.watching));
    monitor_.giveUpBlock();
  }
}

}  // namespace gridscope::runner
