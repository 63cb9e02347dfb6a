#include "app/scene/text_encoding.hpp"

#include <utf8.h>

#include "app/launch/parse_numbers.hpp"
#include "app/report/source.hpp"

namespace gridscope {
namespace {

std::string fromUtf16(std::string_view bytes, bool high_first) {
  if (bytes.size() % 2 != 0) throw InputError("the file is damaged: it ends in the middle of a character");
  std::u16string units;
  for (size_t at = 0; at < bytes.size(); at += 2)
    units += char16_t(u8(bytes[at + size_t(!high_first)]) << 8 | u8(bytes[at + size_t(high_first)]));
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    throw InputError("the file is damaged: it holds half of a UTF-16 character");
  }
}

std::string fromWindows1252(std::string_view bytes) {
  // 0x80 to 0x9F. The rest is Latin-1.
  constexpr std::u16string_view kExtras = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(kExtras.size() == 32);
  std::u16string units;
  for (const char byte : bytes) units += u8(byte) >> 5 == 4 ? kExtras[u8(byte) - 0x80U] : char16_t(u8(byte));
  return utf8::utf16to8(units);
}

}  // namespace

std::string toUtf8(std::string_view bytes) {
  if (utf8::starts_with_bom(bytes)) return std::string(bytes.substr(3));
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return fromUtf16(bytes.substr(2), bytes[0] == '\xFE');
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return fromUtf16(bytes, bytes[0] == 0);
  return utf8::is_valid(bytes) ? std::string(bytes) : fromWindows1252(bytes);
}

}  // namespace gridscope
