// What the Code tab's drawings say, read back from their shapes.
#include <gmock/gmock.h>

#include <set>

#include "app/layout/code/arrangement.hpp"
#include "app/layout/code/buffers_drawing.hpp"
#include "app/layout/code/lanes_drawing.hpp"
#include "app/layout/code/source_notes.hpp"
#include "app/layout/code/threads_view.hpp"
#include "tests/support/code_scenes.hpp"
#include "tests/support/scenes.hpp"

namespace gridscope {
namespace {

using testing::HasSubstr;
using testing::Not;

const Rect kArea{{10, 20}, {710, 420}};

double measure(std::string_view text, Face, double size) { return 0.45 * size * double(text.size()); }

std::string textOf(const Drawing& drawing) {
  std::string all;
  for (const auto& shape : drawing.shapes) {
    if (const auto* text = std::get_if<Text>(&shape)) all += text->text + " ";
  }
  return all;
}

Color fillAt(const Drawing& drawing, Vec2 point) {
  Color fill;
  for (const auto& shape : drawing.shapes) {
    const auto* box = std::get_if<Box>(&shape);
    if (box != nullptr && box->fill.a == 255 && box->rect.contains(point)) fill = box->fill;
  }
  return fill;
}

Color fillOf(Trouble trouble) { return paintOf(trouble, themeOf(ThemeName::Light)).fill; }

size_t threadsMarked(const std::string& body, Launch launch, u8 marks) {
  Scene scene =
      sceneOfCode("__global__ void k(float* out) { __shared__ float tile[16][16];" + body + "}", launch);
  size_t count = 0;
  const auto run = runToEnd(scene);
  for (const BlockDetail& block : run->report.detail->blocks)
    count += std::ranges::count_if(block.marks, [&](u8 own) { return (own & marks) != 0; });
  return count;
}

TEST(CodeViews, MarkEveryThreadThatReadsWhatIsNotSet) {
  const std::string body = R"(tile[threadIdx.y][threadIdx.x] = 1;
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 16; ++k) sum += tile[threadIdx.y][k];)";
  EXPECT_EQ(threadsMarked(body, {}, mark::kFaulty), 72);
}

TEST(CodeViews, MarkEveryReaderThatAWriteRacesWith) {
  const std::string body = R"(if (threadIdx.x == 0) tile[0][0] = 1;
    __syncthreads();
    if (threadIdx.x < 50) out[threadIdx.x] = tile[0][0];
    if (threadIdx.x == 63) tile[0][0] = 2;)";
  EXPECT_EQ(threadsMarked(body, {kOnes, {64, 1, 1}, {64, 1, 1}}, mark::kContested), 51);
}

TEST(CodeViews, MarkEachThreadAndElementByWhatHappened) {
  // Threads 0 and 1 collide, 2 is alone, 3 strays, 4 does nothing, and elements 2 to 4 are left out.
  Scene scene = sceneOfCode(R"(__global__ void k(int* out) {
    int t = threadIdx.x;
    if (t < 4) out[t == 3 ? 9 : t / 2] = t;
  })",
                            {{1, 1, 1}, {5, 1, 1}, {5, 1, 1}});
  const auto run = runToEnd(scene);
  const Traced traced(scene, *run);
  const ThreadsView threads(traced, kArea, measure);
  const Drawing lattice = threads.draw();
  const auto thread = [&](u64 x) { return fillAt(lattice, threads.view().cellRect(Dim3{x, 0, 0}).center()); };
  EXPECT_EQ(thread(1), fillOf(Trouble::Contested));
  EXPECT_EQ(thread(2), traced.colorOf({2, 0, 0}));
  EXPECT_EQ(thread(3), fillOf(Trouble::OutOfBounds));
  EXPECT_EQ(thread(4), fillOf(Trouble::Idle));

  const BuffersView buffers(traced, kArea, measure);
  const Drawing memory = buffers.draw();
  const auto element = [&](i64 index) {
    return fillAt(memory, buffers.buffers().at(0).rectOf(index)->center());
  };
  EXPECT_EQ(element(0), fillOf(Trouble::Contested));
  EXPECT_EQ(element(1), thread(2));
  EXPECT_EQ(element(3), fillOf(Trouble::Unwritten));
  EXPECT_EQ(element(9), fillOf(Trouble::OutOfBounds));
  EXPECT_THAT(describeElement(traced, 0, 1), HasSubstr("ends as 2. Last written by thread 2 of block 0"));
}

TEST(CodeViews, GiveEachOfAThreadsTroublesItsOwnStripes) {
  std::set<Stripes> stripes;
  for (const Trouble trouble :
       {Trouble::OutOfBounds, Trouble::Contested, Trouble::Faulty, Trouble::Idle, Trouble::Skipped})
    stripes.insert(paintOf(trouble, themeOf(ThemeName::Dark)).stripes);
  EXPECT_EQ(stripes.size(), 5U);
}

TEST(CodeViews, JoinLanesToSectorsAndBanks) {
  Scene scene = sceneOfCode(R"(__global__ void k(float* out) {
    __shared__ float s[128];
    s[4 * threadIdx.x] = 1;
    if (threadIdx.x < 40) out[2 * threadIdx.x] = 0;
  })",
                            {{1, 1, 1}, {32, 1, 1}, {64, 1, 1}});
  const auto lanes = [&](SiteKind kind, u32 line) {
    scene.code.view.site = {kind, line};
    const auto run = runToEnd(scene);
    return textOf(drawLanes(Traced(scene, *run), kArea, measure));
  };
  EXPECT_THAT(lanes(SiteKind::Store, 3), HasSubstr("4 4 4 4 4 4 4 4 0 1 2"));
  EXPECT_THAT(lanes(SiteKind::Store, 3), HasSubstr("4 wavefronts, where 1 would do"));
  EXPECT_THAT(lanes(SiteKind::Store, 4), HasSubstr("8 sectors, where 4 would do"));
  EXPECT_THAT(lanes(SiteKind::Branch, 4), HasSubstr("never splits"));
  scene.launch.block.x = 64;
  EXPECT_THAT(lanes(SiteKind::Branch, 4), HasSubstr("warp 1 split"));
  EXPECT_THAT(lanes(SiteKind::Branch, 4), Not(HasSubstr("warp 0 split")));
  scene.hides_answers = true;
  EXPECT_THAT(lanes(SiteKind::Store, 4), Not(HasSubstr("takes")));
}

TEST(CodeViews, DrawRightAndWrongCodeAlikeWhileAStepAsks) {
  const auto fills = [](const std::string& index, bool asks) {
    Scene scene =
        sceneOfCode("__global__ void k(int* a) { a[" + index + "] = 1; }", {{1, 1, 1}, {8, 1, 1}, {8, 1, 1}});
    scene.hides_answers = asks;
    const auto run = runToEnd(scene);
    const Traced traced(scene, *run);
    const Rect area{{0, 0}, {600, 300}};
    std::vector<Color> colors;
    for (const Drawing& drawing :
         {ThreadsView(traced, area, measure).draw(), BuffersView(traced, area, measure).draw()}) {
      for (const auto& shape : drawing.shapes) {
        if (const auto* box = std::get_if<Box>(&shape)) colors.push_back(box->fill);
      }
    }
    return colors;
  };
  for (const std::string wrong : {"threadIdx.x / 2", "threadIdx.x + 1"}) {
    EXPECT_TRUE(fills(wrong, true) == fills("threadIdx.x", true)) << wrong;
    EXPECT_FALSE(fills(wrong, false) == fills("threadIdx.x", false)) << wrong;
  }
}

TEST(CodeViews, FoldEachMatrixOfAMultiplyAtItsOwnWidth) {
  Scene scene = sceneOfCode(R"(
__global__ void k(float* a, float* b, float* c, int m, int n, int k) { c[threadIdx.y * n + threadIdx.x] = *a + *b; }
int main() {
  float *a, *b, *c;
  cudaMalloc(&a, 6 * 4 * 4), cudaMalloc(&b, 4 * 3 * 4), cudaMalloc(&c, 6 * 3 * 4);
  k<<<1, dim3(3, 6)>>>(a, b, c, 6, 3, 4);
})");
  const auto run = runToEnd(scene);
  const Traced traced(scene, *run);
  EXPECT_THAT((std::array{foldOf(traced, 0), foldOf(traced, 1), foldOf(traced, 2)}),
              testing::ElementsAre(4U, 3U, 3U));
}

TEST(CodeViews, ExplainEachKindOfFindingOnceWhereRoomIsShort) {
  Scene scene = sceneOfCode(
      "__global__ void k(int* a, int* b, int* c) {\na[-1] = 1;\nb[-1] = 1;\nc[0] = threadIdx.x;\n}",
      {{1, 1, 1}, {2, 1, 1}, {1, 1, 1}});
  const std::string text =
      textOf(drawVerdict(*runToEnd(scene), {{0, 0}, {2000, 120}}, 14, themeOf(ThemeName::Light), measure));
  EXPECT_THAT(text, testing::AllOf(HasSubstr("a[-1]"), HasSubstr("Out of bounds, line 3"),
                                   HasSubstr("both write c[0]")));
}

TEST(CodeViews, NoteAThreadsValuesAndMoveThemWithAnEdit) {
  const std::string source =
      "__global__ void k(int* a) {\nfor (int i = threadIdx.x; i < 9; i += 4)\na[i] = 1;\n}";
  Scene scene = sceneOfCode(source, {{1, 1, 1}, {4, 1, 1}, {9, 1, 1}});
  scene.selection = Dim3{1, 0, 0};
  const auto run = runToEnd(scene);
  const std::string edited = "// new\n" + source;
  const SourceNotes notes = notesOn(scene, *run, 0, edited);
  ASSERT_EQ(notes.values.size(), 2U);
  EXPECT_EQ(notes.values[0].text, "i = 1, 5, 9");
  EXPECT_EQ(notes.values[1].text, "a[1], a[5]");
  EXPECT_EQ(SourceText(edited).lineAt(notes.values[1].offset), 3U);
  EXPECT_EQ(sitesAt(notes, edited.find("a[i]")).at(0).kind, SiteKind::Store);
}

TEST(CodeViews, PickWhatTheyDrawAtAnySizeFoldAndZoom) {
  Random random(1);
  for (const u64 elements : {u64{0}, u64{1}, u64{55}, u64{5000}, u64{1} << 20, u64{1} << 40}) {
    Scene scene = sceneOfCode("__global__ void k(char* a) { a[threadIdx.x] = 1; }", {{1, 1, 1}, {4, 1, 1}});
    scene.code.sizes["a"] = elements;
    const auto run = runToEnd(scene);
    ASSERT_TRUE(run->hasThreads()) << elements;
    for (int round = 0; round < 20; ++round) {
      scene.code.folds["a"] = random.oneIn(3) ? 0 : random.anyScale(elements + 1);
      scene.code.view.cameras["a"] = {random.anyScale(2 * elements + 1), std::exp2(random.real(-9, 9))};
      const Traced traced(scene, *run);
      const BuffersView buffers(
          traced, {kArea.min, kArea.min + Vec2(random.real(200, 400), random.real(90, 200))}, measure);
      const BufferView& view = buffers.buffers().at(0);
      EXPECT_LT(buffers.draw().shapes.size(), 4 * kMostTiles);
      if (elements == 0) continue;
      const auto element = i64(random.between(0, elements - 1));
      scene.code.view.cameras["a"] = view.centeredOn(u64(element), view.cell());
      const BufferView turned(Traced(scene, *run), 0, view.area());
      ASSERT_TRUE(turned.rectOf(element)) << element << " of " << elements << " in rows of " << view.fold();
      EXPECT_EQ(turned.pick(turned.rectOf(element)->center()), element);
    }
  }
}

TEST(CodeViews, SayWhatSamplingSkipped) {
  Scene scene{.launch = {{60000, 60000, 1}, {8, 8, 1}, {11, 5, 1}}, .tab = Tab::Code};
  const auto run = runToEnd(scene);
  EXPECT_THAT(textOf(ThreadsView(Traced(scene, *run), kArea, measure).draw()),
              HasSubstr("skipped by sampling"));
  EXPECT_THAT(verdictOf(*run).notes, Not(testing::IsEmpty()));
  EXPECT_NE(verdictOf(*run).headline, "No problems found");
}

}  // namespace
}  // namespace gridscope
