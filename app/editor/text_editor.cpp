#include "app/editor/text_editor.hpp"

#include <utility>

#include "app/editor/source_text.hpp"
#include "app/editor/syntax.hpp"

namespace gridscope {
namespace {

constexpr size_t kMostEdits = 2000;

bool isBlank(char c) { return c == ' ' || c == '\t'; }

// Runs of one class are a word.
int classOf(char c) { return isWordByte(c) ? 0 : isBlank(c) ? 1 : c == '\n' ? 2 : 3; }

}  // namespace

void TextEditor::load(std::string text) {
  size_t caret = std::min(TextChange(text_, text).moved(caret_), text.size());
  if (caret < text.size()) caret = previousCharacter(text, caret + 1);
  *this = {};
  text_ = std::move(text);
  moveTo(caret);
}

size_t TextEditor::lineStart(size_t offset) const {
  return offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
}

size_t TextEditor::lineEnd(size_t offset) const { return std::min(text_.find('\n', offset), text_.size()); }

size_t TextEditor::afterIndent(size_t offset) const {
  return std::min(text_.find_first_not_of(" \t", lineStart(offset)), text_.size());
}

// That of the line on which the parentheses before `offset` were opened, as for a long list of parameters.
std::string TextEditor::statementIndent(size_t offset) const {
  size_t at = offset;
  for (int open = 0; at > 0 && (open > 0 || text_[at - 1] != '\n'); --at) {
    if (text_[at - 1] == ')') ++open;
    if (text_[at - 1] == '(' && open > 0) --open;
  }
  return text_.substr(at, std::min(afterIndent(at), offset) - at);
}

std::optional<size_t> TextEditor::openBrace(size_t offset) const {
  for (int closed = 0; offset-- > 0;) {
    if (text_[offset] == '}') ++closed;
    if (text_[offset] == '{' && closed-- == 0) return offset;
  }
  return std::nullopt;
}

// Whatever the text's first indented block uses.
std::string TextEditor::indentUnit() const {
  for (size_t at = text_.find("{\n"); at != std::string::npos; at = text_.find("{\n", at + 1)) {
    const size_t depth = afterIndent(at + 2) - (at + 2);
    if (depth > 0) return text_[at + 2] == '\t' ? "\t" : depth % 4 == 0 ? "    " : "  ";
  }
  return "  ";
}

size_t TextEditor::target(Motion motion) const {
  size_t at = caret_;
  switch (motion) {
    case Motion::Left: return previousCharacter(text_, at);
    case Motion::Right: return nextCharacter(text_, at);
    case Motion::WordLeft:
      while (at > 0 && isBlank(text_[at - 1])) --at;
      for (const int kind = at > 0 ? classOf(text_[at - 1]) : 0; at > 0 && classOf(text_[at - 1]) == kind;)
        --at;
      return at;
    case Motion::WordRight:
      while (at < text_.size() && isBlank(text_[at])) ++at;
      for (const int kind = classOf(text_[at]); at < text_.size() && classOf(text_[at]) == kind;) ++at;
      return at;
    case Motion::LineStart: return at == afterIndent(at) ? lineStart(at) : afterIndent(at);
    case Motion::LineEnd: return lineEnd(at);
    case Motion::Start: return 0;
    case Motion::End: break;
  }
  return text_.size();
}

void TextEditor::moveTo(size_t offset, bool selecting) {
  caret_ = std::min(offset, text_.size());
  if (!selecting) anchor_ = caret_;
  column_.reset();
  typing_ = false;
}

void TextEditor::move(Motion motion, bool selecting) {
  if (!selecting && caret_ != anchor_ && motion <= Motion::Right) {
    moveTo(motion == Motion::Left ? selectionStart() : selectionEnd());
  } else {
    moveTo(target(motion), selecting);
  }
}

void TextEditor::moveLines(int down, bool selecting) {
  const std::string_view text = text_;
  size_t start = lineStart(caret_);
  const size_t column = column_.value_or(columnAfter(text.substr(start, caret_ - start)));
  for (; down < 0 && start > 0; ++down) start = lineStart(start - 1);
  for (; down > 0 && lineEnd(start) < text.size(); --down) start = lineEnd(start) + 1;
  const size_t in_line = start + offsetOfColumn(text.substr(start, lineEnd(start) - start), double(column));
  moveTo(down < 0 ? 0 : down > 0 ? text.size() : in_line, selecting);
  column_ = column;
}

void TextEditor::selectWord() {
  const bool after_word = caret_ > 0 && isWordByte(text_[caret_ - 1]);
  const int kind = after_word ? 0 : classOf(text_[caret_]);
  size_t begin = caret_;
  size_t end = caret_;
  while (begin > 0 && classOf(text_[begin - 1]) == kind) --begin;
  while (end < text_.size() && classOf(text_[end]) == kind) ++end;
  moveTo(begin);
  moveTo(end, true);
}

void TextEditor::selectLine() {
  moveTo(lineStart(caret_));
  moveTo(lineEnd(caret_) + 1, true);
}

void TextEditor::selectAll() {
  moveTo(0);
  moveTo(text_.size(), true);
}

std::vector<size_t> TextEditor::matches(std::string_view wanted) const {
  const auto lowered = [](std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    return lower;
  };
  std::vector<size_t> found;
  if (wanted.empty()) return found;
  const std::string text = lowered(text_);
  const std::string needle = lowered(wanted);
  for (size_t at = text.find(needle); at != std::string::npos; at = text.find(needle, at + needle.size()))
    found.push_back(at);
  return found;
}

void TextEditor::selectMatch(std::string_view wanted, int step) {
  const std::vector<size_t> found = matches(wanted);
  if (found.empty()) return moveTo(selectionStart());
  const auto next = std::ranges::lower_bound(found, selectionStart());
  const bool on_one = next != found.end() && *next == selectionStart() && caret_ != anchor_;
  const auto count = std::ssize(found);
  const size_t at =
      found[size_t((next - found.begin() + (on_one ? step : std::min(step, 0)) + count) % count)];
  moveTo(at);
  moveTo(at + wanted.size(), true);
}

void TextEditor::replace(size_t begin, size_t end, std::string_view text) {
  if (begin == end && text.empty()) return;
  edits_.resize(done_);
  if (edits_.size() == kMostEdits) edits_.erase(edits_.begin());
  edits_.push_back({begin, text_.substr(begin, end - begin), std::string(text), caret_, anchor_});
  done_ = edits_.size();
  text_.replace(begin, end - begin, text);
  moveTo(begin + text.size());
}

void TextEditor::type(std::string_view characters) {
  if (characters.empty()) return;
  const size_t begin = selectionStart();
  if (const auto brace = characters == "}" && afterIndent(begin) >= begin ? openBrace(begin) : std::nullopt)
    return replace(lineStart(begin), selectionEnd(), statementIndent(*brace) + "}");
  if (typing_ && (!isBlank(characters[0]) || isBlank(text_[caret_ - 1]))) {
    edits_.back().inserted += characters;
    text_.insert(caret_, characters);
    anchor_ = caret_ += characters.size();
    return;
  }
  replace(begin, selectionEnd(), characters);
  typing_ = true;
}

void TextEditor::paste(std::string_view text) { replace(selectionStart(), selectionEnd(), text); }

void TextEditor::erase(Motion motion) {
  if (caret_ != anchor_) return paste("");
  const size_t other = target(motion);
  replace(std::min(caret_, other), std::max(caret_, other), "");
}

void TextEditor::breakLine() {
  const size_t begin = selectionStart();
  const std::string level = "\n" + statementIndent(begin);
  const size_t last = begin == 0 ? std::string::npos : text_.find_last_not_of(" \t", begin - 1);
  const bool opens = last != std::string::npos && text_[last] == '{';
  const bool closes = opens && text_[selectionEnd()] == '}';
  const std::string inner = opens ? level + indentUnit() : level;
  paste(closes ? inner + level : inner);
  moveTo(begin + inner.size());
}

std::vector<std::string> TextEditor::selectedLines() const {
  // A selection that ends at the start of a line leaves that line out.
  const size_t end = lineEnd(caret_ == anchor_ ? caret_ : selectionEnd() - 1);
  std::vector<std::string> lines;
  for (size_t at = lineStart(selectionStart()); at <= end; at = lineEnd(at) + 1)
    lines.push_back(text_.substr(at, lineEnd(at) - at));
  return lines;
}

void TextEditor::replaceSelectedLines(const std::vector<std::string>& lines) {
  const bool selects = caret_ != anchor_;
  const size_t begin = lineStart(selectionStart());
  const size_t end = lineEnd(selects ? selectionEnd() - 1 : caret_);
  const size_t from_end = end - std::min(caret_, end);
  std::string joined;
  for (const std::string& line : lines) joined.append(line).append("\n");
  joined.pop_back();
  replace(begin, end, joined);
  moveTo(selects ? begin : caret_ - std::min(from_end, joined.size()));
  if (selects) moveTo(begin + joined.size(), true);
}

void TextEditor::indent() {
  const std::string unit = indentUnit();
  if (caret_ == anchor_) return paste(unit);
  std::vector<std::string> lines = selectedLines();
  for (std::string& line : lines) {
    if (!line.empty()) line.insert(0, unit);
  }
  replaceSelectedLines(lines);
}

void TextEditor::outdent() {
  const size_t most = indentUnit() == "\t" ? kTabColumns : indentUnit().size();
  std::vector<std::string> lines = selectedLines();
  for (std::string& line : lines)
    line.erase(0, line.starts_with('\t') ? 1 : std::min(line.find_first_not_of(' '), most));
  replaceSelectedLines(lines);
}

void TextEditor::toggleComment() {
  std::vector<std::string> lines = selectedLines();
  const bool commented = std::ranges::all_of(lines, [](const std::string& line) {
    const size_t first = line.find_first_not_of(" \t");
    return first == std::string::npos || line.compare(first, 2, "//") == 0;
  });
  for (std::string& line : lines) {
    const size_t first = line.find_first_not_of(" \t");
    if (first == std::string::npos) continue;
    if (commented) {
      line.erase(first, line.compare(first, 3, "// ") == 0 ? 3 : 2);
    } else {
      line.insert(first, "// ");
    }
  }
  replaceSelectedLines(lines);
}

void TextEditor::undo() {
  if (done_ == 0) return;
  const Edit& edit = edits_[--done_];
  text_.replace(edit.at, edit.inserted.size(), edit.removed);
  moveTo(edit.anchor_before);
  moveTo(edit.caret_before, true);
}

void TextEditor::redo() {
  if (done_ == edits_.size()) return;
  const Edit& edit = edits_[done_++];
  text_.replace(edit.at, edit.removed.size(), edit.inserted);
  moveTo(edit.at + edit.inserted.size());
}

}  // namespace gridscope
