#include "app/lang/cursor.hpp"

#include <algorithm>

#include "app/lang/known_names.hpp"

namespace gridscope::lang {
namespace {

// Templates and ambiguous syntax are read more than once, which could otherwise take exponential time.
constexpr u64 kMostMoves = 6'000'000;

bool opens(const Token& token) { return token.is("(") || token.is("[") || token.is("{"); }
bool closes(const Token& token) { return token.is(")") || token.is("]") || token.is("}"); }

}  // namespace

bool Cursor::atName(size_t ahead) const {
  return peek(ahead).kind == TokenKind::Name && !isKeyword(peek(ahead).text);
}

Span Cursor::since(size_t start) const { return joined(tokens_[start].where, previous().where); }

void Cursor::advance() {
  if (++steps_ > kMostMoves)
    overLimit(peek().where, "the code takes over the limit of 6,000,000 steps to read");
  if (!atEnd()) ++at_;
}

const Token& Cursor::next() {
  const Token& token = peek();
  if (token.kind == TokenKind::Stray) refuse("");
  advance();
  return token;
}

bool Cursor::accept(std::string_view text) {
  if (!at(text)) return false;
  advance();
  return true;
}

void Cursor::expect(std::string_view text) {
  if (accept(text)) return;
  // What is missing at the end of a line belongs to that line.
  if (peek().starts_line && peek().kind != TokenKind::Stray)
    mistake(previous().where, "expected {} after {}", text, previous().text);
  refuse(text);
}

const Token& Cursor::expectName() {
  if (!atName()) refuse("a name");
  return next();
}

void Cursor::refuse(std::string_view expected) const {
  const Token& token = peek();
  if (token.kind == TokenKind::Stray) mistake(token.where, "{}", token.text);
  if (atEnd()) mistake(token.where, "expected {}, but the file ends", expected);
  if (token.is(";") && token.where == previous().where)
    mistake(token.where, "expected {}, but this macro brings a ;. Remove that from the end of its #define",
            expected);
  // Word processors turn -- into one dash.
  const Span before = previous().where;
  if (previous().is("-") && before.end - before.begin == 3)
    mistake(before, "this is a dash, not a minus sign; did you mean --?");
  mistake(token.where, "expected {}, but found {}", expected, token.text.substr(0, 40));
}

void Cursor::skipBrackets() {
  i64 open = 0;
  do {
    open += opens(peek()) ? 1 : closes(peek()) ? -1 : 0;
    advance();
  } while (open > 0 && !atEnd());
}

void Cursor::skipUntil(std::initializer_list<std::string_view> stops) {
  while (!atEnd() && !closes(peek()) && std::ranges::find(stops, peek().text) == stops.end()) skipBrackets();
}

void Cursor::skipStatement() {
  // Only braces are counted, as a missing ) is a common reason to be here.
  const bool is_for = at("for");
  if (is_for) {
    advance();
    skipBrackets();
  }
  for (i64 open = 0, start = i64(at_); !atEnd();) {
    if (at("}") && open == 0 && std::cmp_greater(at_, start)) return;
    open += at("{") ? 1 : at("}") ? -1 : 0;
    const bool ends = open <= 0 && (at(";") || at("}"));
    const bool after_brace = at("}");
    advance();
    if (ends && !at("else") && !at("catch") && !(after_brace && (at(";") || at(")") || at(",")))) return;
    if (at("for") && open == 0) {
      advance();
      skipBrackets();
    }
  }
}

bool Cursor::parenthesesHold(std::string_view text) {
  const Scoped rewind(at_, at_ + 1);
  skipUntil({text});
  return at(text);
}

void Cursor::skipWellFormed() {
  const auto level = deeper(nesting_, peek().where);
  const Token& first = peek();
  if (at("{")) return skipBrackets();
  if (accept("if") || accept("for") || accept("while") || accept("switch")) {
    accept("constexpr");
    skipBrackets();
    skipWellFormed();
    if (first.is("if") && accept("else")) skipWellFormed();
    return;
  }
  if (accept("do")) skipWellFormed();
  for (bool has_result_after = false; !atEnd() && !accept(";");) {
    if (closes(peek()) && &peek() != &first) return;
    has_result_after =
        has_result_after ||
        (at("->") && (previous().is(")") || previous().is("const") || previous().is("noexcept")));
    const bool follows_head = previous().is(")") || previous().is("}") || previous().is("const") ||
                              previous().is("noexcept") || previous().is("override");
    const bool is_body = at("{") && (follows_head || has_result_after || first.is("namespace"));
    skipBrackets();
    if (is_body && !at(";") && !at(",") && !at("(")) return;  // as a lambda's would be
  }
}

}  // namespace gridscope::lang
