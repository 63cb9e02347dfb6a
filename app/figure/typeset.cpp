#include "app/figure/typeset.hpp"

#include "app/report/characters.hpp"
#include "embedded/fonts.hpp"

namespace gridscope {
namespace {

struct Letter {
  char32_t code;
  std::string_view bytes;
};

// XML allows neither control characters nor the last two of a plane.
Letter takeCharacter(std::string_view& text) {
  const auto [code, length] = firstCharacter(text);
  const std::string_view bytes = text.substr(0, length);
  text.remove_prefix(length);
  if (code < ' ' || code == 0x7F) return {' ', " "};
  if (code == kBadCharacter || (code & 0xFFFE) == 0xFFFE) return {kBadCharacter, "\xEF\xBF\xBD"};
  return {code, bytes};
}

TypeLine lineOf(std::string_view text, Face face) {
  TypeLine line;
  while (!text.empty()) {
    const Letter character = takeCharacter(text);
    Glyph glyph{face, fontOf(face).glyphOf(character.code), line.width, std::string(character.bytes)};
    if (glyph.id == 0) {
      // Source Code Pro's sign for a missing character is a box, where Ubuntu's is easy to overlook.
      glyph.id = fontOf(otherTypeface(face)).glyphOf(character.code);
      glyph.face = glyph.id != 0 ? otherTypeface(face) : Face::Mono;
    }
    line.width += fontOf(glyph.face).advance(glyph.id);
    line.glyphs.push_back(std::move(glyph));
  }
  return line;
}

}  // namespace

const TrueType& fontOf(Face face) {
  static const std::array fonts{TrueType(embedded::fonts("Ubuntu-R.ttf")),
                                TrueType(embedded::fonts("Ubuntu-M.ttf")),
                                TrueType(embedded::fonts("SourceCodePro-Regular.ttf")),
                                TrueType(embedded::fonts("SourceCodePro-Semibold.ttf"))};
  return fonts[static_cast<size_t>(face)];
}

std::string TypeLine::text() const {
  std::string text;
  for (const Glyph& glyph : glyphs) text += glyph.character;
  return text;
}

TypeLine typeset(const Text& text) {
  constexpr double kHalfDigitHeight = 0.33;
  TypeLine line = lineOf(text.text, text.face);
  line.right = text.right * text.size;
  line.down = text.down * text.size;
  line.origin = text.at;
  line.origin = line.at(-line.width * static_cast<int>(text.align) / 2, kHalfDigitHeight);
  return line;
}

double measureText(std::string_view text, Face face, double size) { return lineOf(text, face).width * size; }

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) result += takeCharacter(text).bytes;
  return result;
}

}  // namespace gridscope
