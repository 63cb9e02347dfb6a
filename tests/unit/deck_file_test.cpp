#include "app/scene/deck_file.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <numbers>
#include <sstream>

#include "tests/fuzz/deck_properties.hpp"
#include "tests/support/scenes.hpp"

namespace gridscope {
namespace {

using testing::HasSubstr;

std::string sample(const std::string& name = "version-1") {
  std::ostringstream bytes;
  bytes << std::ifstream(GRIDSCOPE_TEST_DATA "/decks/" + name + ".gridscope", std::ios::binary).rdbuf();
  return bytes.str();
}

std::string deckWith(const std::string& members) { return R"({"format": "gridscope", )" + members + "}"; }
std::string stepWith(const std::string& members) { return deckWith(R"("steps": [{)" + members + "}]"); }
std::string sceneWith(const std::string& members) { return stepWith(R"("scene": {)" + members + "}"); }

std::string refusal(std::string_view bytes) {
  try {
    readDeck(bytes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "(opened)";
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += char(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += char(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

Deck everyField() {
  Step step;
  step.caption = "How many \"threads\"?\nGuess.";
  step.asks = true;
  step.answer = "{threads} – voilà";
  step.scene = {
      .launch = {{2, 1, 3}, {8, 4, 2}, {15, 3, 5}, Order::Column, 2048, 40, findArchitecture("8.6")},
      .sizing = Sizing::GridFits,
      .guard = false,
      .own_stream = true,
      .element_bytes = 8,
      .selection = Dim3{9, 2, 1},
      .scope = Scope::Warp,
      .tab = Tab::Warps,
      .view = View::Solid,
      .color_by = ColorBy::StartOrder,
      .label = Label::Global,
      .theme = ThemeName::Dark,
      .tuple_order = TupleOrder::Zyx,
      .x_role = XRole::Row,
      .outline_warps = true,
      .show_memory = false,
      .spread = 0.1 + 0.2,
      .slice_first = {1, 0, 2},
      .slice_last = {12, kUnsliced, 4},
      .viewpoint = {Camera{{kMaxDataExtent, 1, 2}, {0.1, -2.5, 0}, 1e-9},
                    Camera{{3, 2, 1}, {1, 2, -3.25}, 42.5}, MemoryCamera{(Wide(1) << 100) + 1, 16}, -7.25,
                    std::numbers::pi / 2}};
  step.schedule = std::make_shared<Schedule>(Schedule{
      "Made up for a test", {2, 1, 3}, {8, 4, 2}, 2048, {{4, 1}, {0, 0}, {9, 2}, {4, 5}, {2, 3}, {0, 4}}});
  Step plain;
  plain.scene.selection.reset();
  return {
      "Every field, café",
      {plain, step},
      1,
      {FigureKind::PullOut, Crop::Classic, Paper::Grayscale, "a < b & “c”", true, false, true, true, true}};
}

// Never change this file: every later release must open it.
TEST(DeckFile, OpensVersionOneWhole) { EXPECT_EQ(readDeck(sample()), everyField()); }

TEST(DeckFile, WritesEveryFieldReadably) {
  const std::string text = writeDeck(everyField());
  EXPECT_EQ(readDeck(text), everyField());
  EXPECT_THAT(text, HasSubstr("\n        \"block\": [8, 4, 2],\n"));
  EXPECT_THAT(text, HasSubstr(R"("first": "1267650600228229401496703205377")"));
  EXPECT_THAT(text, HasSubstr("café"));
}

TEST(DeckFile, KeepsThePaneThatACameraWasFramedIn) {
  Deck deck = everyField();
  deck.step().scene.viewpoint.solid->pane = {800, 450.5};
  deck.step().scene.code.view.cameras["out"] = {3, 20, glm::dvec2(300, 90)};
  EXPECT_EQ(readDeck(writeDeck(deck)), deck);
}

TEST(DeckFile, KeepsAnySceneExactly) {
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    Deck deck;
    deck.step().scene = extremeScene(random);
    ASSERT_EQ(readDeck(writeDeck(deck)).step().scene, deck.step().scene);
  }
}

TEST(DeckFile, KeepsIllegalLaunches) {
  Deck deck;
  Scene& scene = deck.step().scene;
  scene.launch = {{0, kMaxDim3Component, 1}, {1, 0, kMaxDim3Component}, {kMaxDataExtent, 0, 1}};
  EXPECT_EQ(readDeck(writeDeck(deck)), deck);
  scene.sizing = Sizing::GridFits;
  applySizing(scene);
  EXPECT_EQ(readDeck(writeDeck(deck)), deck);
}

TEST(DeckFile, FillsInWhatAShortFileLeavesOut) {
  const Scene scene =
      readDeck(sceneWith(R"("sizing": "grid-fits", "block": [32.0], "data": ["100"], "later": {"a": [1]})"))
          .step()
          .scene;
  EXPECT_EQ(scene.launch, (Launch{{4, 1, 1}, {32, 1, 1}, {100, 1, 1}}));
  EXPECT_FALSE(scene.selection);
  EXPECT_EQ(readDeck(sceneWith(R"("selection": [3])")).step().scene.selection, (Dim3{3, 0, 0}));
  EXPECT_EQ(readDeck(sample("short")).step().scene, Scene{});
  EXPECT_EQ(readDeck(R"({"format": "gridscope"})").steps.size(), 1U);
}

TEST(DeckFile, ReadsEveryEncoding) {
  const std::u16string marked = u"\uFEFF{\"format\": \"gridscope\",\r\n\"title\": \"é€😀\"}\r\n";
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(readDeck(utf16(marked, big_endian)).title, "é€😀");
    EXPECT_EQ(readDeck(utf16(marked.substr(1), big_endian)).title, "é€😀");
    EXPECT_THAT(refusal(utf16(marked, big_endian) + "x"), HasSubstr("middle of a character"));
    EXPECT_THAT(refusal(utf16(marked + char16_t{0xD800} + u"x", big_endian)), HasSubstr("half"));
  }
  EXPECT_EQ(readDeck("\xEF\xBB\xBF" + sample()), everyField());
  EXPECT_EQ(readDeck(deckWith("\r\n\"title\": \"caf\xE9 \x93\x80\x94 \x9F\"\r\n")).title, "café “€” Ÿ");
}

TEST(DeckFile, NamesTheKeyThatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {sceneWith(R"("grid": [1, 4294967296])"), "steps[0].scene.grid[1] must be a whole number from 0 to"},
      {sceneWith(R"("block": [-1])"), "block[0]"},
      {sceneWith(R"("block": [1.5])"), "not 1.5"},
      {sceneWith(R"("block": [1, 2, 3, 4])"), "block must be a list of 1 to 3"},
      {sceneWith(R"("block": [null])"), "block[0]"},
      {sceneWith(R"("data": [2199023255553])"), "data[0]"},
      {sceneWith(R"("data": ["340282366920938463463374607431768211457"])"), "data[0]"},
      {sceneWith(R"("selection": [0, 0, 1e30])"), "selection[2]"},
      {sceneWith(R"("registers": 4294967296)"), "registers"},
      {sceneWith(R"("shared_bytes": "1k")"), "shared_bytes"},
      {sceneWith(R"("element_bytes": 3)"), "element_bytes must be 1, 2, 4, 8 or 16"},
      {sceneWith(R"("capability": "4.2")"), "capability"},
      {sceneWith(R"("view": "4d")"), R"(view must be one of "2d", "3d", not "4d")"},
      {sceneWith(R"("guard": 1)"), "guard must be true or false"},
      {sceneWith(R"("spread": 1.01)"), "spread"},
      {sceneWith(R"("viewpoint": {"pitch": -1.6})"), "viewpoint.pitch"},
      {sceneWith(R"("viewpoint": {"flat": {"scale": 0}})"), "flat.scale"},
      {sceneWith(R"("viewpoint": {"solid": {"offset": [1e300]}})"), "solid.offset[0]"},
      {sceneWith(R"("viewpoint": {"memory": {"per_line": 0}})"), "memory.per_line"},
      {stepWith(R"("scene": [])"), "scene must be an object"},
      {stepWith(R"("caption": 7)"), "caption must be text"},
      {stepWith(R"("schedule": {})"), "schedule.grid"},
      {stepWith(R"("schedule": {"grid": [2], "sm": [0]})"), "schedule.sm must be a list of 2"},
      {stepWith(R"("schedule": {"grid": [1], "sm": [0]})"), "schedule.start_order is missing"},
      {stepWith(R"("schedule": {"grid": [1], "sm": [0], "start_order": [1]})"), "start_order[0]"},
      {deckWith(R"("steps": [])"), "steps must be a list of 1 to 500"},
      {deckWith(R"("steps": [{}, {}], "current": 2)"), "current must be a whole number from 0 to 1"},
      {deckWith(R"("version": 0)"), "version"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(refusal(text), HasSubstr(message)) << text;
}

TEST(DeckFile, SaysWhyAFileCannotOpen) {
  EXPECT_THAT(refusal(" \n"), HasSubstr("empty"));
  EXPECT_THAT(refusal("\x89PNG"), HasSubstr("not a gridscope file"));
  EXPECT_THAT(refusal(R"({"name": "a package"})"), HasSubstr("not a gridscope file"));
  EXPECT_THAT(refusal(deckWith(R"("version": 3, "steps": 7)")), HasSubstr("newer gridscope"));
  EXPECT_THAT(refusal("{\n\"é\": ?}"), HasSubstr("line 2, column 6"));
  EXPECT_THAT(refusal(sample() + '\0' + "lost"), HasSubstr("damaged"));
  EXPECT_THAT(refusal(deckWith(R"("a": 1e999)")), HasSubstr("too large"));
  EXPECT_THAT(refusal(deckWith("\"a\": " + std::string(1'000'000, '['))), HasSubstr("levels deep"));
  EXPECT_EQ(readDeck(deckWith(R"("title": "\")" + std::string(99, '[') + '"')).title.size(), 100U);
  const std::string whole = sample();
  for (size_t length = 1; length < whole.rfind('}'); length += 7) {
    EXPECT_THAT(refusal(whole.substr(0, length)), HasSubstr("damaged")) << length;
  }
}

TEST(DeckFile, HasTheSameLimitsBothWays) {
  std::string padded = sample();
  padded.resize(kMostDeckBytes, ' ');
  EXPECT_EQ(readDeck(padded), everyField());
  EXPECT_THAT(refusal(padded + ' '), HasSubstr("4 MiB"));

  Deck deck;
  deck.steps.resize(500);
  std::string text = writeDeck(deck);
  EXPECT_EQ(readDeck(text), deck);
  EXPECT_THAT(refusal(text.insert(text.find('[') + 1, "{},")), HasSubstr("not a list of 501"));
  deck.steps.resize(501);
  EXPECT_THROW(writeDeck(deck), InputError);
  EXPECT_THROW(writeDeck({.title = std::string(kMostDeckBytes, 'a')}), InputError);
}

TEST(DeckFile, SavesDespiteBrokenTextOrAWildCamera) {
  Deck deck;
  deck.step().caption = "a\xFF \xC3";
  deck.step().scene.viewpoint.yaw = std::numeric_limits<double>::quiet_NaN();
  deck.step().scene.viewpoint.pitch = 2;
  const Step step = readDeck(writeDeck(deck)).step();
  EXPECT_EQ(step.caption, "a\uFFFD \uFFFD");
  EXPECT_EQ(step.scene.viewpoint, (Viewpoint{.yaw = 0, .pitch = std::numbers::pi / 2}));
}

TEST(DeckFile, OpensOrRefusesAnyMutation) {
  const std::string whole = sample();
  const std::array<std::string, 8> pieces{"0", "-", "4294967295", "null", "e9", "\"", "[", "\xE9"};
  Random random(2);
  int opened = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string bytes = whole;
    for (u64 edits = random.between(1, 2); edits > 0; --edits) {
      const size_t anywhere = random.between(0, bytes.size() - 1);
      const size_t at = random.oneIn(2) ? anywhere : bytes.find_first_of("123456789", anywhere);
      if (at == std::string::npos) continue;
      const size_t length = random.between(0, 2);
      bytes.replace(at, length, pieces[random.between(0, pieces.size() - 1)]);
    }
    ASSERT_NO_THROW(opened += exerciseDeck(bytes) ? 1 : 0) << bytes;
  }
  EXPECT_GT(opened, 100);
  EXPECT_LT(opened, 2900);
}

}  // namespace
}  // namespace gridscope
