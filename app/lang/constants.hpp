#pragma once

#include "app/lang/program.hpp"

namespace gridscope::lang {

// The value of an expression of constants and calls to constexpr functions on numbers.
std::optional<u64> evaluateConstant(const Node& node);

}  // namespace gridscope::lang
