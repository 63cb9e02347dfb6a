// Source with its long lines broken, for paper, which cannot scroll.
#pragma once

#include "app/layout/code/source_notes.hpp"

namespace gridscope {

class WrappedSource {
 public:
  WrappedSource(const SourceText& source, size_t columns);

  [[nodiscard]] const std::string& text() const { return text_; }
  // For each line of the text, its number in the source, or 0 if it goes on from the one above.
  [[nodiscard]] const std::vector<size_t>& numbers() const { return numbers_; }
  [[nodiscard]] SourceNotes moved(SourceNotes notes) const;

 private:
  struct Break {
    size_t at = 0;     // in the source
    size_t shift = 0;  // all that was put in, up to and with this
  };

  void addLine(const SourceText& source, size_t line, size_t columns);
  [[nodiscard]] size_t moved(size_t offset) const;

  std::string text_;
  std::vector<size_t> numbers_;
  std::vector<Break> breaks_;
};

}  // namespace gridscope
