// Colors CUDA C one line at a time. It knows words, not grammar, so it copes with any text.
#pragma once

#include <cstdint>
#include <string_view>

namespace gridscope {

// X, Y and Z are the built-in variables, such as threadIdx.x.
enum class Syntax : std::uint8_t { Plain, Keyword, Cuda, Literal, Comment, X, Y, Z };

struct Lexeme {
  std::string_view text;
  Syntax syntax = Syntax::Plain;
};

bool isWordByte(char byte);

// Cuts the first lexeme off a line that is not empty.
Lexeme takeLexeme(std::string_view& line, bool& in_comment);

// Whether a /* comment is still open at the end of the line.
bool endsInComment(std::string_view line, bool in_comment);

}  // namespace gridscope
