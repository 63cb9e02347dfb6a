#include "app/editor/source_text.hpp"

#include <algorithm>

#include "app/editor/syntax.hpp"

namespace gridscope {
namespace {

bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace

size_t nextCharacter(std::string_view text, size_t at) {
  if (at >= text.size()) return text.size();
  ++at;
  while (at < text.size() && continuesCharacter(text[at])) ++at;
  return at;
}

size_t previousCharacter(std::string_view text, size_t at) {
  if (at == 0) return 0;
  --at;
  while (at > 0 && continuesCharacter(text[at])) --at;
  return at;
}

size_t columnAfter(std::string_view text, size_t column) {
  for (const char byte : text) {
    if (byte == '\t') {
      column += kTabColumns - column % kTabColumns;
    } else if (!continuesCharacter(byte)) {
      ++column;
    }
  }
  return column;
}

size_t offsetOfColumn(std::string_view line, double column) {
  size_t at = 0;
  for (size_t left = 0; at < line.size();) {
    const size_t next = nextCharacter(line, at);
    const size_t right = columnAfter(line.substr(at, next - at), left);
    if (column < double(left + right) / 2) break;
    at = next;
    left = right;
  }
  return at;
}

SourceText::SourceText(std::string_view text) : text_(text) {
  bool in_comment = false;
  for (size_t at = 0; at <= text.size();) {
    const std::string_view line = text.substr(at, text.find('\n', at) - at);
    starts_.push_back(at);
    in_comment_.push_back(in_comment);
    widest_ = std::max(widest_, columnAfter(line));
    in_comment = endsInComment(line, in_comment);
    at += line.size() + 1;
  }
}

std::string_view SourceText::line(size_t line) const {
  const size_t end = line + 1 < lines() ? starts_[line + 1] - 1 : text_.size();
  return text_.substr(starts_[line], end - starts_[line]);
}

size_t SourceText::lineAt(size_t offset) const {
  return size_t(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
}

size_t SourceText::columnAt(size_t offset) const {
  const size_t first = start(lineAt(offset));
  return columnAfter(text_.substr(first, offset - first));
}

TextChange::TextChange(std::string_view before, std::string_view after)
    : at(size_t(std::ranges::mismatch(before, after).in1 - before.begin())) {
  while (at > 0 && at < after.size() && continuesCharacter(after[at])) --at;
  before.remove_prefix(at);
  after.remove_prefix(at);
  size_t kept = 0;
  while (kept < std::min(before.size(), after.size()) &&
         before[before.size() - 1 - kept] == after[after.size() - 1 - kept])
    ++kept;
  removed = before.size() - kept;
  inserted = after.size() - kept;
}

size_t TextChange::moved(size_t offset) const {
  if (offset <= at) return offset;
  return offset >= at + removed ? offset - removed + inserted : at;
}

}  // namespace gridscope
