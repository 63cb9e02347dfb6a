#include "app/lang/condition.hpp"

#include "app/lang/errors.hpp"
#include "app/lang/literals.hpp"

namespace gridscope::lang {
namespace {

struct Number {
  u64 bits = 0;
  bool is_unsigned = false;
};

class Condition {
 public:
  Condition(const Tokens& tokens, Span directive) : tokens_(tokens), directive_(directive) {}

  bool holds() {
    const Number value = conditional();
    if (at_ < tokens_.size()) refuse();
    return value.bits != 0;
  }

 private:
  std::string_view peek(size_t ahead = 0) const {
    return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead].text : "";
  }
  bool accept(std::string_view text) { return peek() == text && ++at_ > 0; }
  [[noreturn]] void refuse() const {
    mistake(directive_, "the condition of this #if is not a whole-number expression");
  }

  Number conditional() {
    const auto level = deeper(depth_, directive_);
    const Number test = binary(1);
    if (!accept("?")) return test;
    const Number yes = conditional();
    if (!accept(":")) refuse();
    const Number no = conditional();
    return test.bits != 0 ? yes : no;
  }

  Number binary(int least) {
    Number left = unary();
    for (;;) {
      const bool shifts = peek() == ">" && peek(1) == ">";
      const BinaryOperator* found = findBinaryOperator(shifts ? ">>" : peek());
      if (found == nullptr || found->precedence < least) return left;
      at_ += shifts ? 2 : 1;
      const Number right = binary(found->precedence + 1);
      if (!found->arithmetic) {
        const bool both = found->spelling == "&&";
        left = {u64(both ? left.bits != 0 && right.bits != 0 : left.bits != 0 || right.bits != 0)};
        continue;
      }
      const bool is_unsigned = left.is_unsigned || right.is_unsigned;
      const Operation& operation = arithmetic(*found->arithmetic, is_unsigned ? Scalar::U64 : Scalar::I64);
      left = {operation.one(left.bits, right.bits, false), is_unsigned && !compares(*found->arithmetic)};
    }
  }

  Number unary() {
    if (at_ == tokens_.size()) refuse();
    const Token& token = tokens_[at_++];
    if (token.kind == TokenKind::Name) {
      if (peek() == "(") unsupported(directive_, fmt::format("{} in #if", token.text));
      return {u64(token.is("true"))};
    }
    if (token.kind == TokenKind::Number || token.kind == TokenKind::Character) {
      const Literal literal = readLiteral(token);
      if (isFloating(literal.scalar)) refuse();
      return {literal.bits, !isSigned(literal.scalar)};
    }
    if (token.is("(")) {
      const Number inner = conditional();
      if (!accept(")")) refuse();
      return inner;
    }
    const auto level = deeper(depth_, directive_);
    const Number operand = unary();
    if (token.is("+")) return operand;
    if (token.is("!")) return {u64(operand.bits == 0)};
    if (!token.is("-") && !token.is("~")) refuse();
    return {token.is("-") ? 0 - operand.bits : ~operand.bits, operand.is_unsigned};
  }

  const Tokens& tokens_;
  Span directive_;
  size_t at_ = 0;
  u32 depth_ = 0;
};

}  // namespace

bool evaluateCondition(const Tokens& tokens, Span directive) { return Condition(tokens, directive).holds(); }

}  // namespace gridscope::lang
