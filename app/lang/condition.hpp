#pragma once

#include "app/lang/lexer.hpp"

namespace gridscope::lang {

// The expression of an #if, with its macros expanded. Throws CodeError.
bool evaluateCondition(const Tokens& tokens, Span directive);

}  // namespace gridscope::lang
