#include "app/scene/code_names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

namespace gridscope {
namespace {

// Names, and each other character by itself. Comments and spaces are left out.
std::vector<std::string_view> roughTokens(std::string_view text) {
  const auto is_in_name = [](char c) { return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0; };
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    size_t length = std::max<size_t>(size_t(std::ranges::find_if_not(text, is_in_name) - text.begin()), 1);
    if (text.starts_with("//"))
      length = text.find('\n');
    else if (text.starts_with("/*"))
      length = std::min(text.find("*/", 2), text.size()) + 2;
    else if (std::isspace(static_cast<unsigned char>(text[0])) == 0)
      tokens.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length, text.size()));
  }
  return tokens;
}

}  // namespace

std::set<std::string> functionsDefinedIn(std::string_view text) {
  constexpr std::array kStatements{"if", "for", "while", "switch", "catch", "]"};
  const std::vector<std::string_view> tokens = roughTokens(text);
  std::set<std::string> names;
  std::vector<std::string_view> before_brackets;  // that are still open
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i] == "(") before_brackets.push_back(tokens[i - 1]);
    if (tokens[i] != ")" || before_brackets.empty()) continue;
    if ((tokens[i + 1] == "{" || tokens[i + 1] == "const") &&
        std::ranges::count(kStatements, before_brackets.back()) == 0)
      names.emplace(before_brackets.back());
    before_brackets.pop_back();
  }
  return names;
}

bool usesFunctionOf(std::string_view text, std::string_view other) {
  std::set<std::string> offered = functionsDefinedIn(other);
  for (const std::string& own : functionsDefinedIn(text)) offered.erase(own);
  const std::vector<std::string_view> tokens = roughTokens(text);
  return std::ranges::adjacent_find(tokens, [&](std::string_view name, std::string_view next) {
           return (next == "(" || next == "<") && offered.contains(std::string(name));
         }) != tokens.end();
}

bool includesFile(std::string_view text, std::string_view file_name) {
  for (size_t at = text.find("#include"); at != std::string_view::npos; at = text.find("#include", at + 1)) {
    const size_t open = std::min(text.find_first_of("\"<\n", at), text.size() - 1);
    const std::string_view path = text.substr(open + 1, text.find_first_of("\">\n", open + 1) - open - 1);
    if (path.substr(path.rfind('/') + 1) == file_name) return true;
  }
  return false;
}

}  // namespace gridscope
