// Text to tokens. What slides and PDFs do to code, such as curling its quotes, is undone on the way.
#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "app/report/source.hpp"

namespace gridscope::lang {

// A stray is an error only if the parser meets it, since `#if 0` may hold anything. Its text is the message.
enum class TokenKind : u8 { End, Name, Number, String, Character, Punctuator, Stray };

// ">>" is two tokens, because it may close two templates.
struct Token {
  TokenKind kind = TokenKind::End;
  bool starts_line = false;
  bool after_space = false;
  bool expands = true;  // false for a macro's name met inside its own expansion
  std::string_view text;
  Span where;

  [[nodiscard]] bool is(std::string_view spelling) const { return text == spelling; }
};

using Tokens = std::vector<Token>;

// Keeps the spellings that are not in the source as they stand.
class TextPool {
 public:
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

 private:
  std::deque<std::string> texts_;
};

// Tokens of no `file` have no place, as the built-in library's.
Tokens tokenize(std::string_view text, std::optional<u32> file, TextPool& pool);

// The // comments that end in a backslash, and so take a line of code with them.
std::vector<Span> swallowingComments(std::string_view text, u32 file);

}  // namespace gridscope::lang
