#include "app/report/characters.hpp"

#include <utf8.h>

namespace gridscope {

Character firstCharacter(std::string_view text) {
  text = text.substr(0, 4);
  if (utf8::find_invalid(text) == 0) return {kBadCharacter};
  const char* next = text.data();
  const char32_t code = utf8::unchecked::next(next);
  return {code, size_t(next - text.data())};
}

}  // namespace gridscope
