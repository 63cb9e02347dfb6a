// Colors, labels and the shapes that are drawn over the cells.
#include <gmock/gmock.h>

#include <cmath>

#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/memory_drawing.hpp"
#include "app/layout/waves_drawing.hpp"
#include "tests/support/scenes.hpp"

namespace gridscope {
namespace {

// Far more than a canvas has room for, and far fewer than a cost that follows threads would give.
constexpr size_t kMostShapes = 60000;

std::vector<double> numbersIn(const Box& box) {
  return {box.rect.min.x, box.rect.min.y, box.rect.max.x, box.rect.max.y, box.stroke_width, box.radius};
}
std::vector<double> numbersIn(const Clip& clip) { return numbersIn(Box{clip.rect}); }
std::vector<double> numbersIn(const Text& text) {
  return {text.at.x, text.at.y, text.size, text.right.x, text.right.y, text.down.x, text.down.y};
}
std::vector<double> numbersIn(const Path& path) {
  std::vector<double> numbers{path.stroke_width};
  for (const Vec2 point : path.points) numbers.insert(numbers.end(), {point.x, point.y});
  return numbers;
}

testing::AssertionResult isDrawable(const Drawing& drawing) {
  if (drawing.shapes.size() > kMostShapes)
    return testing::AssertionFailure() << drawing.shapes.size() << " shapes";
  for (const auto& shape : drawing.shapes) {
    for (const double number : std::visit([](const auto& any) { return numbersIn(any); }, shape)) {
      if (!std::isfinite(float(number))) {
        return testing::AssertionFailure() << "a shape of kind " << shape.index() << " has " << number;
      }
    }
  }
  return testing::AssertionSuccess();
}

Rect anyCanvas(Random& random) {
  return random.oneIn(4) ? Rect{{0, 0}, {random.anyScale(400) - 1, random.anyScale(300) - 1}} : kCanvas;
}

std::vector<std::string> textsOn(const Picture& picture, Dim3 cell) {
  const double reach = picture.withView([](const auto& view) { return view.zoom(); }) / 3;
  std::vector<std::string> texts;
  for (const auto& shape : annotate(picture, lookUpFrom(picture.scene.launch), roughWidth).shapes) {
    const auto* text = std::get_if<Text>(&shape);
    if (text != nullptr && glm::distance(text->at, centerOf(picture, cell)) < reach)
      texts.push_back(text->text);
  }
  return texts;
}

TEST(Colors, BlocksThatTouchInSpaceNeverShareAHue) {
  for (const Dim3 first : {kOnes, kLargestGrid - Dim3{12, 12, 12}}) {
    for (const Dim3 block : positionsIn({11, 11, 11}, first)) {
      for (const Dim3 neighbor : positionsIn({3, 3, 3}, block - kOnes)) {
        ASSERT_EQ(hueColor(hueOfBlock(block)) == hueColor(hueOfBlock(neighbor)), block == neighbor) << block;
      }
    }
  }
}

TEST(Colors, BlocksThatTouchInWrappedRowsNeverShareAHue) {
  Random random(15);
  for (int round = 0; round < 2000; ++round) {
    const Launch launch = launchOf({random.anyScale(kLargestGrid.x), 1, 1}, {random.anyScale(1024), 1, 1});
    const FlatLayout layout(launch, XRole::Column, {random.real(300, 2000), random.real(200, 1200)});
    const auto blockAt = [&](u64 column, u64 row) {
      return layout.globalOf({{{0, column}, {0, row}}}) / launch.block;
    };
    if (layout.axis(1).blocks == 1) continue;
    const u64 columns = std::min<u64>(layout.axis(0).blocks, 2);
    for (const Dim3 pair : positionsIn({columns, columns, 1})) {
      ASSERT_NE(hueOfBlock(blockAt(pair.x, 0)), hueOfBlock(blockAt(pair.y, 1))) << launch;
    }
  }
}

TEST(Colors, WarpStatesAreThoseOfEnumeration) {
  for (const Launch& launch : awkwardLaunches(100)) {
    Scene scene = sceneOf(launch);
    scene.color_by = ColorBy::WarpState;
    const Palette palette(scene, nullptr);
    for (const Dim3 block_idx : positionsIn(launch.grid)) {
      const std::vector<EnumeratedThread> threads = enumerateBlock(launch, block_idx);
      std::array<std::array<bool, 2>, 32> seen{};
      for (const auto& [thread, warp] : threads) seen[warp][thread.active ? 1 : 0] = true;
      for (const auto& [thread, warp] : threads) {
        const WarpState state = !seen[warp][1]  ? WarpState::Idle
                                : seen[warp][0] ? WarpState::Divergent
                                                : WarpState::Full;
        ASSERT_EQ(palette.fill(thread), palette.shades()[size_t(state)]) << launch << ", " << thread;
      }
    }
  }
}

TEST(Colors, AScheduleOfAnotherLaunchIsNotUsed) {
  Scene scene = sceneOf(launchOf({2, 1, 1}, {8, 1, 1}));
  scene.color_by = ColorBy::Sm;
  const Schedule schedule{"card", {2, 1, 1}, {8, 1, 1}, 0, {{0, 1}, {5, 0}}};
  EXPECT_EQ(pictureOf(scene, kCanvas, {&schedule}).palette.colorBy(), ColorBy::Sm);
  scene.launch.grid.x = 3;
  EXPECT_EQ(pictureOf(scene, kCanvas, {&schedule}).palette.colorBy(), ColorBy::Block);
}

TEST(Marks, SayWhatEachCellDoes) {
  Scene scene = sceneOf({.grid = {2, 1, 1}, .block = {4, 3, 1}, .data = {6, 4, 1}});
  const auto markAt = [&](u64 x, u64 y) { return markOf(scene, threadAt(scene.launch, {x, y, 0})); };
  EXPECT_EQ(markAt(5, 2), Mark::Working);
  EXPECT_EQ(markAt(6, 2), Mark::Stopped);
  EXPECT_EQ(markAt(5, 3), Mark::Uncovered);
  scene.guard = false;
  scene.launch.data.y = 3;
  EXPECT_EQ(markAt(7, 1), Mark::Wrapped);
  EXPECT_EQ(markAt(6, 2), Mark::PastEnd);
}

TEST(Labels, AreWrittenOnTheirCell) {
  const Dim3 pixel{100, 5, 0};
  const std::vector<std::pair<Label, std::string>> cases{{Label::Index, "9700"},
                                                         {Label::Id, "1620"},
                                                         {Label::Thread, "(4,5)"},
                                                         {Label::Global, "(100,5)"},
                                                         {Label::Warp, "2:20"}};
  for (const View view : {View::Flat, View::Solid}) {
    Scene scene = focused(sceneOf(launchOf({120, 68, 1}, {16, 16, 1}), view), pixel, 120);
    for (const auto& [label, text] : cases) {
      scene.label = label;
      EXPECT_THAT(textsOn(pictureOf(scene), pixel), testing::Contains(text)) << scene;
    }
  }
}

TEST(Labels, TheLastThreadOfTheLargestLaunchCanBeRead) {
  const Dim3 last = largestLaunch().extent() - kOnes;
  for (const View view : {View::Flat, View::Solid}) {
    Scene scene = fromBehind(sceneOf(largestLaunch(), view));
    scene.camera() = cameraToRead(pictureOf(scene), last);
    EXPECT_THAT(textsOn(pictureOf(scene), last), testing::Contains(decimal(volume(scene.launch.data) - 1)))
        << scene;
  }
}

TEST(Drawings, OfAnyLatticeAreFiniteAndBounded) {
  Random random(16);
  for (int round = 0; round < 1500; ++round) {
    const Scene scene = extremeScene(random);
    const Picture picture = pictureOf(scene, anyCanvas(random));
    const Dim3 hovered = random.within(scene.launch.extent());
    ASSERT_TRUE(isDrawable(annotate(picture, lookUpFrom(scene.launch), roughWidth, hovered)))
        << scene << ", round " << round;
  }
}

TEST(Drawings, OfAnyLevelsAndWavesAreFiniteAndBounded) {
  Random random(18);
  for (int round = 0; round < 1000; ++round) {
    Scene scene = extremeScene(random);
    scene.camera().reset();
    if (random.oneIn(4)) hideAnswers(scene);
    scene.launch.sms = u32(random.between(0, kMostSms));
    const Rect canvas = anyCanvas(random);
    const Picture picture = Picture::inLevels(scene, canvas, roughWidth);
    ASSERT_TRUE(isDrawable(
        annotate(picture, lookUpFrom(scene.launch), roughWidth, random.within(scene.launch.extent()))))
        << scene << ", round " << round;
    ASSERT_TRUE(isDrawable(drawWaves(scene, canvas, roughWidth))) << scene << ", round " << round;
  }
}

TEST(Drawings, OfAnyMemoryAreFiniteAndBounded) {
  Random random(17);
  for (int round = 0; round < 1500; ++round) {
    const Scene scene = extremeScene(random);
    const MemoryView view(scene, memoryArea(random.oneIn(4) ? anyCanvas(random) : Rect{{0, 0}, {1000, 180}}));
    const Dim3 hovered = random.within(scene.launch.extent());
    ASSERT_TRUE(
        isDrawable(drawMemory(scene, Palette(scene, nullptr), memoryLevels(scene, view.area()), hovered)))
        << scene << ", round " << round;
  }
}

}  // namespace
}  // namespace gridscope
