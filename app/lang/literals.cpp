#include "app/lang/literals.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "app/lang/errors.hpp"

namespace gridscope::lang {
namespace {

[[noreturn]] void refuse(const Token& token) { mistake(token.where, "{} is not a number", token.text); }

// strtod follows the C locale, which the program never changes.
Literal readFloating(const std::string& text, const Token& token) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  const std::string_view suffix = end;
  if (suffix == "f") return {Scalar::F32, toBits(std::strtof(text.c_str(), nullptr))};
  if (!suffix.empty() && suffix != "l") refuse(token);
  return {Scalar::F64, toBits(value)};
}

Literal readInteger(std::string_view text, const Token& token) {
  const int base = text.starts_with("0x") ? 16 : text.starts_with("0b") ? 2 : text.starts_with('0') ? 8 : 10;
  if (base == 16 || base == 2) text.remove_prefix(2);
  u64 value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error == std::errc::result_out_of_range) mistake(token.where, "{} does not fit in 64 bits", token.text);
  std::string suffix(end, text.data() + text.size());
  const size_t us = std::erase(suffix, 'u');
  if (error != std::errc{} || us > 1 || (!suffix.empty() && suffix != "l" && suffix != "ll")) refuse(token);
  if (suffix.empty() && us == 0 && value <= INT32_MAX) return {Scalar::I32, value};
  if (suffix.empty() && (us == 1 || base != 10) && value <= UINT32_MAX) return {Scalar::U32, value};
  return {us == 0 && value <= INT64_MAX ? Scalar::I64 : Scalar::U64, value, suffix == "ll"};
}

}  // namespace

Literal readLiteral(const Token& token) {
  if (token.kind == TokenKind::Character) {
    const std::string bytes = readQuoted(token);
    if (bytes.size() != 1)
      mistake(token.where, "{} is not one character; a string takes double quotes", token.text);
    return {Scalar::I8, canonical(u8(bytes[0]), Scalar::I8)};
  }
  std::string text(token.text);
  std::erase(text, '\'');
  std::ranges::transform(text, text.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? char(c | 32) : c; });
  const bool floating = text.find_first_of(text.starts_with("0x") ? ".p" : ".e") != std::string::npos;
  return floating ? readFloating(text, token) : readInteger(text, token);
}

std::string readQuoted(const Token& token) {
  constexpr std::string_view kLetters = "abefnrtv";
  constexpr std::string_view kMeanings = "\a\b\x1B\f\n\r\t\v";
  std::string_view rest = token.text.substr(1, token.text.size() - 2);
  std::string bytes;
  while (!rest.empty()) {
    const char first = rest[0];
    rest.remove_prefix(1);
    if (first != '\\' || rest.empty()) {
      bytes += first;
      continue;
    }
    if (rest[0] == 'u' || rest[0] == 'U') unsupported(token.where, "a \\u escape");
    const bool hex = rest[0] == 'x';
    const std::string_view digits = hex ? rest.substr(1) : rest.substr(0, 3);
    unsigned code = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), code, hex ? 16 : 8);
    const size_t letter = kLetters.find(rest[0]);
    bytes += error == std::errc{}               ? char(code)
             : letter != std::string_view::npos ? kMeanings[letter]
                                                : rest[0];
    rest.remove_prefix(error == std::errc{} ? size_t(end - rest.data()) : 1);
  }
  return bytes;
}

}  // namespace gridscope::lang
