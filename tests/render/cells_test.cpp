// Rendered cells, one by one, against their records.
#include <gmock/gmock.h>

#include <set>

#include "app/layout/annotations.hpp"
#include "tests/support/stage.hpp"

namespace gridscope {
namespace {

// Pixels this far from the middle of a cell are looked at: enough to span a period of the hatching.
constexpr int kCellReach = 2;

struct Probe {
  Dim3 cell;
  Vec2 point;
  double brightness = 1;
};

std::vector<Probe> probesOf(const FlatView& view, Dim3 cell) {
  if (!view.shows(cell)) return {};
  return {{cell, view.cellRect(cell).center()}};
}

// One for each face whose middle is in plain sight.
std::vector<Probe> probesOf(const SolidView& view, Dim3 cell) {
  std::vector<Probe> probes;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec2 center = view.faceCenter(cell, axis);
    const auto onFace = [&](Dim3 corner) {
      const Vec2 point = center + (Vec2(corner.x, corner.y) - 1.0) * (kCellReach + 3.0);
      const auto hit = view.cast(point);
      return view.plot().contains(point) && hit && hit->global == cell && hit->axis == axis;
    };
    if (std::ranges::all_of(positionsIn({3, 3, 1}), onFace))
      probes.push_back({cell, center, view.brightness(axis)});
  }
  return probes;
}

Color lit(Color color, double brightness) {
  const auto channel = [&](double value) { return std::uint8_t(std::min(255.0, value * brightness + 0.5)); };
  return {channel(color.r), channel(color.g), channel(color.b), 255};
}

// Made up, so that these colorings can be checked without a GPU.
Schedule scrambledSchedule(const Launch& launch) {
  Schedule schedule{"test", launch.grid, launch.block};
  const auto blocks = volume<u32>(launch.grid);
  for (u32 block = 0; block < blocks; ++block) schedule.runs.push_back({block * 5 % 13, blocks - 1 - block});
  return schedule;
}

class Cells : public StageInEitherView {
 protected:
  // Every cell near the middle of the view that is in sight, of which there must be at least `least`.
  testing::AssertionResult matchRecords(const Picture& picture, size_t least, int density = 1) {
    Image& image = draw(picture, density);
    const std::vector<Probe> probes = probesIn(picture);
    std::vector<Dim3> globals;
    for (const Probe& probe : probes) globals.push_back(probe.cell);
    const std::vector<ThreadRecord> records = recording().lookUp(picture.scene.launch, globals);
    checked_.clear();
    for (size_t i = 0; i < probes.size(); ++i) {
      const Color fill = lit(picture.palette.fill(records[i]), probes[i].brightness);
      const glm::ivec2 middle(probes[i].point * double(density));
      const int reach = kCellReach * density;
      int nearest = 255;
      int farthest = 0;
      for (int y = middle.y - reach; y <= middle.y + reach; ++y) {
        for (int x = middle.x - reach; x <= middle.x + reach; ++x) {
          nearest = std::min(nearest, distance(image.at(x, y), fill));
          farthest = std::max(farthest, distance(image.at(x, y), fill));
        }
      }
      // A float may land one step along a ramp from where a double does.
      const int tolerance = picture.palette.isRamp() ? 3 : 1;
      const Mark mark = markOf(picture.scene, records[i]);
      if (nearest > tolerance || (farthest > tolerance) != (mark != Mark::Working)) {
        return testing::AssertionFailure()
               << picture.scene << "\ncell " << probes[i].cell << " at pixel " << middle.x << "," << middle.y
               << " is " << image.at(middle.x, middle.y) << " but should be "
               << (mark == Mark::Working ? "plain " : "hatched ") << fill << "\nits record: " << records[i];
      }
      checked_.insert(mark);
    }
    if (probes.size() >= least) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << picture.scene << "\nonly " << probes.size() << " cells are in sight";
  }

  std::set<Mark> checked_;

 private:
  static std::vector<Probe> probesIn(const Picture& picture) {
    return picture.withView([](const auto& view) {
      const Lattice& lattice = view.lattice();
      const Dim3 size = componentMin(lattice.cells, {lattice.cells.y == 1 ? 2000U : 40U, 40, 16});
      const Dim3 middle = view.middleCell();
      const Dim3 first =
          componentMin(middle - componentMin(middle, size / Dim3{2, 2, 2}), lattice.cells - size);
      std::vector<Probe> probes;
      for (const Dim3 cell : positionsIn(size, first)) {
        if (lattice.has(cell)) std::ranges::copy(probesOf(view, cell), std::back_inserter(probes));
      }
      return probes;
    });
  }
};

INSTANTIATE_TEST_SUITE_P(, Cells, testing::Values(View::Flat, View::Solid),
                         [](const auto& view) { return std::string(choiceOf(view.param).name); });

TEST_P(Cells, MatchInEveryColoringOrderAndRoleWithAndWithoutTheGuard) {
  // Two warps a block, and data that the grid overshoots in x and z but falls short of in y.
  Scene scene = sceneFor({2, 2, 2}, {5, 4, 2}, {7, 9, 3});
  const Schedule schedule = scrambledSchedule(scene.launch);
  for (size_t coloring = 0; coloring < kChoices<ColorBy>.size(); ++coloring) {
    for (const Dim3 option : positionsIn({2, 2, 2})) {
      scene.color_by = ColorBy(coloring);
      scene.launch.order = Order(option.x);
      scene.x_role = XRole(option.y);
      scene.guard = option.z == 0;
      ASSERT_TRUE(matchRecords(pictureOf(scene, kCanvas, {&schedule}), 100));
      ASSERT_THAT(checked_, testing::IsSupersetOf({Mark::Working, Mark::Uncovered}));
      ASSERT_EQ(checked_.contains(Mark::Stopped), scene.guard);
    }
  }
}

TEST_P(Cells, TellStraysThatWrapFromStraysPastTheEnd) {
  for (const Order order : {Order::Row, Order::Column}) {
    Scene scene = sceneFor({3, 2, 1}, {4, 4, 1}, {9, 6, 1});
    scene.launch.order = order;
    scene.guard = false;
    ASSERT_TRUE(matchRecords(pictureOf(scene), 96));
    ASSERT_EQ(checked_, (std::set{Mark::Working, Mark::Wrapped, Mark::PastEnd}));
    scene.launch.data.y = 0;
    ASSERT_TRUE(matchRecords(pictureOf(scene), 96));
    ASSERT_EQ(checked_, std::set{Mark::PastEnd});
  }
}

TEST_P(Cells, MatchInAwkwardLaunches) {
  Random random(20);
  for (const Launch& launch : awkwardLaunches(60)) {
    Scene scene = sceneOf(launch, GetParam());
    scene.color_by = std::array{ColorBy::Block, ColorBy::Lane, ColorBy::WarpState}[random.between(0, 2)];
    scene.theme = ThemeName(random.between(0, 1));
    scene.x_role = XRole(random.between(0, 1));
    scene.spread = random.oneIn(3) ? 0 : random.real(0, 1);
    Dim3 cell = random.within(launch.extent());
    if (GetParam() == View::Solid) cell.z = 0;
    ASSERT_TRUE(matchRecords(pictureOf(focused(scene, cell, 36)), 1));
  }
}

TEST_P(Cells, MatchOnAHighDensityScreenInTheDarkTheme) {
  Scene scene = sceneOf({}, GetParam());
  scene.theme = ThemeName::Dark;
  EXPECT_TRUE(matchRecords(pictureOf(scene), 72, 2));
}

TEST_P(Cells, MatchAtTheFarCornerOfTheLargestLaunch) {
  for (const Dim3 block : {Dim3{16, 8, 8}, Dim3{1024, 1, 1}, Dim3{3, 5, 2}}) {
    Scene scene = fromBehind(sceneOf(largestLaunch(block), GetParam()));
    scene.launch.data.x -= 2;
    const Dim3 last = scene.launch.extent() - kOnes;
    for (const ColorBy color_by : {ColorBy::Block, ColorBy::Thread, ColorBy::Index, ColorBy::WarpState}) {
      for (const bool guard : {true, false}) {
        scene.color_by = color_by;
        scene.guard = guard;
        ASSERT_TRUE(matchRecords(pictureOf(focused(scene, last, 40)), 40));
        ASSERT_TRUE(recording().window().contains(last / block));
        ASSERT_EQ(checked_.contains(Mark::PastEnd), !guard);
      }
    }
  }
}

TEST_P(Cells, AlteringOneRecordAltersThatCellAndItsLabelAndNoOther) {
  for (const Launch& launch : {launchOf({3, 2, 1}, {4, 3, 1}), largestLaunch()}) {
    const Dim3 cell{launch.extent().x - 6, 4, 0};
    Scene scene = focused(sceneOf(launch, GetParam()), cell, launch.grid.x == 3 ? 60 : 260);
    scene.color_by = ColorBy::Lane;
    const Picture picture = pictureOf(scene);
    const auto texts = [&] {
      const auto look_up = [&](std::span<const Dim3> globals) { return recording().lookUp(launch, globals); };
      std::vector<Text> found;
      for (const auto& shape : annotate(picture, look_up, roughWidth).shapes) {
        if (const auto* text = std::get_if<Text>(&shape)) found.push_back(*text);
      }
      return found;
    };
    Image before = draw(picture);
    const std::vector<Text> texts_before = texts();

    const RecordWindow window = recording().window();
    const u32 slot = window.slot(cell / launch.block - window.origin, cell % launch.block);
    Record record;
    recording().buffer().read(slot, {&record, 1});
    record.thread ^= 16U << RecordCodec::kLaneShift;
    record.index ^= 1;
    recording().buffer().write(slot, {&record, 1});

    Image& after = draw(picture);
    const auto isNearCell = [&](Vec2 point) {
      return std::ranges::any_of(positionsIn({5, 5, 1}), [&](Dim3 step) {
        return pickAt(picture, point + (Vec2(step.x, step.y) - 2.0) / 2.0) == cell;
      });
    };
    int changed = 0;
    for (int y = 0; y < after.height; ++y) {
      for (int x = 0; x < after.width; ++x) {
        if (after.at(x, y) == before.at(x, y)) continue;
        ASSERT_TRUE(isNearCell({x + 0.5, y + 0.5})) << scene << "\npixel " << x << "," << y;
        ++changed;
      }
    }
    ASSERT_GT(changed, 1500) << scene;

    const std::vector<Text> texts_after = texts();
    ASSERT_EQ(texts_after.size(), texts_before.size());
    int relabeled = 0;
    for (size_t i = 0; i < texts_after.size(); ++i) {
      if (texts_after[i].text == texts_before[i].text) continue;
      ASSERT_EQ(pickAt(picture, texts_after[i].at), cell) << texts_after[i].text;
      ASSERT_EQ(texts_after[i].text, std::to_string(u64(threadAt(launch, cell).index) ^ 1));
      ++relabeled;
    }
    ASSERT_GT(relabeled, 0) << scene;
  }
}

class Flat : public Cells {};
class Solid : public Cells {};

INSTANTIATE_TEST_SUITE_P(, Flat, testing::Values(View::Flat), [](const auto&) { return "2d"; });
INSTANTIATE_TEST_SUITE_P(, Solid, testing::Values(View::Solid), [](const auto&) { return "3d"; });

TEST_P(Flat, CellsMatchInAWrapped1dLaunch) {
  // The last row of each block, and the last row of blocks, are ragged.
  Scene scene = sceneFor({11, 1, 1}, {70, 1, 1}, {731, 1, 1});
  for (const ColorBy color_by : {ColorBy::Block, ColorBy::Warp, ColorBy::Lane, ColorBy::Index}) {
    scene.color_by = color_by;
    ASSERT_TRUE(matchRecords(pictureOf(scene), 770));
  }
}

TEST_P(Flat, CellsMatchInEveryZSlice) {
  Scene scene = sceneFor({2, 3, 4}, {3, 2, 4}, {6, 5, 15});
  for (const ColorBy color_by : {ColorBy::Block, ColorBy::Thread, ColorBy::Z}) {
    scene.color_by = color_by;
    ASSERT_TRUE(matchRecords(pictureOf(scene), 576));
  }
}

TEST_P(Solid, CellsMatchFromEverySideAndWhenSliced) {
  Random random(21);
  Scene scene = sceneFor({2, 3, 2}, {3, 2, 4}, {5, 7, 7});
  for (int round = 0; round < 40; ++round) {
    scene.color_by = round % 4 < 2 ? ColorBy::Block : ColorBy::Lane;
    scene.viewpoint.yaw = round < 2 ? 0 : random.real(-3.14, 3.14);
    scene.viewpoint.pitch = round < 2 ? 0 : random.real(-1.5, 1.5);
    scene.spread = random.oneIn(3) ? 0 : random.real(0, 0.6);
    scene.slice_first = round % 2 == 0 ? Dim3{} : random.within({3, 3, 5});
    scene.slice_last = round % 2 == 0 ? Scene{}.slice_last : scene.slice_first + Dim3{2, 2, 2};
    ASSERT_TRUE(matchRecords(pictureOf(scene), 9));
  }
}

}  // namespace
}  // namespace gridscope
