// The picture as a whole, at sizes where no single cell can be made out.
#include <cmath>
#include <set>

#include "app/platform/window.hpp"
#include "tests/support/stage.hpp"

namespace gridscope {
namespace {

constexpr Rect kSmallCanvas{{0, 0}, {520, 420}};
// A smooth ramp may change by this much from one row of a block to the next.
constexpr int kRampStep = 20;

// Of the pixels in `area`, how many differ by more than `threshold`, from 0 to 1.
double changedShare(Image& a, Image& b, const Rect& area, int threshold) {
  double changed = 0;
  for (int y = int(area.min.y); y < int(area.max.y); ++y) {
    for (int x = int(area.min.x); x < int(area.max.x); ++x)
      changed += distance(a.at(x, y), b.at(x, y)) > threshold ? 1 : 0;
  }
  return changed / (area.size().x * area.size().y);
}

class Pictures : public Stage, public testing::WithParamInterface<View> {
 protected:
  double inkedShare(const Scene& scene) {
    const Picture picture = pictureOf(scene, kSmallCanvas);
    Image& image = draw(picture);
    Image blank = image;
    std::ranges::fill(blank.pixels, themeOf(scene.theme).paper);
    return changedShare(image, blank, picture.plot(), 8);
  }

  // The share of pixels that change. The edges of blocks that can be seen really do move, and are left out.
  double shimmer(Scene scene, double zoom) {
    const Dim3 block = scene.launch.block;
    scene = focused(scene, scene.launch.extent() / Dim3{2, 2, 2}, zoom);
    const Picture picture = pictureOf(scene, kSmallCanvas);
    Image before = draw(picture);
    scene.camera() = picture.withView([](const auto& view) { return view.panned({0.3, 0.2}); });
    Image& after = draw(pictureOf(scene, kSmallCanvas));
    const auto isDeepInABlock = [&](Vec2 point) {
      const auto cell = pickAt(picture, point);
      return cell && inside(*cell % block - Dim3{6, 6, 0}, block - Dim3{12, 12, 0});
    };
    double looked_at = 0;
    double changed = 0;
    for (const Dim3 step : positionsIn({100, 100, 1})) {
      const glm::ivec2 at = glm::ivec2(picture.plot().center()) + glm::ivec2(step.x, step.y) - 50;
      if (zoom * double(block.x) > 1 && !isDeepInABlock(Vec2(at) + 0.5)) continue;
      ++looked_at;
      if (distance(before.at(at.x, at.y), after.at(at.x, at.y)) > kRampStep) ++changed;
    }
    EXPECT_GT(looked_at, 500);
    return changed / looked_at;
  }
};

INSTANTIATE_TEST_SUITE_P(, Pictures, testing::Values(View::Flat, View::Solid),
                         [](const auto& view) { return std::string(choiceOf(view.param).name); });

TEST_P(Pictures, AFittedViewIsNeverBlank) {
  std::vector<Launch> launches;
  for (const Dim3 longest : positionsIn({2, 2, 2})) {
    for (const Dim3 block : {kOnes, Dim3{1024, 1, 1}, Dim3{16, 8, 8}}) {
      launches.push_back(launchOf(componentMax(longest * kLargestGrid, kOnes), block));
    }
  }
  Random random(22);
  while (launches.size() < 150) launches.push_back(extremeLaunch(random));
  for (const Launch& launch : launches) {
    const Scene scene = sceneOf(launch, GetParam());
    ASSERT_GT(inkedShare(scene), 0.002) << scene;
  }
}

TEST_P(Pictures, NoStepIsBlankFromTheLargestLaunchDownToOneThread) {
  Scene scene = sceneOf(largestLaunch(), GetParam());
  for (int step = 0; step < 45; ++step) {
    ASSERT_GT(inkedShare(scene), 0.02) << scene;
    scene.camera() = pictureOf(scene, kSmallCanvas).withView([](const auto& view) {
      return view.zoomed(2, view.plot().center() + Vec2(40, 25));
    });
  }
  EXPECT_GT(scene.camera().value().scale, 100);
}

TEST_P(Pictures, PanningByPartOfAPixelDoesNotShimmer) {
  for (const ColorBy color_by : {ColorBy::Block, ColorBy::Thread, ColorBy::Warp, ColorBy::Lane}) {
    Scene scene = sceneOf(launchOf({20000, 20000, 1}, {32, 32, 1}), GetParam());
    scene.color_by = color_by;
    for (const double zoom : {0.003, 0.011, 0.023, 0.83}) {
      ASSERT_LT(shimmer(scene, zoom), 0.02) << scene << " at " << zoom;
    }
  }
}

// Images larger than the screen are drawn in tiles.
TEST_P(Pictures, TilesJoinWithoutASeam) {
  const Picture picture = pictureOf(sceneOf({}, GetParam()), kSmallCanvas);
  Image& whole = draw(picture, 1, 4);
  Image joined(whole.width, whole.height);
  std::ranges::fill(joined.pixels, themeOf(picture.scene.theme).paper);
  const Tile all = tileOf(picture, 1);
  const glm::ivec2 cut = all.size * 2 / 3;
  for (const Dim3 quarter : positionsIn({2, 2, 1})) {
    const glm::ivec2 second(quarter.x, quarter.y);
    const Tile tile{all.corner + second * cut, cut + second * (all.size - 2 * cut), 1};
    renderer().draw(picture, recording(), tile, 4);
    readPixels(tile.size, joined, tile.corner);
  }
  EXPECT_LT(changedShare(whole, joined, picture.plot().grown(-1), 2), 0.0005);
}

TEST_P(Pictures, AnySceneDrawsWithoutAnOpenGlError) {
  Random random(23);
  for (int round = 0; round < 40 && !HasFailure(); ++round) {
    Scene scene = extremeScene(random);
    scene.view = GetParam();
    scene.color_by = ColorBy::Block;  // each coloring is another shader to build
    draw(pictureOf(scene, {{0, 0}, {random.anyScale(300) - 1, random.anyScale(300) - 1}}));
  }
}

TEST_P(Pictures, EveryShaderVariantAlsoBuildsForABrowser) {
  std::set<std::string> variants;
  for (size_t coloring = 0; coloring < kChoices<ColorBy>.size(); ++coloring) {
    for (const Dim3 option : positionsIn({2, 2, 2})) {
      Scene scene = sceneOf({}, GetParam());
      scene.color_by = ColorBy(coloring);
      scene.guard = option.x == 0;
      scene.launch.data.y += 5 * option.y;
      const Launch& launch = scene.launch;
      const Schedule schedule{"test", launch.grid, launch.block, 0, std::vector<BlockRun>(6)};
      for (const Dim3 recorded : {Dim3{}, kOnes, launch.grid}) {
        variants.insert(shaderMacros(pictureOf(scene, kCanvas, {&schedule}), windowOf(launch, {}, recorded),
                                     option.z == 0 ? 1 : 4));
      }
    }
  }
  ASSERT_GE(variants.size(), kChoices<ColorBy>.size());
  for (const std::string& macros : variants) {
    ASSERT_NO_THROW(Program(GetParam() == View::Flat ? "flat.frag" : "solid.frag", macros, Dialect::Browser))
        << macros;
  }
}

TEST(Renderers, AreKnownAsSoftwareByTheirNames) {
  EXPECT_TRUE(
      Window::namesSoftware("ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0)"));
  EXPECT_FALSE(Window::namesSoftware("NVIDIA H100 80GB HBM3/PCIe/SSE2"));
}

}  // namespace
}  // namespace gridscope
