// Source with its long lines broken, for where nobody can scroll.
#pragma once

#include "app/layout/code/source_notes.hpp"

namespace gridscope {

class WrappedSource {
 public:
  explicit WrappedSource(const SourceText& source = SourceText(), size_t columns = SIZE_MAX);

  [[nodiscard]] const std::string& text() const { return text_; }
  // For each line of the text, its number in the source, or 0 if it goes on from the one above.
  [[nodiscard]] const std::vector<size_t>& numbers() const { return numbers_; }
  // Lines count from 0 here, and the one after the last is allowed.
  [[nodiscard]] size_t rowOf(size_t line) const {
    return line < rows_.size() ? rows_[line] : numbers_.size();
  }
  // From an offset in the source to one in the text, and back.
  [[nodiscard]] size_t moved(size_t offset) const;
  [[nodiscard]] size_t original(size_t offset) const;
  [[nodiscard]] SourceNotes moved(SourceNotes notes) const;

 private:
  struct Break {
    size_t at = 0;     // in the source
    size_t shift = 0;  // all that was put in, up to and with this
  };

  void addLine(const SourceText& source, size_t line, size_t columns);

  std::string text_;
  std::vector<size_t> numbers_;
  std::vector<size_t> rows_;
  std::vector<Break> breaks_;
};

}  // namespace gridscope
