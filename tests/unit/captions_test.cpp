#include "app/scene/captions.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "app/launch/numbers.hpp"
#include "tests/support/scenes.hpp"

namespace gridscope {
namespace {

std::string field(const CaptionName& name) { return std::string("{").append(name.name) + "}"; }

TEST(Captions, GiveTheDefaultScenesNumbers) {
  const Step step;
  EXPECT_EQ(fillCaption("{grid} {block} {data} {extent} {fit} {data.y}", step), "3×2 4×3 11×5 12×6 3×2 5");
  EXPECT_EQ(fillCaption("{threads} {working} {stopped} {stopped_share} {uncovered}", step), "72 55 17 24% 0");
  EXPECT_EQ(fillCaption("{warps} {full_warps} {divergent_warps} {idle_warps} {spare_lanes}", step),
            "6 2 4 0 20");
  EXPECT_EQ(fillCaption("{blockIdx} {threadIdx} {position} {index} {id} {warp} {lane}", step),
            "(1,1) (2,1) (6,4) 50 54 0 6");
  EXPECT_EQ(fillCaption("{x_sum}; {row_sum}; {column_sum}; {id_sum}", step),
            "1*4 + 2 = 6; 4*11 + 6 = 50; 6*5 + 4 = 34; 4*12 + 6 = 54");
  EXPECT_EQ(fillCaption("{fit_sum.x}; {guard_sum}", step), "(11 + 4 - 1) / 4 = 3; 6 < 11 && 4 < 5 is true");
}

TEST(Captions, LeaveOtherBracesAlone) {
  for (const char* text :
       {"", "{", "}", "{}", "{x", "{ x }", "if (a) { b(); }", "{nothing}", "{x:}", "{x:2}"}) {
    EXPECT_EQ(fillCaption(text, {}), text);
  }
  EXPECT_EQ(fillCaption("{{x}, {y}} <é&>", {}), "{6, 4} <é&>");
}

TEST(Captions, MakeNounsAgree) {
  EXPECT_EQ(fillCaption("{blocks:block}, {block_warps:warp}, {uncovered:bare element}", {}),
            "6 blocks, 1 warp, 0 bare elements");
}

TEST(Captions, MarkWhatTheSceneDoesNotHave) {
  Step step;
  EXPECT_EQ(fillCaption("{sms} {sm}", step), "? ?");
  step.scene.selection = Dim3{12, 0, 0};
  EXPECT_EQ(fillCaption("{x}", step), decimal(focusOf(step.scene).x)) << "another thread stands in for it";
  step.scene.selection.reset();
  EXPECT_EQ(fillCaption("{x} {threads}", step), "? 72");
  step.scene.launch.arch = findArchitecture("2.0");
  EXPECT_EQ(fillCaption("{occupancy} {most_grid.x}", step), "? 65,535");
  step.scene.launch.block.x = 0;
  EXPECT_EQ(fillCaption("{block} {fit_sum.x} {threads} {verdict}", step),
            "0×3 ? ? blockDim.x is 0, but every component must be at least 1.");
}

TEST(Captions, ExplainOccupancy) {
  Step step{sceneOf(launchOf(kOnes, {256, 1, 1}))};
  step.scene.launch.registers = 64;
  EXPECT_EQ(fillCaption("{resident_blocks} {resident_warps}/{sm_warps} {occupancy} {limiter}", step),
            "4 32/64 50% registers");
  step.scene.launch.registers = 32;
  EXPECT_EQ(fillCaption("{limiter}", step), "warp slots and registers");
}

TEST(Captions, UseAScheduleOnlyForItsOwnLaunch) {
  Step step;
  step.schedule = std::make_shared<Schedule>(
      Schedule{"Test", {3, 2, 1}, {4, 3, 1}, 0, {{4, 1}, {0, 0}, {9, 2}, {4, 5}, {2, 3}, {0, 4}}});
  const std::string text = "{card} {sms} {room} {first_block} {last_block} {sm} {started_before}";
  EXPECT_EQ(fillCaption(text, step), "Test 4 128 (1,0) (0,1) 2 3");
  step.scene.launch.grid.x = 4;
  EXPECT_EQ(fillCaption(text, step), "? ? ? ? ? ? ?");
}

TEST(Captions, FillEveryNameForAnyScene) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    Step step{extremeScene(random)};
    Launch& launch = step.scene.launch;
    for (Dim3* size : {&launch.grid, &launch.block, &launch.data}) {
      if (random.oneIn(4)) (*size)[round % 3] = random.oneIn(2) ? 0 : kMaxDim3Component;
    }
    if (random.oneIn(4)) launch.registers = random.anyScale(kMaxDim3Component) - 1;
    if (random.oneIn(4)) launch.arch = &architectures()[random.between(0, architectures().size() - 1)];
    for (const CaptionName& name : captionNames()) {
      ASSERT_THAT(fillCaption(field(name), step), testing::Not(testing::AnyOf("", field(name))));
    }
  }
}

TEST(Captions, AreAllDocumented) {
  std::ostringstream page;
  page << std::ifstream(GRIDSCOPE_TEST_DATA "/../../docs/file-format.md").rdbuf();
  for (const CaptionName& name : captionNames()) {
    EXPECT_NE(page.str().find(field(name)), std::string::npos) << name.name;
  }
}

}  // namespace
}  // namespace gridscope
