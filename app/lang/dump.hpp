#pragma once

#include "app/lang/flat_code.hpp"

namespace gridscope::lang {

// A function's flat code as text, with one instruction on each line: "3: r5 = load [a + i * 4] (f32)".
std::string dump(const FlatFunction& code);

}  // namespace gridscope::lang
