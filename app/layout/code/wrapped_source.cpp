#include "app/layout/code/wrapped_source.hpp"

#include <algorithm>

#include "app/editor/syntax.hpp"

namespace gridscope {

WrappedSource::WrappedSource(const SourceText& source, size_t columns) {
  for (size_t line = 0; line < source.lines(); ++line) {
    if (line > 0) text_ += '\n';
    numbers_.push_back(line + 1);
    addLine(source, line, columns);
  }
}

// It breaks after spaces and commas, but not inside a string.
void WrappedSource::addLine(const SourceText& source, size_t line, size_t columns) {
  std::string_view rest = source.line(line);
  const size_t indent = std::min(columnAfter(rest.substr(0, rest.find_first_not_of(" \t"))) + 4, columns / 2);
  bool in_comment = source.startsInComment(line);
  std::string_view comment_mark;  // repeated on each row, or the rest would be colored as code
  size_t at = source.start(line);
  size_t column = 0;
  const auto addWord = [&](size_t end) {
    const std::string_view word = source.text().substr(at, end - at);
    const bool shows = word.find_first_not_of(" \t") != std::string::npos;
    if (shows && column > indent + comment_mark.size() && columnAfter(word, column) > columns) {
      column = indent + comment_mark.size();
      text_ += '\n' + std::string(indent, ' ') + std::string(comment_mark);
      numbers_.push_back(0);
      breaks_.push_back({at, text_.size() - at});
    }
    text_ += word;
    column = columnAfter(word, column);
    at = end;
  };
  for (size_t end = at; !rest.empty();) {
    const bool was_in_comment = in_comment;
    const Lexeme lexeme = takeLexeme(rest, in_comment);
    const bool is_comment = lexeme.syntax == Syntax::Comment;
    for (const char byte : lexeme.text) {
      ++end;
      if ((byte != ' ' && byte != ',') || (lexeme.text.size() > 1 && !is_comment)) continue;
      addWord(end);
      if (is_comment && !was_in_comment && lexeme.text.starts_with("//")) comment_mark = "// ";
    }
    if (rest.empty()) addWord(end);
  }
}

size_t WrappedSource::moved(size_t offset) const {
  const auto after = std::ranges::upper_bound(breaks_, offset, {}, &Break::at);
  return offset + (after == breaks_.begin() ? 0 : std::prev(after)->shift);
}

SourceNotes WrappedSource::moved(SourceNotes notes) const {
  for (SourceMark& mark : notes.marks) {
    mark.end = mark.end > mark.begin ? moved(mark.end - 1) + 1 : moved(mark.end);
    mark.begin = moved(mark.begin);
  }
  // Values go on a line's last row, which has room.
  const SourceText rows(text_);
  for (LineValues& values : notes.values) {
    size_t row = rows.lineAt(moved(values.offset));
    while (row + 1 < numbers_.size() && numbers_[row + 1] == 0) ++row;
    values.offset = rows.start(row);
  }
  return notes;
}

}  // namespace gridscope
