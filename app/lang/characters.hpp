// The characters that word processors put into code.
#pragma once

#include <string>
#include <string_view>

#include "app/report/characters.hpp"

namespace gridscope::lang {

// The ASCII that was meant: "-" for a minus sign, "fl" for a ligature, "" for what is invisible.
// Null if there is no telling.
const char* plainSpelling(char32_t code);

// "an em dash (U+2014)"
std::string describeCharacter(std::string_view text);

}  // namespace gridscope::lang
