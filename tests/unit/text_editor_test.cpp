#include "app/editor/text_editor.hpp"

#include <gmock/gmock.h>

#include "app/editor/source_text.hpp"
#include "app/editor/syntax.hpp"
#include "tests/support/launches.hpp"

namespace gridscope {
namespace {

// "|" stands for the caret, and "^" for the other end of a selection.
TextEditor editing(std::string text) {
  const size_t anchor_mark = text.find('^');
  if (anchor_mark != std::string::npos) text.erase(anchor_mark, 1);
  const size_t caret = text.find('|');
  text.erase(caret, 1);
  TextEditor editor;
  editor.load(text);
  editor.moveTo(anchor_mark == std::string::npos ? caret : anchor_mark);
  editor.moveTo(caret, true);
  return editor;
}

std::string after(const std::string& text, const auto& act) {
  TextEditor editor = editing(text);
  act(editor);
  return std::string(editor.text()).insert(editor.caret(), "|");
}

TEST(TextEditor, IndentsANewLineAsTheTextDoes) {
  const auto enter = [](TextEditor& editor) { editor.breakLine(); };
  EXPECT_EQ(after("  a;|", enter), "  a;\n  |");
  EXPECT_EQ(after("f() {\n    if (a) {|", enter), "f() {\n    if (a) {\n        |");
  EXPECT_EQ(after("f() {\n\tif (a) {|}", enter), "f() {\n\tif (a) {\n\t\t|\n\t}");
  EXPECT_EQ(after("f(int a,\n     int b) {|", enter), "f(int a,\n     int b) {\n  |");
  EXPECT_EQ(after("|", enter), "\n|");
  EXPECT_EQ(after("f() {\n  a;\n  |", [](TextEditor& editor) { editor.type("}"); }), "f() {\n  a;\n}|");
}

TEST(TextEditor, ShiftsAndCommentsWholeLines) {
  EXPECT_EQ(after("a^a\nbb\n|cc", [](TextEditor& editor) { editor.indent(); }), "  aa\n  bb|\ncc");
  EXPECT_EQ(after("   a|a", [](TextEditor& editor) { editor.outdent(); }), " a|a");
  const auto toggle = [](TextEditor& editor) { editor.toggleComment(); };
  EXPECT_EQ(after("  a|;", toggle), "  // a|;");
  EXPECT_EQ(after("^// a\n\n//b|", toggle), "a\n\nb|");
}

TEST(TextEditor, MovesByCharactersWordsAndColumns) {
  EXPECT_EQ(after("aé|", [](TextEditor& editor) { editor.erase(Motion::Left); }), "a|");
  EXPECT_EQ(after("x = row_1 |", [](TextEditor& editor) { editor.erase(Motion::WordLeft); }), "x = |");
  EXPECT_EQ(after("  ab|", [](TextEditor& editor) { editor.move(Motion::LineStart, false); }), "  |ab");
  const auto downTwice = [](TextEditor& editor) {
    editor.moveLines(1, false);
    editor.moveLines(1, false);
  };
  EXPECT_EQ(after("abcde|f\nx\n\tyz", downTwice), "abcdef\nx\n\ty|z");
}

TEST(TextEditor, UndoesTypingAWordAtATime) {
  TextEditor editor;
  for (const char c : std::string("int row")) editor.type({&c, 1});
  editor.undo();
  EXPECT_EQ(editor.text(), "int");
  editor.redo();
  EXPECT_EQ(editor.text(), "int row");
}

TEST(TextEditor, UndoesAndRedoesAnyEditing) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const std::string start = "f() {\n\té;\n\n}";
    TextEditor editor;
    editor.load(start);
    for (int step = 0; step < 40; ++step) {
      const auto motion = Motion(random.between(0, 7));
      switch (random.between(0, 10)) {
        case 0: editor.type(std::array{"a", " ", "}", "{", "€"}[random.between(0, 4)]); break;
        case 1: editor.erase(motion); break;
        case 2: editor.breakLine(); break;
        case 3: editor.indent(); break;
        case 4: editor.outdent(); break;
        case 5: editor.toggleComment(); break;
        case 6: editor.moveLines(int(random.between(0, 4)) - 2, random.oneIn(2)); break;
        case 7: editor.selectWord(); break;
        default: editor.move(motion, random.oneIn(2)); break;
      }
      ASSERT_LE(editor.selectionEnd(), editor.text().size());
      ASSERT_NE(editor.text()[editor.caret()] & 0xC0, 0x80) << "inside a character";
    }
    const std::string end = editor.text();
    for (int step = 0; step < 40; ++step) editor.undo();
    ASSERT_EQ(editor.text(), start);
    for (int step = 0; step < 40; ++step) editor.redo();
    ASSERT_EQ(editor.text(), end);
  }
}

TEST(Syntax, TellsWordsCommentsAndAxesApart) {
  std::string_view line = R"(int y=threadIdx.y+1.5f+"/*";/* for)";
  bool in_comment = false;
  std::string kinds;
  while (!line.empty()) kinds += "pkclmxyz"[int(takeLexeme(line, in_comment).syntax)];
  EXPECT_EQ(kinds, "kpppyplplpm");
  EXPECT_TRUE(in_comment);
  const SourceText text("/* a\nb */ // /*\nc");
  EXPECT_TRUE(text.startsInComment(1));
  EXPECT_FALSE(text.startsInComment(2));
}

TEST(TextChange, MovesOffsetsPastAnEdit) {
  const TextChange change("int i = 0;", "int row = 0;");
  EXPECT_EQ(change.moved(2), 2U);
  EXPECT_EQ(change.moved(8), 10U);
}

TEST(TextEditor, FindsWhateverTheCaseAndGoesRound) {
  TextEditor editor;
  editor.load("ab AB xx aB");
  editor.moveTo(1);
  std::vector<size_t> starts;
  for (const int step : {0, 0, 1, 1, -1}) {
    editor.selectMatch("Ab", step);
    starts.push_back(editor.selectionStart());
  }
  EXPECT_EQ(starts, (std::vector<size_t>{3, 3, 9, 0, 9}));
  EXPECT_EQ(editor.selected(), "aB");
}

}  // namespace
}  // namespace gridscope
