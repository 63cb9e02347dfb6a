#include "app/scene/typed_answer.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace gridscope {
namespace {

bool isDigitAt(std::string_view text, size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

// "1,024" is one number only if commas are taken to group thousands.
std::vector<std::string> numbersIn(std::string_view text, bool commas_group) {
  std::vector<std::string> numbers;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!isDigitAt(text, at)) continue;
    std::string& number = numbers.emplace_back(at > 0 && text[at - 1] == '-' ? "-" : "");
    for (;; ++at) {
      const bool groups = commas_group && text.substr(at).starts_with(',') && isDigitAt(text, at + 1) &&
                          isDigitAt(text, at + 2) && isDigitAt(text, at + 3) && !isDigitAt(text, at + 4);
      if (isDigitAt(text, at) || (text.substr(at).starts_with('.') && isDigitAt(text, at + 1)))
        number += text[at];
      else if (!groups)
        break;
    }
    if (number.find('.') != std::string::npos) number.erase(number.find_last_not_of('0') + 1);
    if (number.ends_with('.')) number.pop_back();
  }
  return numbers;
}

std::string wordsIn(std::string_view text) {
  std::string words = " ";
  for (const char c : text) {
    if (c >= 'A' && c <= 'Z')
      words += char(c | 32);
    else if ((c >= 'a' && c <= 'z') || c == '_' || (c & 0x80) != 0)
      words += c;
    else if (!words.ends_with(' '))
      words += ' ';
  }
  return words.ends_with(' ') ? words : words + ' ';
}

}  // namespace

bool isAccepted(std::string_view typed, std::string_view accepted) {
  for (size_t at = 0; at < accepted.size();) {
    const std::string_view one = accepted.substr(at, accepted.find('|', at) - at);
    at += one.size() + 1;
    const std::vector<std::string> numbers = numbersIn(one, true);
    if (numbers.empty() ? wordsIn(one) != " " && wordsIn(typed).starts_with(wordsIn(one))
                        : numbers == numbersIn(typed, true) || numbers == numbersIn(typed, false) ||
                              numbersIn(one, false) == numbersIn(typed, false))
      return true;
  }
  return false;
}

}  // namespace gridscope
