#include "app/exercises/outline.hpp"

#include <algorithm>
#include <span>

#include "app/lang/lexer.hpp"

namespace gridscope::exercises {
namespace {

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

}  // namespace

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

std::vector<NameText> namesIn(std::string_view text) {
  using enum NameText::Role;
  lang::TextPool pool;
  const lang::Tokens all = lang::tokenize(text, 0, pool);
  const auto is = [&](size_t i, std::string_view spelling) { return i < all.size() && all[i].is(spelling); };
  std::vector<NameText> names;
  for (size_t i = 0, line = 0; i < all.size(); ++i) {
    if (all[i].starts_line) line = i;
    const bool in_directive = is(line, "#");
    if (all[i].kind != lang::TokenKind::Name || (in_directive && (i == line + 1 || is(line + 1, "include"))))
      continue;
    const bool is_macro = in_directive && i == line + 2 && (is(i - 1, "define") || is(i - 1, "undef"));
    const NameText::Role role = is_macro                                               ? Macro
                                : is(i - 1, ".") || is(i - 1, "->") || is(i - 1, "::") ? Member
                                : is(i + 1, "(")                                       ? Called
                                : in_directive                                         ? InDirective
                                                                                       : Other;
    names.push_back({std::string(all[i].text), all[i].where.end, role});
  }
  return names;
}

}  // namespace gridscope::exercises
