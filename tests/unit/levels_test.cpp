// Large launches, read back from what is drawn.
#include <gmock/gmock.h>

#include <numbers>

#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/memory_drawing.hpp"
#include "tests/support/scenes.hpp"

namespace gridscope {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;

// A window of 1280x720, the presenter, and a phone.
constexpr std::array kPanes{Rect{{0, 0}, {895, 590}}, Rect{{0, 0}, {640, 320}}, Rect{{0, 0}, {374, 390}}};

Scene fitted(Dim3 data, Dim3 block, View view = View::Flat) {
  return sceneOf({fittedGrid(data, block), block, data}, view);
}

std::vector<Text> textsIn(const Drawing& drawing) {
  std::vector<Text> texts;
  for (const auto& shape : drawing.shapes) {
    if (const auto* text = std::get_if<Text>(&shape)) texts.push_back(*text);
  }
  return texts;
}

std::vector<Text> textsOf(const Picture& picture) {
  return textsIn(annotate(picture, lookUpFrom(picture.scene.launch), roughWidth));
}

std::string allText(const Scene& scene) {
  std::string all;
  for (const Text& text : textsOf(Picture::inLevels(scene, kPanes[0], roughWidth))) all += text.text;
  return all;
}

Dim3 anyBlock(Random& random, int rank) {
  Dim3 block = kOnes;
  for (int axis = 0; axis < rank; ++axis)
    block[axis] = random.between(1, std::min<u64>(axis == 2 ? 64 : 1024, 1024 / volume<u64>(block)));
  return block;
}

TEST(Levels, ShowTheSelectedThreadsIndexAtAnySizeAndPickItThere) {
  Random random(1);
  for (int round = 0; round < 900; ++round) {
    const int rank = 1 + round % 3;
    Dim3 data = kOnes;
    for (int axis = 0; axis < rank; ++axis) data[axis] = 50 + u64(random.anyScale(rank == 1 ? 1e9 : 2000));
    Scene scene = fitted(data, anyBlock(random, rank), random.oneIn(2) ? View::Flat : View::Solid);
    scene.x_role = random.oneIn(3) ? XRole::Row : XRole::Column;
    scene.viewpoint.yaw = random.real(-3, 3);
    const Dim3 at = scene.selection.emplace(random.within(data));
    const Picture picture = Picture::inLevels(scene, kPanes[random.between(0, 2)], roughWidth);
    const std::string index = std::to_string((at.z * data.y + at.y) * data.x + at.x);
    EXPECT_TRUE(std::ranges::any_of(textsOf(picture),
                                    [&](const Text& text) {
                                      const auto spot = picture.pick(text.at);
                                      return text.text == index && text.size >= 12 &&
                                             picture.canvas.contains(text.at) && spot && spot->global == at;
                                    }))
        << scene << " at " << at << " in " << picture.canvas.max.x;
  }
}

TEST(Levels, LeaveASmallLaunchACameraAndAWishAlone) {
  const auto hasLevels = [](const Scene& scene) {
    return Picture::inLevels(scene, kPanes[0], roughWidth).hasLevels();
  };
  Scene large = fitted({1920, 1080, 1}, {16, 16, 1});
  EXPECT_TRUE(hasLevels(large));
  EXPECT_FALSE(hasLevels(Scene{}));
  EXPECT_FALSE(hasLevels(focused(large, {5, 5, 0}, 0.3)));
  large.levels = false;
  EXPECT_FALSE(hasLevels(large));
}

TEST(Levels, OfAStripNameTheFirstAndLastBlocksAndTheTail) {
  Scene scene = fitted({1'000'000, 1, 1}, {256, 1, 1});
  scene.selection = Dim3{512'070, 0, 0};
  for (const char* words : {"blockIdx 0", "blockIdx 2000", "blockIdx 3906", "999,936", "warp 2",
                            "2000*256 + 70 = 512070", "64 at work, 192 are stopped"})
    EXPECT_THAT(allText(scene), HasSubstr(words));
  hideAnswers(scene);
  EXPECT_EQ(allText(scene).find_first_of("0123456789"), std::string::npos);
}

TEST(Levels, OfAnImageCallOutItsRaggedEdge) {
  for (const char* words :
       {"120 × 68 blocks", "8,040 lie wholly", "row of blocks is cut after 8 of 16", "15,360"})
    EXPECT_THAT(allText(fitted({1920, 1080, 1}, {16, 16, 1})), HasSubstr(words));
  EXPECT_THAT(allText(sceneOf({{40, 40, 1}, {16, 16, 1}, {1000, 1000, 1}})), HasSubstr("590,400"));
}

TEST(Levels, OpenASmallBlockWholeFromAnyAngleAndFollowTheTupleOrder) {
  Scene scene = sceneOf({{2, 3, 4}, {3, 2, 4}, {6, 6, 16}}, View::Solid);
  scene.selection = Dim3{1, 2, 9};
  scene.tuple_order = TupleOrder::Zyx;
  EXPECT_THAT(allText(scene), HasSubstr("blockIdx (2,1,0)"));
  EXPECT_THAT(allText(scene), HasSubstr("(3,0,1)")) << "a block's tag";
  EXPECT_THAT(allText(scene), HasSubstr("4 blocks of 4"));
  std::vector<std::string> wanted;
  for (const Dim3 at : positionsIn({3, 2, 4}, {0, 2, 8}))
    wanted.push_back(std::to_string((at.z * 6 + at.y) * 6 + at.x));
  for (const double turn : {0.0, 1.57, -2.0}) {
    scene.viewpoint.yaw = scene.viewpoint.pitch = turn * 0.78;
    std::vector<std::string> readable;
    for (const Text& text : textsOf(Picture::inLevels(scene, kPanes[0], roughWidth))) {
      if (text.size >= 14) readable.push_back(text.text);
    }
    EXPECT_THAT(readable, IsSupersetOf(wanted));
  }
}

TEST(Solid, UncoversAThreadFromAnySide) {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    Scene scene = fitted({24, 24, 24}, {4, 4, 4}, View::Solid);
    scene.viewpoint.yaw =
        round % 2 == 0 ? random.real(-3, 3) : std::numbers::pi / 2 * double(random.between(0, 3));
    scene.viewpoint.pitch = round % 3 == 0 ? std::numbers::pi / 2 : random.real(-1.5, 1.5);
    const Dim3 cell = random.within({24, 24, 24});
    uncover(scene, kCanvas, cell);
    EXPECT_TRUE(SolidView(scene, kCanvas).shows(cell)) << scene << " " << cell;
  }
}

TEST(Solid, RulersNeverOverlap) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    Scene scene = sceneOf({{2, 3, 4}, {3, 2, 4}, {6, 6, 16}}, View::Solid);
    scene.viewpoint = {.yaw = random.real(-0.4, 0.4), .pitch = random.real(-0.4, 0.4)};
    Drawing drawing;
    addAxes(drawing, scene, SolidView(scene, kCanvas));
    std::vector<Rect> taken;
    for (const Text& text : textsIn(drawing)) {
      if (text.face == Face::Sans) continue;
      const Rect rect = Rect::around(text.at, {monoWidth(text.text.size(), text.size), 12});
      ASSERT_TRUE(std::ranges::none_of(taken, [&](const Rect& other) { return other.overlaps(rect); }))
          << scene;
      taken.push_back(rect);
    }
  }
}

TEST(MemoryLevels, NumberTheSelectedElementOfAnyArray) {
  Random random(4);
  for (int round = 0; round < 300; ++round) {
    const Dim3 data{1 + u64(random.anyScale(1e5)), round % 2 == 0 ? 1 : 1 + u64(random.anyScale(1e4)), 1};
    Scene scene = fitted(data, {32, data.y > 1 ? u64{8} : 1, 1});
    const Dim3 at = scene.selection.emplace(random.within(data));
    const auto levels = memoryLevels(scene, memoryArea({{0, 0}, {900, round % 3 == 0 ? 114 : 174}}));
    const std::vector<Text> texts = textsIn(drawMemory(scene, Palette(scene, nullptr), levels));
    const u64 index = at.y * data.x + at.x;
    EXPECT_TRUE(std::ranges::any_of(texts,
                                    [&](const Text& text) {
                                      return text.text == std::to_string(index) && text.size >= 11 &&
                                             levels.back().view.pick(text.at) == index;
                                    }))
        << scene << " " << at;
  }
}

TEST(TellingThread, WorksWheneverAnyThreadDoes) {
  Random random(5);
  for (int round = 0; round < 1000; ++round) {
    const Launch launch = extremeScene(random).launch;
    EXPECT_TRUE(launch.hasThread(tellingThread(launch))) << launch;
    EXPECT_EQ(inside(tellingThread(launch), launch.data), volume(launch.data) > 0) << launch;
  }
}

}  // namespace
}  // namespace gridscope
