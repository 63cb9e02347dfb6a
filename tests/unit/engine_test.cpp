// The engine's parts by themselves: sets of lanes, patterns of indices, and the choice of what runs next.
#include <gtest/gtest.h>

#include <random>

#include "app/engine/device/scheduler.hpp"
#include "app/engine/patterns.hpp"

namespace gridscope::engine {
namespace {

TEST(Patterns, AgreeWithEnumeration) {
  std::mt19937_64 random(22);
  for (int turn = 0; turn < 200; ++turn) {
    const Dim3 block{1 + random() % 16, 1 + random() % 8, 1 + random() % 3};
    Pattern::Strides strides;
    for (i64& stride : strides) stride = i64(random() % 33) - 16;
    std::vector<i64> values;
    for (i64 z = 0; std::cmp_less(z, block.z); ++z) {
      for (i64 y = 0; std::cmp_less(y, block.y); ++y) {
        for (i64 x = 0; std::cmp_less(x, block.x); ++x)
          values.push_back(x * strides[0] + y * strides[1] + z * strides[2]);
      }
    }
    Patterns patterns;
    patterns.reset(block);
    const Pattern* pattern = patterns.find(strides);
    ASSERT_NE(pattern, nullptr);
    EXPECT_EQ(pattern->values, values);
    EXPECT_EQ(pattern->lowest, std::ranges::min(values));
    EXPECT_EQ(pattern->highest, std::ranges::max(values));
    for (size_t lane = 1; pattern->step && lane < values.size(); ++lane)
      EXPECT_EQ(values[lane] - values[lane - 1], pattern->step);
    EXPECT_EQ(patterns.find(strides), pattern);
  }
}

TEST(Patterns, RefuseAStrideThatCouldOverflow) {
  Patterns patterns;
  patterns.reset({32, 1, 1});
  EXPECT_EQ(patterns.find({i64{1} << 40, 0, 0}), nullptr);
}

template <class T>
void expectDivisionAsInCpp(lang::Scalar scalar) {
  using Limits = std::numeric_limits<T>;
  std::vector<u64> values;
  for (const T value : {T(0), T(1), T(6), T(-1), T(-7), T(-8), T(1'000'003), Limits::max(), Limits::min()})
    values.push_back(u64(value));
  std::vector<u64> quotients(values.size());
  std::vector<u64> remainders(values.size());
  for (const T divisor : {T(1), T(2), T(3), T(8), T(1000), T(1 << 30), T(-2), Limits::max()}) {
    const auto bits = u64(divisor);
    arithmetic(lang::Arithmetic::Divide, scalar)
        .many(quotients.data(), {values.data(), 1}, {&bits, 0}, values.size());
    arithmetic(lang::Arithmetic::Remainder, scalar)
        .many(remainders.data(), {values.data(), 1}, {&bits, 0}, values.size());
    for (size_t i = 0; i < values.size(); ++i) {
      EXPECT_EQ(T(quotients[i]), T(values[i]) / divisor);
      EXPECT_EQ(T(remainders[i]), T(values[i]) % divisor);
    }
  }
}

TEST(Lanes, DivideAsCppDoes) {
  expectDivisionAsInCpp<i32>(lang::Scalar::I32);
  expectDivisionAsInCpp<u32>(lang::Scalar::U32);
  expectDivisionAsInCpp<i64>(lang::Scalar::I64);
  expectDivisionAsInCpp<u64>(lang::Scalar::U64);
}

class Scheduling : public testing::Test {
 protected:
  Scheduling() {
    code_.instructions.resize(10);
    frame_.code = &code_;
    scheduler_.start(frame_, 64, Turns::Together);
    scheduler_.takeNext();
  }

  void add(u32 place, u32 lane, Wait wait = Wait::None) {
    Group group{.frame = &frame_, .place = place, .wait = wait};
    group.lanes.add(lane);
    scheduler_.add(group);
  }

  lang::FlatFunction code_;
  DeviceFrame frame_;
  Scheduler scheduler_;
};

TEST_F(Scheduling, RunsTheEarliestGroupAndJoinsThoseAtOnePlace) {
  add(7, 0);
  add(3, 1);
  add(3, 40);
  const Group first = scheduler_.takeNext().value();
  EXPECT_EQ(first.place, 3U);
  EXPECT_EQ(first.lanes.count(), 2U);
  EXPECT_EQ(scheduler_.stopFor(first), 7U);
  EXPECT_EQ(scheduler_.takeNext().value().place, 7U);
  EXPECT_FALSE(scheduler_.takeNext());
}

TEST_F(Scheduling, PassesOverAGroupThatWaitsUntilItIsWoken) {
  add(2, 0, Wait::Barrier);
  add(5, 1);
  EXPECT_EQ(scheduler_.takeNext().value().place, 5U);
  EXPECT_FALSE(scheduler_.takeNext());
  EXPECT_FALSE(scheduler_.wake([](const Group& group) { return group.wait == Wait::Grid; }));
  EXPECT_TRUE(scheduler_.wake([](const Group& group) { return group.wait == Wait::Barrier; }, 1));
  EXPECT_EQ(scheduler_.takeNext().value().place, 3U);
}

}  // namespace
}  // namespace gridscope::engine
