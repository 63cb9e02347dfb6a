#include "app/scene/typed_answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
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

// As the answer would have it: "four" is 4, and "0.5" may be 50%.
std::string inDigits(std::string_view typed, bool as_percent) {
  constexpr auto kWords =
      std::to_array<std::string_view>({"none", "one", "two", "three", "four", "five", "six", "seven", "eight",
                                       "nine", "ten", "eleven", "twelve"});
  const std::vector<std::string> numbers = numbersIn(typed, true);
  if (as_percent && numbers.size() == 1 && typed.find('%') == std::string::npos)
    return fmt::format("{:.6f}", 100 * std::strtod(numbers[0].c_str(), nullptr));
  const std::string words = wordsIn(typed);
  const std::string first = numbers.empty() ? words.substr(1, words.find(' ', 1) - 1) : "";
  const auto word = std::ranges::find(kWords, first == "zero" ? "none" : first == "twice" ? "two" : first);
  return word == kWords.end() ? "" : std::to_string(word - kWords.begin());
}

}  // namespace

bool isAccepted(std::string_view typed, std::string_view accepted) {
  for (size_t at = 0; at < accepted.size();) {
    const std::string_view one = accepted.substr(at, accepted.find('|', at) - at);
    at += one.size() + 1;
    const std::vector<std::string> numbers = numbersIn(one, true);
    if (numbers.empty() ? wordsIn(one) != " " && wordsIn(typed).starts_with(wordsIn(one))
                        : numbers == numbersIn(typed, true) || numbers == numbersIn(typed, false) ||
                              numbersIn(one, false) == numbersIn(typed, false) ||
                              numbers == numbersIn(inDigits(typed, one.ends_with('%')), true))
      return true;
  }
  return false;
}

}  // namespace gridscope
