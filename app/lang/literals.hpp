// The values of number, character and string tokens. All throw CodeError.
#pragma once

#include "app/lang/arithmetic.hpp"
#include "app/lang/lexer.hpp"

namespace gridscope::lang {

struct Literal {
  Scalar scalar = Scalar::I32;
  u64 bits = 0;
  bool is_long_long = false;
};

// A number or a character.
Literal readLiteral(const Token& token);

// The bytes between the quotes, with escapes resolved.
std::string readQuoted(const Token& token);

}  // namespace gridscope::lang
