#include "app/recording/exercises/given.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "app/lang/lexer.hpp"
#include "app/report/exercise.hpp"

namespace gridscope::trace {
namespace {

struct FunctionText {
  std::string name;
  std::string head;  // these two without spaces and comments
  std::string all;
  size_t begin = 0;
  size_t end = 0;
};

std::string spelled(std::span<const lang::Token> tokens) {
  std::string text;
  for (const lang::Token& token : tokens) text.append(token.text).append(" ");
  return text;
}

// Empty unless a body after these tokens is a function's.
std::string functionNamedBy(std::span<const lang::Token> head) {
  constexpr auto kNoNames = std::to_array<std::string_view>(
      {"__launch_bounds__", "__attribute__", "__align__", "alignas", "decltype", "__declspec", "noexcept"});
  std::string name;
  int depth = 0;
  for (size_t i = 1; i < head.size(); ++i) {
    if (head[i].is("(") && depth++ == 0 && std::ranges::count(kNoNames, head[i - 1].text) == 0 &&
        name.empty())
      name = head[i - 1].text;
    if (head[i].is(")")) --depth;
    if (head[i].is("=") && depth == 0 && !head[0].is("template") && !head[i - 1].is("operator")) return "";
  }
  return name;
}

// Those outside any class. Directives are passed over, and not run.
std::vector<FunctionText> functionsIn(std::string_view text) {
  lang::TextPool pool;
  lang::Tokens all = lang::tokenize(text, 0, pool);
  std::vector<FunctionText> functions;
  size_t start = 0;
  size_t body = 0;
  int depth = 0;
  bool in_directive = false;
  for (size_t i = 0; i < all.size(); ++i) {
    const lang::Token& token = all[i];
    if (token.starts_line) in_directive = token.is("#");
    if (depth == 0 && (in_directive || token.is(";") || token.is("}"))) {
      start = i + 1;
    } else if (!in_directive && token.is("{")) {
      const bool is_scope =
          depth == 0 && (all[start].is("namespace") || (all[start].is("extern") && i == start + 2));
      if (is_scope)
        start = i + 1;
      else if (depth++ == 0)
        body = i;
    } else if (!in_directive && token.is("}") && --depth == 0) {
      const std::span<const lang::Token> whole = std::span(all).subspan(start, i + 1 - start);
      const std::span head = whole.first(body - start);
      if (std::string name = functionNamedBy(head); !name.empty())
        functions.push_back(
            {std::move(name), spelled(head), spelled(whole), whole[0].where.begin, token.where.end});
      start = i + 1;
    }
  }
  return functions;
}

// Of several with its name, the one with its head.
const FunctionText* counterpart(const FunctionText& given, const std::vector<FunctionText>& own,
                                bool is_overloaded) {
  if (const auto same = std::ranges::find(own, given.head, &FunctionText::head); same != own.end())
    return &*same;
  const auto namesake = std::ranges::find(own, given.name, &FunctionText::name);
  return is_overloaded || namesake == own.end() ? nullptr : &*namesake;
}

struct Replacement {
  size_t begin = 0;
  size_t end = 0;
  std::string text;
};

}  // namespace

WithGiven withGivenFunctions(std::string_view submission, std::string_view starter) {
  const std::vector<FunctionText> own = functionsIn(submission);
  const std::vector<FunctionText> handed_out = functionsIn(starter);
  WithGiven result;
  std::vector<Replacement> replacements;
  std::string missing;  // they go in before the next function that is there
  for (const FunctionText& function : handed_out) {
    const std::string_view text = starter.substr(function.begin, function.end - function.begin);
    const bool is_given = text.find(kPlaceholder) == std::string::npos;
    const FunctionText* found =
        counterpart(function, own, std::ranges::count(handed_out, function.name, &FunctionText::name) > 1);
    if (found == nullptr) {
      if (is_given) missing.append("\n").append(text).append("\n");
      continue;
    }
    if (!missing.empty()) replacements.push_back({found->begin, found->begin, std::exchange(missing, "")});
    if (!is_given || found->all == function.all) continue;
    replacements.push_back({found->begin, found->end, std::string(text)});
    result.changed.push_back(function.name);
  }
  replacements.push_back({submission.size(), submission.size(), missing});
  std::ranges::stable_sort(replacements, {}, &Replacement::begin);

  size_t at = 0;
  u32 line = 1;
  result.own_lines = {line};
  for (const auto& [begin, end, text] : replacements) {
    if (begin < at) continue;
    for (const char c : submission.substr(at, begin - at)) {
      if (c == '\n') result.own_lines.push_back(++line);
    }
    result.text.append(submission.substr(at, begin - at)).append(text);
    line += u32(std::ranges::count(submission.substr(begin, end - begin), '\n'));
    result.own_lines.insert(result.own_lines.end(), size_t(std::ranges::count(text, '\n')), 0);
    if (!text.empty()) result.own_lines.back() = begin == end ? line : 0;
    at = end;
  }
  return result;
}

}  // namespace gridscope::trace
