#include "app/launch/problems.hpp"

#include <gmock/gmock.h>

#include "tests/support/launches.hpp"

namespace gridscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> brokenRules(const Launch& launch) {
  std::vector<std::string> rules;
  for (const Problem& problem : findProblems(launch)) rules.push_back(problem.rule);
  return rules;
}

Launch anyLaunch(Random& random) {
  Launch launch;
  const auto component = [&](u64 most) {
    return random.oneIn(20) ? 0 : random.anyScale(random.oneIn(4) ? kMaxDim3Component : most);
  };
  for (int axis = 0; axis < 3; ++axis) {
    launch.grid[axis] = component(65535);
    launch.block[axis] = component(16);
    launch.data[axis] = random.anyScale(kMaxDataExtent + 1) - 1;
  }
  launch.registers = component(60);
  launch.shared_bytes = component(16384);
  launch.arch = &architectures()[random.between(0, architectures().size() - 1)];
  return launch;
}

TEST(Problems, EachLimitIsLegalAndOneMoreIsNot) {
  for (int axis = 0; axis < 3; ++axis) {
    Launch launch = launchOf(kLargestGrid, kOnes);
    launch.block[axis] = axis == 2 ? 64 : 1024;
    EXPECT_THAT(brokenRules(launch), IsEmpty());
    ++launch.grid[axis];
    ++launch.block[axis];
    const std::string letter(1, "xyz"[axis]);
    EXPECT_THAT(brokenRules(launch), testing::IsSupersetOf({"grid_" + letter, "block_" + letter}));
  }
}

TEST(Problems, SayWhichLimitAndByHowMuch) {
  const Launch launch = launchOf({0, 70000, 1}, {32, 33, 1});
  ASSERT_THAT(brokenRules(launch), ElementsAre("grid_x", "grid_y", "block_threads"));
  const std::vector<Problem> problems = findProblems(launch);
  EXPECT_THAT(problems[0].message, HasSubstr("at least 1"));
  EXPECT_THAT(problems[1].message, HasSubstr("4,465 over the limit of 65,535"));
  EXPECT_THAT(problems[2].message, HasSubstr("1,056 threads, which is 32 over the limit of 1,024"));
  const std::vector<CudaError> errors = cudaErrors(problems[0]);
  ASSERT_EQ(errors.size(), 2U);
  EXPECT_EQ(errors[0].text, "invalid argument");
  EXPECT_EQ(errors[1].text, "invalid configuration argument");
}

TEST(Problems, ABlockWhoseSizeWrapsIsStillTooLarge) {
  EXPECT_FALSE(hasLegalShape(launchOf(kOnes, {1U << 31, 1U << 31, 4})));
  EXPECT_THAT(brokenRules(launchOf(kOnes, {1U << 31, 1U << 31, 4})), testing::Contains("block_threads"));
}

TEST(Problems, RegistersAndSharedMemoryLeaveTheShapeLegal) {
  Launch launch = launchOf(kOnes, {1024, 1, 1});
  launch.registers = 65;
  ASSERT_THAT(brokenRules(launch), ElementsAre("registers"));
  EXPECT_EQ(cudaErrors(findProblems(launch)[0])[0].name, "cudaErrorLaunchOutOfResources");
  launch.shared_bytes = 49153;
  EXPECT_THAT(brokenRules(launch), ElementsAre("shared_bytes", "registers"));
  EXPECT_TRUE(hasLegalShape(launch));
}

TEST(Problems, OldCapabilitiesHaveTheirOwnLimits) {
  Launch launch = launchOf({65536, 1, 2}, {32, 32, 1});
  EXPECT_THAT(brokenRules(launch), IsEmpty());
  launch.arch = findArchitecture("2.0");
  EXPECT_THAT(brokenRules(launch), ElementsAre("grid_x"));
  launch.arch = findArchitecture("1.3");
  EXPECT_THAT(brokenRules(launch), ElementsAre("grid_x", "grid_z", "block_threads"));
}

TEST(NearestLegal, IsAlwaysLegalAndLeavesALegalLaunchAlone) {
  Random random(4);
  int legal = 0;
  for (int round = 0; round < 5000; ++round) {
    const Launch launch = anyLaunch(random);
    const Launch nearest = nearestLegal(launch);
    ASSERT_THAT(brokenRules(nearest), IsEmpty()) << launch << " on " << launch.arch->name;
    ASSERT_TRUE(hasLegalShape(nearest)) << launch;
    ASSERT_EQ(nearest.data, launch.data);
    ASSERT_EQ(nearest == launch, findProblems(launch).empty()) << launch;
    legal += nearest == launch ? 1 : 0;
  }
  EXPECT_GT(legal, 100);
}

TEST(NearestLegal, StillReachesTheSameData) {
  const Launch nearest = nearestLegal(launchOf({10, 10, 1}, {64, 64, 1}));
  EXPECT_EQ(nearest.block, (Dim3{32, 32, 1}));
  EXPECT_EQ(nearest.grid, (Dim3{20, 20, 1}));
}

TEST(NearestLegal, PrefersWholeWarps) {
  EXPECT_EQ(nearestLegal(launchOf(kOnes, {32, 32, 2})).block, (Dim3{32, 16, 2}));
  for (u64 side = 11; side <= 64; ++side) {
    for (const Dim3 block : {Dim3{side, side, side}, Dim3{side + 22, side + 22, 1}})
      EXPECT_EQ(volume<u32>(nearestLegal(launchOf(kOnes, block)).block) % kWarpSize, 0) << block;
  }
}

TEST(CureBySwapping, IsOfferedOnlyWhenItWorks) {
  const auto cure = cureBySwapping(launchOf({256, 1, 1}, {4096, 1, 1}));
  EXPECT_EQ(cure, launchOf({4096, 1, 1}, {256, 1, 1}));
  EXPECT_FALSE(cureBySwapping(launchOf({2000, 1, 1}, {4096, 1, 1})));
  Launch hungry = launchOf({1024, 1, 1}, {4096, 1, 1});
  hungry.registers = 128;
  EXPECT_FALSE(cureBySwapping(hungry));
}

}  // namespace
}  // namespace gridscope
