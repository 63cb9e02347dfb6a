// What the keys do to a text: the caret, the selection, indenting and undo.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gridscope {

enum class Motion : std::uint8_t { Left, Right, WordLeft, WordRight, LineStart, LineEnd, Start, End };

class TextEditor {
 public:
  // For text that changed elsewhere. The caret keeps its place in it, and undo starts over.
  void load(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] size_t caret() const { return caret_; }
  [[nodiscard]] size_t selectionStart() const { return std::min(caret_, anchor_); }
  [[nodiscard]] size_t selectionEnd() const { return std::max(caret_, anchor_); }
  [[nodiscard]] std::string selected() const {
    return text_.substr(selectionStart(), selectionEnd() - selectionStart());
  }
  // Whether it has been edited since it was loaded, even if that was undone.
  [[nodiscard]] bool hasHistory() const { return !edits_.empty(); }

  void moveTo(size_t offset, bool selecting = false);
  void move(Motion motion, bool selecting);
  void moveLines(int down, bool selecting);
  void selectWord();
  void selectLine();
  void selectAll();
  // Where the text occurs, whatever its case.
  [[nodiscard]] std::vector<size_t> matches(std::string_view wanted) const;
  // Selects the first match from the selection's start on, or the one that many steps from it, going round.
  void selectMatch(std::string_view wanted, int step);

  // Typing that goes on where the last left off is undone with it, a word at a time.
  void type(std::string_view characters);
  void paste(std::string_view text);
  // The selection, or else up to where the motion leads.
  void erase(Motion motion);
  // The new line is indented like this one, or deeper after a brace.
  void breakLine();
  void indent();
  void outdent();
  void toggleComment();
  void undo();
  void redo();

 private:
  struct Edit {
    size_t at = 0;
    std::string removed;
    std::string inserted;
    size_t caret_before = 0;
    size_t anchor_before = 0;
  };

  [[nodiscard]] size_t lineStart(size_t offset) const;
  [[nodiscard]] size_t lineEnd(size_t offset) const;
  [[nodiscard]] size_t afterIndent(size_t offset) const;
  [[nodiscard]] std::string statementIndent(size_t offset) const;
  [[nodiscard]] std::optional<size_t> openBrace(size_t offset) const;
  [[nodiscard]] std::string indentUnit() const;
  [[nodiscard]] size_t target(Motion motion) const;
  [[nodiscard]] std::vector<std::string> selectedLines() const;
  void replace(size_t begin, size_t end, std::string_view text);
  void replaceSelectedLines(const std::vector<std::string>& lines);

  std::string text_;
  size_t caret_ = 0;
  size_t anchor_ = 0;
  std::optional<size_t> column_;  // that Up and Down aim for
  std::vector<Edit> edits_;
  size_t done_ = 0;  // the rest can be redone
  bool typing_ = false;
};

}  // namespace gridscope
