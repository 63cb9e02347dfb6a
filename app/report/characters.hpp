#pragma once

#include <string_view>

namespace gridscope {

constexpr char32_t kBadCharacter = 0xFFFD;

struct Character {
  char32_t code = 0;
  size_t bytes = 1;
};

// Of UTF-8 that is not empty. A byte that starts nothing valid is a kBadCharacter of its own.
Character firstCharacter(std::string_view text);

}  // namespace gridscope
