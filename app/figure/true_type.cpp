#include "app/figure/true_type.hpp"

#include <cmath>
#include <span>
#include <stdexcept>

// Dear ImGui keeps its own copy private.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_truetype.h>

namespace gridscope {

TrueType::TrueType(std::string_view bytes) : bytes_(bytes), font_(std::make_shared<stbtt_fontinfo>()) {
  if (stbtt_InitFont(font_.get(), reinterpret_cast<const unsigned char*>(bytes.data()), 0) == 0)
    throw std::logic_error("a built-in font cannot be read");
  em_ = std::round(1 / double(stbtt_ScaleForMappingEmToPixels(font_.get(), 1)));
}

u32 TrueType::glyphOf(char32_t character) const {
  return u32(stbtt_FindGlyphIndex(font_.get(), int(character)));
}

double TrueType::advance(u32 glyph) const {
  int width = 0;
  stbtt_GetGlyphHMetrics(font_.get(), int(glyph), &width, nullptr);
  return width / em_;
}

std::vector<PenStroke> TrueType::outline(u32 glyph) const {
  stbtt_vertex* vertices = nullptr;
  const auto count = size_t(stbtt_GetGlyphShape(font_.get(), int(glyph), &vertices));
  std::vector<PenStroke> strokes;
  for (const stbtt_vertex& vertex : std::span(vertices, count)) {
    strokes.push_back(
        {vertex.type == STBTT_vmove, Vec2(vertex.x, vertex.y) / em_,
         vertex.type == STBTT_vcurve ? std::optional(Vec2(vertex.cx, vertex.cy) / em_) : std::nullopt});
  }
  stbtt_FreeShape(font_.get(), vertices);
  return strokes;
}

}  // namespace gridscope
