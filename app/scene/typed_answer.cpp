#include "app/scene/typed_answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "app/scene/captions.hpp"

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

// The characters of a sum, and the value of one that has only whole numbers, +, - and *.
constexpr std::string_view kSumCharacters = "0123456789+-*/%() ";

std::optional<i64> valueOfSum(std::string_view sum) {
  i64 total = 0;
  i64 term = 1;
  char sign = '*';
  for (size_t at = 0; at < sum.size(); ++at) {
    if (sum[at] == ' ') continue;
    if (sign == 0) {
      sign = sum[at];
      continue;
    }
    int number = 0;
    const auto [end, error] = std::from_chars(sum.data() + at, sum.data() + sum.size(), number);
    if (error != std::errc() || std::abs(term) > INT32_MAX ||
        std::string_view("+-*").find(sign) == std::string::npos)
      return std::nullopt;
    if (sign != '*') total += std::exchange(term, sign == '+' ? 1 : -1);
    if (std::abs(total) > INT32_MAX) return std::nullopt;
    term *= number;
    sign = 0;
    at = size_t(end - sum.data()) - 1;
  }
  return sign == 0 ? std::optional(total + term) : std::nullopt;
}

bool isSum(std::string_view text) {
  const size_t first = text.find_first_of("0123456789");
  return first != std::string::npos && text.find_first_of("+-*/%", first) < text.find_last_of("0123456789");
}

// One name of an alternative, such as {blockIdx}, with its numbers.
struct AnswerPart {
  std::string label;  // what a student may call it: "block"
  std::vector<std::string> numbers;
  std::string unused_axis;  // what an axis that the launch does not use holds; empty if it is no tuple
};

std::vector<AnswerPart> partsOf(std::string_view alternative, const Step& step) {
  std::vector<AnswerPart> parts;
  for (size_t open = alternative.find('{'); open != std::string::npos;
       open = alternative.find('{', open + 1)) {
    const std::string_view field = alternative.substr(open, alternative.find('}', open) - open + 1);
    const std::string_view name = field.substr(1, field.find_first_of(":}") - 1);
    const bool is_position = name == "blockIdx" || name == "threadIdx" || name == "position";
    const bool is_size = std::ranges::count(std::array{"grid", "block", "data", "extent", "fit"}, name) > 0;
    parts.push_back({std::string(name.ends_with("Idx") ? name.substr(0, name.size() - 3) : name),
                     numbersIn(fillCaption(field, step), !is_position && !is_size),
                     is_position ? "0"
                     : is_size   ? "1"
                                 : ""});
  }
  return parts;
}

// The part that a word names: "blockidx", "block", "blk" and "b" all name the block.
std::optional<size_t> partNamed(std::string_view word, const std::vector<AnswerPart>& parts) {
  for (size_t i = 0; i < parts.size(); ++i) {
    const std::string& label = parts[i].label;
    const bool is_short = !label.empty() && word.size() <= 3 && word[0] == label[0] &&
                          std::ranges::count(std::array{"", "id", "lk", "hr"}, word.substr(1)) > 0;
    if (is_short || (label.size() > 1 && word.starts_with(label))) return i;
  }
  return std::nullopt;
}

// Numbers as they were typed, in runs that each follow a name or an opening bracket.
struct TypedGroup {
  std::optional<size_t> part;
  std::vector<std::string> numbers;
  std::string axes;  // the letter before each number, where there is one
};

std::vector<TypedGroup> groupsIn(std::string_view typed, const std::vector<AnswerPart>& parts) {
  std::vector<TypedGroup> groups(1);
  const auto startGroup = [&](std::optional<size_t> part) {
    if (part && groups.back().part == part) return;
    if (!groups.back().numbers.empty()) groups.emplace_back();
    if (part) groups.back().part = part;
  };
  for (size_t at = 0, end = 0; at < typed.size(); at = std::max(end, at + 1)) {
    if (isDigitAt(typed, at)) {
      end = std::min(typed.find_first_not_of("0123456789.", at), typed.size());
      const size_t start = at > 0 && typed[at - 1] == '-' ? at - 1 : at;
      groups.back().numbers.push_back(numbersIn(typed.substr(start, end - start), false)[0]);
    } else if (std::isalpha(u8(typed[at])) != 0) {
      for (end = at; end < typed.size() && std::isalpha(u8(typed[end])) != 0;) ++end;
      if (typed.substr(at).starts_with("dim3")) ++end;
      const std::string word = wordsIn(typed.substr(at, end - at)).substr(1, end - at);
      const size_t next = std::min(typed.find_first_not_of(' ', end), typed.size());
      const bool is_set = typed.substr(next).starts_with('=') || typed.substr(next).starts_with(':');
      const bool is_axis = word.size() == 1 && word[0] >= 'x' && (is_set || (at > 0 && typed[at - 1] == '.'));
      if (const auto part = partNamed(word, parts); part && (word != "x" || is_axis))
        startGroup(part);
      else if (is_axis)
        groups.back().axes += word;
    } else if (typed[at] == '(' || typed[at] == '[') {
      startGroup(std::nullopt);
    }
  }
  // "3 lane, 1 warp" has each name after its number.
  const bool names_follow = groups.size() > 1 && !groups[0].part && groups.back().numbers.empty();
  for (size_t i = 0; names_follow && i + 1 < groups.size(); ++i) {
    if (groups[i + 1].part) groups[i].part = groups[i + 1].part;
  }
  std::erase_if(groups, [](const TypedGroup& group) { return group.numbers.empty(); });
  return groups;
}

bool groupMatches(TypedGroup group, const AnswerPart& part, const Scene& scene) {
  std::vector<std::string>& numbers = group.numbers;
  const bool is_backward = scene.tuple_order == TupleOrder::Zyx;
  std::vector<std::string> wanted = part.numbers;
  if (part.unused_axis.empty()) return numbers == wanted;
  // A size is always written x first.
  const bool reverses = is_backward && part.unused_axis == "0";
  if (reverses) std::ranges::reverse(wanted);
  if (group.axes.size() == numbers.size()) {
    std::vector<std::string> by_axis(3, part.unused_axis);
    for (size_t i = 0; i < numbers.size(); ++i) by_axis[size_t(group.axes[i] - 'x')] = numbers[i];
    numbers = by_axis;
  } else if (reverses) {
    std::ranges::reverse(numbers);
  }
  if (numbers.size() > wanted.size() && numbers.size() <= 3) wanted.resize(numbers.size(), part.unused_axis);
  return numbers == wanted;
}

// Empty if the typing neither names nor sets off the parts, so that only the numbers' order can tell.
std::optional<bool> partsMatch(std::string_view typed, const std::vector<AnswerPart>& parts,
                               const Scene& scene) {
  std::vector<TypedGroup> groups = groupsIn(typed, parts);
  if (groups.size() != parts.size() || parts.empty()) return std::nullopt;
  const bool is_named = parts.size() > 1 && std::ranges::any_of(groups, [](const TypedGroup& group) {
                          return group.part.has_value();
                        });
  for (size_t i = 0; i < parts.size(); ++i) {
    auto own = std::ranges::find(groups, std::optional(i), &TypedGroup::part);
    if (own == groups.end()) own = std::ranges::find(groups, std::optional<size_t>(), &TypedGroup::part);
    if (own == groups.end() || !groupMatches(*own, parts[i], scene))
      return is_named || (own != groups.end() && !own->axes.empty()) ? std::optional(false) : std::nullopt;
    groups.erase(own);
  }
  return true;
}

// The parts of an answer that a teacher has written out, as in "block (2,1), thread (1,0)" or "(5,4)".
std::vector<AnswerPart> writtenParts(std::string_view alternative) {
  const std::vector<AnswerPart> known{{"block"}, {"thread"}, {"grid"}, {"warp"}, {"lane"}};
  std::vector<AnswerPart> parts;
  for (TypedGroup& group : groupsIn(alternative, known)) {
    const bool is_tuple = group.numbers.size() > 1;
    if (!group.part && alternative.find('(') == std::string_view::npos) return {};
    parts.push_back(
        {group.part ? known[*group.part].label : "", std::move(group.numbers), is_tuple ? "0" : ""});
  }
  return parts;
}

// Without the words that only lead up to it.
std::string plainWords(std::string_view text) {
  std::string words = wordsIn(text);
  for (const std::string_view lead : {" it s ", " it is ", " its ", " the ", " a ", " an "}) {
    if (words.starts_with(lead) && words != lead) words.erase(0, lead.size() - 1);
  }
  return words;
}

bool isUnsure(const std::string& words) {
  return std::ranges::any_of(std::array{" no idea ", " no clue ", " not sure ", " don t know "},
                             [&](const char* phrase) { return words.find(phrase) != std::string::npos; });
}

bool matchesWords(std::string_view typed, std::string_view answer) {
  const std::string wanted = plainWords(answer);
  const std::string words = plainWords(typed);
  if (wanted == " no " && (words.starts_with(" not ") || words.starts_with(" nope "))) return true;
  if (wanted == " none " && (words == " zero " || numbersIn(typed, true) == numbersIn("0", true)))
    return true;
  return wanted != " " && words.starts_with(wanted);
}

bool matchesAlternative(std::string_view as_typed, std::string_view alternative, const Step& step) {
  const std::string filled = fillCaption(alternative, step);
  const std::vector<std::string> numbers = numbersIn(filled, true);
  if (numbers.empty()) return matchesWords(as_typed, filled);
  if (plainWords(as_typed).starts_with(" not ")) return false;
  const bool has_only_names = numbersIn(alternative, true).empty();
  const std::vector<AnswerPart> parts = has_only_names ? partsOf(alternative, step) : writtenParts(filled);
  const std::string typed = withoutWorking(as_typed, numbers.size() == 1);
  if (const auto verdict = partsMatch(typed, parts, step.scene)) return *verdict;
  return numbers == numbersIn(typed, true) || numbers == numbersIn(typed, false) ||
         numbersIn(filled, false) == numbersIn(typed, false) ||
         numbers == numbersIn(inDigits(typed, filled.ends_with('%')), true);
}

}  // namespace

std::string withoutWorking(std::string_view typed, bool sum_alone) {
  std::string text(typed);
  // Between two numbers, each of these is "times".
  for (const std::string_view times : {"×", "·", "x"}) {
    for (size_t at = text.find(times); at != std::string::npos; at = text.find(times, at + 1)) {
      const bool follows_number = at > 0 && isDigitAt(text, text.find_last_not_of(" )", at - 1));
      if (follows_number && isDigitAt(text, text.find_first_not_of(" (", at + times.size())))
        text.replace(at, times.size(), "*");
    }
  }
  for (size_t equals = text.find('='); equals != std::string::npos && equals > 0;
       equals = text.find('=', equals + 1)) {
    size_t start = text.find_last_not_of(kSumCharacters, equals - 1) + 1;
    // A comma that groups thousands is part of the sum.
    while (start > 1 && text[start - 1] == ',' && isDigitAt(text, start - 2) && isDigitAt(text, start + 2) &&
           isDigitAt(text, start))
      start = text.find_last_not_of(kSumCharacters, start - 2) + 1;
    const size_t end = std::min(text.find_first_not_of(kSumCharacters, equals + 1), text.size());
    const std::string_view left = std::string_view(text).substr(start, equals - start);
    if (isSum(left)) {
      text.replace(start, equals + 1 - start, " ");
      equals = start;
    } else if (left.find_first_of("0123456789") != std::string::npos &&
               isSum(text.substr(equals + 1, end - equals - 1))) {
      text.replace(equals, end - equals, " ");
    }
  }
  const std::optional<i64> value = sum_alone && isSum(text) ? valueOfSum(text) : std::nullopt;
  return value ? std::to_string(*value) : text;
}

bool isAccepted(std::string_view typed, const Step& step) {
  if (isUnsure(wordsIn(typed))) return false;
  const std::string_view accepts = step.accepts;
  for (size_t at = 0; at < accepts.size();) {
    const std::string_view one = accepts.substr(at, accepts.find('|', at) - at);
    at += one.size() + 1;
    if (matchesAlternative(typed, one, step)) return true;
  }
  return false;
}

}  // namespace gridscope
