// A place in the tokens, and ways to move past them without understanding them.
#pragma once

#include "app/lang/errors.hpp"
#include "app/lang/lexer.hpp"

namespace gridscope::lang {

// How far the parser looks past what it has read, so that no input takes quadratic time.
constexpr size_t kMostLookahead = 1024;

// Throws CodeError.
class Cursor {
 protected:
  explicit Cursor(Tokens tokens) : tokens_(std::move(tokens)) {}

  [[nodiscard]] const Token& peek(size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] const Token& previous() const { return tokens_[at_ == 0 ? 0 : at_ - 1]; }
  [[nodiscard]] bool at(std::string_view text) const { return peek().is(text); }
  [[nodiscard]] bool atEnd() const { return peek().kind == TokenKind::End; }
  [[nodiscard]] bool atName(size_t ahead = 0) const;  // and not a keyword
  [[nodiscard]] Span since(size_t start) const;
  const Token& next();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const Token& expectName();
  [[noreturn]] void refuse(std::string_view expected) const;

  // From an opening bracket to past its partner.
  void skipBrackets();
  // Up to one of `stops`, or a closing bracket, that is not inside brackets.
  void skipUntil(std::initializer_list<std::string_view> stops);
  // Or a declaration. It moves at least one token, short of the end.
  void skipStatement();
  // The same for one whose brackets can be trusted, which ends exactly where C++ ends it.
  void skipWellFormed();
  // Whether the parentheses that open here hold `text`, outside inner brackets.
  bool parenthesesHold(std::string_view text);

  Tokens tokens_;
  size_t at_ = 0;
  u32 nesting_ = 0;

 private:
  void advance();

  u64 steps_ = 0;
};

}  // namespace gridscope::lang
