// #define, and the expansion of what it defines.
#pragma once

#include <map>
#include <span>

#include "app/lang/lexer.hpp"

namespace gridscope::lang {

class Macros {
 public:
  Macros(TextPool& pool, const std::vector<SourceFile>& files) : pool_(pool), files_(files) {}

  // `line` is what follows "#define".
  void define(std::span<const Token> line, Span directive);
  void adopt(const Macros& other) { macros_ = other.macros_; }
  // Those that are not defined here.
  void add(const Macros& other) { macros_.insert(other.macros_.begin(), other.macros_.end()); }
  void undefine(std::string_view name) { macros_.erase(name); }
  [[nodiscard]] bool has(std::string_view name) const { return macros_.contains(name); }
  Tokens expand(std::span<const Token> input);

 private:
  struct Macro {
    bool takes_arguments = false;
    bool variadic = false;
    bool in_use = false;
    std::map<std::string_view, size_t> parameters;
    Tokens body;
  };

  bool dropEnds(Tokens& pending);
  std::vector<Tokens> takeArguments(Tokens& pending, const Macro& macro, Token& name);
  Tokens substitute(const Macro& macro, const std::vector<Tokens>& arguments, Span use);
  Token quoted(const Tokens& tokens, Span use);
  void paste(Tokens& result, const Token& right, Span use);
  void spend(size_t tokens, Span where);

  TextPool& pool_;
  const std::vector<SourceFile>& files_;
  std::map<std::string_view, Macro> macros_;
  size_t spent_ = 0;
  u32 counter_ = 0;
  u32 depth_ = 0;
};

}  // namespace gridscope::lang
