// UTF-8 source as lines and columns. Offsets are in bytes, and everything counts from 0.
#pragma once

#include <string_view>
#include <vector>

namespace gridscope {

constexpr size_t kTabColumns = 4;

size_t nextCharacter(std::string_view text, size_t at);
size_t previousCharacter(std::string_view text, size_t at);

// The column after `text`, if it starts at `column`.
size_t columnAfter(std::string_view text, size_t column = 0);
// The offset in a line that lies nearest to a column.
size_t offsetOfColumn(std::string_view line, double column);

// The text must outlive this.
class SourceText {
 public:
  explicit SourceText(std::string_view text = {});

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] size_t lines() const { return starts_.size(); }
  [[nodiscard]] size_t widest() const { return widest_; }  // in columns
  [[nodiscard]] size_t start(size_t line) const { return starts_[line]; }
  // Without its newline.
  [[nodiscard]] std::string_view line(size_t line) const;
  [[nodiscard]] bool startsInComment(size_t line) const { return in_comment_[line]; }
  [[nodiscard]] size_t lineAt(size_t offset) const;
  [[nodiscard]] size_t columnAt(size_t offset) const;

 private:
  std::string_view text_;
  std::vector<size_t> starts_;
  std::vector<bool> in_comment_;
  size_t widest_ = 0;
};

// The one stretch in which two texts differ.
struct TextChange {
  TextChange(std::string_view before, std::string_view after);

  // Where an offset in the old text lies in the new.
  [[nodiscard]] size_t moved(size_t offset) const;

  size_t at = 0;
  size_t removed = 0;
  size_t inserted = 0;
};

}  // namespace gridscope
