// Glyph outlines and widths of a font that is built into the program. It is not for a user's files.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "app/layout/geometry.hpp"

struct stbtt_fontinfo;

namespace gridscope {

// In ems, y up.
struct PenStroke {
  bool starts_contour = false;
  Vec2 to;
  std::optional<Vec2> bend;  // a quadratic curve's control point
};

class TrueType {
 public:
  explicit TrueType(std::string_view bytes);

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  // 0, the font's own sign for a missing character, if there is none.
  [[nodiscard]] u32 glyphOf(char32_t character) const;
  // In ems.
  [[nodiscard]] double advance(u32 glyph) const;
  [[nodiscard]] std::vector<PenStroke> outline(u32 glyph) const;

 private:
  std::string_view bytes_;
  std::shared_ptr<stbtt_fontinfo> font_;
  double em_ = 1;
};

}  // namespace gridscope
