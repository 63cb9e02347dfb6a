// What orders the accesses of two threads, with no program around it.
#include "app/checks/thread_order.hpp"

#include <gtest/gtest.h>

namespace gridscope::checks {
namespace {

class Order : public testing::Test {
 protected:
  Order() { order_.startBlock(0); }

  [[nodiscard]] Moment now(u32 lane) const { return {order_.block().number, order_.now(), lane}; }

  void fence(u32 lane, bool for_the_block_only = false) {
    LaneSet lanes;
    lanes.add(lane);
    order_.fence(lanes, for_the_block_only);
  }

  void syncWarp(u32 mask) {
    const lang::Function sync{.native = lang::Native::SyncWarp};
    const std::vector<u64> masks(64, mask);
    WarpOperation operation{.function = &sync, .masks = masks.data()};
    operation.present.warps[0] = mask;
    order_.warpOperation(operation);
  }

  // An atomicAdd on one word of a buffer, whose result is used.
  void atomic(u16 lane, i64 offset) {
    const lang::Function add{.native = lang::Native::AtomicAdd};
    const lang::Type word;
    order_.pass({.type = &word,
                 .bytes = 4,
                 .use = Use::Atomic,
                 .allocation = &flags_,
                 .lanes = {&lane, 1},
                 .offsets = &offset,
                 .atomic = &add,
                 .is_result_used = true},
                Sharing::Atomic);
  }

  KeepGoing keep_going_;
  Budget budget_{keep_going_};
  Memory memory_{budget_};
  Allocation& flags_ = memory_.allocate(Region::Device, 64);
  ThreadOrder order_{budget_, 64, true};
};

TEST_F(Order, ABarrierOrdersItsOwnBlockOnly) {
  const Moment write = now(3);
  EXPECT_TRUE(order_.orders(write, 3));
  EXPECT_FALSE(order_.orders(write, 4));
  order_.barrier();
  EXPECT_TRUE(order_.orders(write, 4));
  order_.startBlock(1);
  EXPECT_FALSE(order_.orders(write, 3));
  order_.gridBarrier();
  EXPECT_TRUE(order_.orders(write, 3));
}

TEST_F(Order, AWarpSyncOrdersTheLanesOfItsMask) {
  const Moment write = now(0);
  syncWarp(0b011);
  EXPECT_TRUE(order_.orders(write, 1));
  EXPECT_FALSE(order_.orders(write, 2));
  syncWarp(0b110);
  EXPECT_TRUE(order_.orders(write, 2));
  EXPECT_FALSE(order_.orders(write, 32));
}

TEST_F(Order, ASignalNeedsAFenceAndAReaderOfTheSameWord) {
  const Moment before = now(0);
  fence(0);
  const Moment after = now(0);
  atomic(0, 0);
  order_.startBlock(1);
  EXPECT_FALSE(order_.orders(before, 5));
  atomic(5, 4);
  EXPECT_FALSE(order_.orders(before, 5));
  atomic(5, 0);
  EXPECT_TRUE(order_.orders(before, 5));
  EXPECT_FALSE(order_.orders(after, 5));
  EXPECT_FALSE(order_.orders(before, 6));
  order_.barrier();
  EXPECT_TRUE(order_.orders(before, 6));
}

TEST_F(Order, AFenceOfTheBlockDoesNotReachAnother) {
  const Moment write = now(0);
  fence(0, true);
  atomic(0, 0);
  atomic(40, 0);
  EXPECT_TRUE(order_.orders(write, 40));
  order_.startBlock(1);
  atomic(40, 0);
  EXPECT_FALSE(order_.orders(write, 40));
}

}  // namespace
}  // namespace gridscope::checks
