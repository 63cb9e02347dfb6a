#include "app/lang/characters.hpp"

#include <fmt/format.h>

namespace gridscope::lang {

const char* plainSpelling(char32_t code) {
  if (code >= 0x2000 && code <= 0x200A) return " ";
  if (code >= 0x200B && code <= 0x200F) return "";
  if (code >= 0x2010 && code <= 0x2013) return "-";
  switch (code) {
    case 0xA0:
    case 0x202F:
    case 0x205F:
    case 0x3000: return " ";
    case 0xAD:
    case 0x2060:
    case 0xFEFF: return "";
    case 0x85:
    case 0x2028:
    case 0x2029: return "\n";
    case 0x2018:
    case 0x2019: return "'";
    case 0x201C:
    case 0x201D:
    case 0x201E: return "\"";
    case 0x2212: return "-";
    case 0xD7:
    case 0x2217: return "*";
    case 0x2C6: return "^";
    case 0x2DC:
    case 0x223C: return "~";
    case 0x2260: return "!=";
    case 0x2264: return "<=";
    case 0x2265: return ">=";
    case 0xFB00: return "ff";
    case 0xFB01: return "fi";
    case 0xFB02: return "fl";
    case 0xFB03: return "ffi";
    case 0xFB04: return "ffl";
    default: return nullptr;
  }
}

std::string describeCharacter(std::string_view text) {
  const auto [code, bytes] = firstCharacter(text);
  const auto name = [&]() -> std::string {
    if (code == 0x2014) return "an em dash";
    if (code == 0x2026) return "an ellipsis";
    if (code == 0x37E) return "a Greek question mark";
    if (code == 0xFFFD) return "a byte that is not text";
    if (code < 0x20 || (code >= 0x7F && code < 0xA0)) return "a control character";
    return fmt::format("the character {}", text.substr(0, bytes));
  };
  return fmt::format("{} (U+{:04X})", name(), unsigned(code));
}

}  // namespace gridscope::lang
