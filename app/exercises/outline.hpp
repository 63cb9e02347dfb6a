// A source file's functions and names, found from its tokens alone, so that it need not compile.
#pragma once

#include <string>
#include <vector>

namespace gridscope::exercises {

struct FunctionText {
  std::string name;
  std::string head;  // these two without spaces and comments
  std::string all;
  size_t begin = 0;
  size_t end = 0;
};

// Those outside any class. Directives are passed over, and not run.
std::vector<FunctionText> functionsIn(std::string_view text);

struct NameText {
  enum class Role { Macro, InDirective, Member, Called, Other };  // a Macro is being defined or undefined

  std::string name;
  size_t end = 0;
  Role role = Role::Other;
};

// In order, without those of #include lines.
std::vector<NameText> namesIn(std::string_view text);

}  // namespace gridscope::exercises
