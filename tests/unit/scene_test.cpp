#include <gtest/gtest.h>

#include "app/scene/history.hpp"
#include "app/scene/reshape.hpp"
#include "tests/support/scenes.hpp"

namespace gridscope {
namespace {

class Undo : public testing::Test {
 protected:
  void edit(u64 grid_x) {
    scene().launch.grid.x = grid_x;
    history_.commit(deck_);
  }
  u64 undo() {
    history_.undo(deck_);
    return scene().launch.grid.x;
  }
  u64 redo() {
    history_.redo(deck_);
    return scene().launch.grid.x;
  }

  Scene& scene() { return deck_.step().scene; }

  Deck deck_{.steps = {{sceneOf(launchOf(kOnes, kOnes))}}};
  History history_{deck_};
};

TEST_F(Undo, WalksBackAndForthAndStopsAtTheEnds) {
  edit(2);
  edit(2);
  edit(3);
  EXPECT_EQ((std::vector{undo(), undo(), undo(), redo(), redo(), redo()}),
            (std::vector<u64>{2, 1, 1, 2, 3, 3}));
}

TEST_F(Undo, AnEditDropsWhatCouldBeRedone) {
  edit(2);
  undo();
  EXPECT_TRUE(history_.canRedo());
  edit(5);
  EXPECT_FALSE(history_.canRedo());
  EXPECT_EQ(undo(), 1U);
}

TEST_F(Undo, TakesBackAnEditThatWasNotCommittedYet) {
  scene().launch.grid.x = 7;
  EXPECT_EQ(undo(), 1U);
  EXPECT_EQ(redo(), 7U);
}

TEST_F(Undo, LookingAroundIsNoStepAndIsNotTakenBack) {
  edit(2);
  scene() = focused(scene(), {1, 0, 0}, 40);
  scene().selection = Dim3{1, 0, 0};
  scene().theme = ThemeName::Dark;
  openTab(scene(), Tab::Warps);
  history_.commit(deck_);
  Scene expected = scene();
  expected.launch.grid.x = 1;
  undo();
  EXPECT_EQ(scene(), expected);
  EXPECT_FALSE(history_.canUndo());
}

TEST_F(Undo, ForgetsTheOldestStepsRatherThanGrow) {
  for (u64 step = 2; step <= 5000; ++step) edit(step);
  for (u64 expected = 4999; history_.canUndo(); --expected) ASSERT_EQ(undo(), expected);
  EXPECT_GT(scene().launch.grid.x, 1U);
  EXPECT_LT(scene().launch.grid.x, 4900U);
}

TEST(Sizing, TiesTheGridAndTheData) {
  Scene scene{.launch = {.grid = {2, 3, 1}, .block = {16, 16, 1}, .data = {1000, 17, 1}}};
  scene.sizing = Sizing::GridFits;
  applySizing(scene);
  EXPECT_EQ(scene.launch.grid, (Dim3{63, 2, 1}));
  scene.sizing = Sizing::DataFollows;
  applySizing(scene);
  EXPECT_EQ(scene.launch.data, (Dim3{1008, 32, 1}));
  scene.launch.grid.x = scene.launch.block.x = kMaxDim3Component;
  applySizing(scene);
  EXPECT_EQ(scene.launch.data.x, kMaxDataExtent);
}

TEST(Sizing, IsUntiedRatherThanChangeAnAdoptedGrid) {
  Scene scene{.sizing = Sizing::GridFits};
  adoptLaunch(scene, launchOf({5, 1, 1}, {8, 1, 1}));
  EXPECT_EQ(scene.sizing, Sizing::GridFits);
  const Launch too_few{.grid = {2, 1, 1}, .block = {8, 1, 1}, .data = {40, 1, 1}};
  adoptLaunch(scene, too_few);
  EXPECT_EQ(scene.launch, too_few);
  EXPECT_EQ(scene.sizing, Sizing::Free);
}

TEST(Conventions, CoordinatesAreWrittenInTheChosenOrder) {
  Scene scene;
  EXPECT_EQ(coordinates(scene, {6, 4, 0}), "(6,4)");
  scene.tuple_order = TupleOrder::Zyx;
  EXPECT_EQ(coordinates(scene, {6, 4, 0}), "(4,6)");
  scene.launch.grid.z = 2;
  EXPECT_EQ(coordinates(scene, {6, 4, 1}), "(1,4,6)");
  EXPECT_EQ(coordinateNames(scene), "(z,y,x)");
}

}  // namespace
}  // namespace gridscope
