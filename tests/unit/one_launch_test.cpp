// Every view describes one launch and one selection, and nothing outlives the launch that it was made for.
#include <gmock/gmock.h>

#include "app/launch/parse_numbers.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/memory_levels.hpp"
#include "app/scene/captions.hpp"
#include "app/scene/deck_file.hpp"
#include "app/scene/go_to.hpp"
#include "app/scene/reshape.hpp"
#include "tests/support/code_scenes.hpp"
#include "tests/support/scenes.hpp"

namespace gridscope {
namespace {

constexpr const char* kCopy = R"(__global__ void copy(float* out, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < n && y < n) out[y * n + x] = 1;
}
int main() {
  float* out;
  cudaMalloc(&out, 64 * 64 * 4);
  copy<<<dim3(2, 8), dim3(32, 8)>>>(out, 64);
})";

Scene fittedScene(Dim3 data, Dim3 block) { return sceneOf({fittedGrid(data, block), block, data}); }

TEST(WhatIf, OnTheBlockCoversWhatMainCovered) {
  Random random(1);
  Scene scene = sceneOfCode(kCopy);
  runToEnd(scene);
  for (int round = 0; round < 20; ++round) {
    const Dim3 block{random.between(1, 32), random.between(1, 32), 1};
    resize(scene, Extent::Block, block);
    EXPECT_EQ(scene.launch.grid, (Dim3{(63 + block.x) / block.x, (63 + block.y) / block.y, 1}));
    EXPECT_EQ(runToEnd(scene)->counts->active_threads, 64U * 64);
  }
}

TEST(WhatIf, OutlivesAnEditButNotItsProgram) {
  Scene scene = sceneOfCode(kCopy);
  runToEnd(scene);
  resize(scene, Extent::Block, {8, 32, 1});
  setSources(scene, scene.code.sources.withText(0, kCopy + std::string("// more")));
  EXPECT_EQ(runToEnd(scene)->launch()->block, (Dim3{8, 32, 1}));
  setSources(scene, scene.code.sources.withText(0, kTwoLaunches));
  EXPECT_EQ(runToEnd(scene)->launch()->block, (Dim3{2, 1, 1}));
  EXPECT_FALSE(asksWhatIf(scene));
}

TEST(GoTo, AnIndexInAProgramIsTheElementThatTheThreadTouched) {
  Scene scene = sceneOfCode("__global__ void k(int* a) { a[threadIdx.x * 4 + threadIdx.y] = 1; }",
                            {kOnes, {8, 4, 1}, {8, 4, 1}});
  const auto run = runToEnd(scene);
  EXPECT_EQ(findCell(scene, "9", run.get()), (Dim3{2, 1, 0}));
  EXPECT_THROW(findCell(scene, "32", run.get()), InputError);
}

TEST(RunWithoutMain, DoesNotOutliveItsProgram) {
  Scene scene = sceneOfCode(kCopy);
  chooseKernel(scene, runToEnd(scene)->report.kernels.at(0));
  EXPECT_FALSE(runToEnd(scene)->ranMain());
  setSources(scene, scene.code.sources.withText(0, kTwoLaunches));
  EXPECT_EQ(runToEnd(scene)->report.launches.size(), 2U);
}

TEST(Selection, ThatALaunchLeavesBehindMovesToOneThreadThatCaptionsKnow) {
  Scene scene = fittedScene({1000, 1000, 1}, {16, 16, 1});
  scene.selection = Dim3{500, 500, 0};
  scene.sizing = Sizing::GridFits;
  resize(scene, Extent::Block, {256, 1, 1});
  resize(scene, Extent::Data, {1000000, 1, 1});
  for (const Tab tab : {Tab::Launch, Tab::Warps}) {
    scene.tab = tab;
    const Dim3 outlined = focusOf(scene);
    EXPECT_EQ(fillCaption("{index}", {.scene = scene}), std::to_string(outlined.x));
    Scene settled = scene;
    settleSelection(settled);
    EXPECT_EQ(settled.selection, outlined);
  }
}

// In blocks of 16 by 16 a warp is two rows, so a bottom edge splits one only if the height is odd.
TEST(CutEdge, HasTheColorOfDivergenceOnlyIfAWarpDiverges) {
  for (const u64 height : {1080, 1081}) {
    Scene scene = fittedScene({1920, height, 1}, {16, 16, 1});
    scene.color_by = ColorBy::WarpState;
    const Picture picture = Picture::inLevels(scene, kCanvas, roughWidth);
    const Color divergent = warpStateColor(WarpState::Divergent).withAlpha(1);
    const auto is_divergent_band = [&](const auto& shape) {
      const Box* box = std::get_if<Box>(&shape);
      return box != nullptr && box->rect.size().x > 200 && box->fill.withAlpha(1) == divergent;
    };
    const Drawing drawing = annotate(picture, lookUpFrom(scene.launch), roughWidth);
    EXPECT_EQ(std::ranges::any_of(drawing.shapes, is_divergent_band), height % 2 == 1);
  }
}

TEST(MemoryLevels, TheLastBlocksPartStartsAtItsFirstThread) {
  Scene scene = fittedScene({1000000, 1, 1}, {256, 1, 1});
  scene.selection = Dim3{999999, 0, 0};
  const std::vector<MemoryLevel> levels = memoryLevels(scene, {{0, 0}, {900, 140}});
  const auto part = std::ranges::find(levels, "one block's part", &MemoryLevel::name);
  ASSERT_NE(part, levels.end());
  EXPECT_EQ(u64(part->view.firstOnLine(0)), 3906U * 256);
}

TEST(Slice, EndsWithItsLaunch) {
  Scene scene = sceneOf({{4, 4, 4}, {4, 4, 4}, {16, 16, 16}}, View::Solid);
  scene.slice_first.z = scene.slice_last.z = 12;
  resize(scene, Extent::Block, {4, 4, 4});
  EXPECT_EQ(scene.slice_first.z, 12U);
  resize(scene, Extent::Grid, {8, 8, 8});
  EXPECT_EQ(std::tie(scene.slice_first, scene.slice_last),
            std::tuple(Scene{}.slice_first, Scene{}.slice_last));
}

TEST(BuiltInKernel, BesideAProgramIsStored) {
  for (const bool built_in : {false, true}) {
    Deck deck{.steps = {{.scene = sceneOfCode(kCopy), .caption = "Look"}}};
    deck.step().scene.tab = Tab::Occupancy;
    deck.step().scene.code.view.built_in = built_in;
    EXPECT_EQ(readDeck(writeDeck(deck)).step().scene.showsOwnCode(), !built_in);
  }
}

}  // namespace
}  // namespace gridscope
