// The characters that word processors put into code.
#pragma once

#include <string>
#include <string_view>

namespace gridscope::lang {

struct Character {
  char32_t code = 0;
  size_t bytes = 1;
};

// The first character of UTF-8 text that is not empty. A bad byte is U+FFFD.
Character firstCharacter(std::string_view text);

// The ASCII that was meant: "-" for a minus sign, "fl" for a ligature, "" for what is invisible.
// Null if there is no telling.
const char* plainSpelling(char32_t code);

// "an em dash (U+2014)"
std::string describeCharacter(std::string_view text);

}  // namespace gridscope::lang
