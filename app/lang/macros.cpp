#include "app/lang/macros.hpp"

#include "app/lang/errors.hpp"

namespace gridscope::lang {
namespace {

constexpr size_t kMostExpandedTokens = 2'000'000;

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result;
}

}  // namespace

void Macros::define(std::span<const Token> line, Span directive) {
  if (line.empty() || line[0].kind != TokenKind::Name) mistake(directive, "#define needs a name");
  Macro macro;
  size_t at = 1;
  const auto accept = [&](std::string_view text) {
    const bool found = at < line.size() && line[at].is(text);
    at += size_t(found);
    return found;
  };
  macro.takes_arguments = line.size() > 1 && !line[1].after_space && accept("(");
  if (macro.takes_arguments && !accept(")")) {
    do {
      const bool named = at < line.size() && line[at].kind == TokenKind::Name;
      const std::string_view name = named ? line[at++].text : "__VA_ARGS__";
      macro.variadic = accept("...");
      if ((!named && !macro.variadic) || !macro.parameters.emplace(name, macro.parameters.size()).second) {
        mistake(directive, "each parameter of the macro {} needs a name of its own", line[0].text);
      }
    } while (!macro.variadic && accept(","));
    if (!accept(")")) mistake(directive, "the parameters of the macro {} have no closing )", line[0].text);
  }
  macro.body.assign(line.begin() + std::ptrdiff_t(at), line.end());
  macros_[line[0].text] = std::move(macro);
}

void Macros::spend(size_t tokens, Span where) {
  spent_ += tokens;
  if (spent_ > kMostExpandedTokens)
    overLimit(where, "macros expand to more than the limit of 2,000,000 tokens");
}

// `pending` is a stack. An End token in it marks where the expansion of the macro that it names stops.
bool Macros::dropEnds(Tokens& pending) {
  for (; !pending.empty() && pending.back().kind == TokenKind::End; pending.pop_back()) {
    macros_.at(pending.back().text).in_use = false;
  }
  return !pending.empty();
}

Tokens Macros::expand(std::span<const Token> input) {
  Tokens output;
  Tokens pending(input.rbegin(), input.rend());
  while (dropEnds(pending)) {
    Token token = pending.back();
    pending.pop_back();
    const auto found =
        token.kind == TokenKind::Name && token.expands ? macros_.find(token.text) : macros_.end();
    if (found == macros_.end()) {
      if (token.is("__LINE__") || token.is("__COUNTER__")) {
        token.kind = TokenKind::Number;
        token.text = pool_.keep(std::to_string(token.is("__LINE__") ? token.where.line : counter_++));
      } else if (token.is("__FILE__")) {
        token.kind = TokenKind::String;
        token.text = pool_.keep('"' + escaped(files_[token.where.file].name) + '"');
      }
      output.push_back(token);
      continue;
    }
    Macro& macro = found->second;
    token.expands = !macro.in_use;
    if (macro.in_use || (macro.takes_arguments && !(dropEnds(pending) && pending.back().is("(")))) {
      output.push_back(token);
      continue;
    }
    const auto arguments =
        macro.takes_arguments ? takeArguments(pending, macro, token) : std::vector<Tokens>{};
    Tokens body = substitute(macro, arguments, token.where);
    if (!body.empty()) body[0].after_space = token.after_space;
    macro.in_use = true;
    pending.push_back({.text = token.text});
    pending.insert(pending.end(), body.rbegin(), body.rend());
  }
  return output;
}

std::vector<Tokens> Macros::takeArguments(Tokens& pending, const Macro& macro, Token& name) {
  std::vector<Tokens> arguments(1);
  const size_t wanted = macro.parameters.size();
  pending.pop_back();
  for (int open = 1;; pending.pop_back()) {
    if (!dropEnds(pending)) mistake(name.where, "the arguments of the macro {} have no closing )", name.text);
    const Token& token = pending.back();
    spend(1, name.where);
    open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    if (open == 0) break;
    if (open == 1 && token.is(",") && (!macro.variadic || arguments.size() != wanted)) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  name.where = joined(name.where, pending.back().where);
  pending.pop_back();
  if (wanted == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (macro.variadic && arguments.size() + 1 == wanted) arguments.emplace_back();
  if (arguments.size() != wanted) {
    mistake(name.where, "the macro {} takes {} arguments, but is given {}", name.text, wanted,
            arguments.size());
  }
  return arguments;
}

Tokens Macros::substitute(const Macro& macro, const std::vector<Tokens>& arguments, Span use) {
  const auto level = deeper(depth_, use);
  const Tokens& body = macro.body;
  const auto argumentAt = [&](size_t i) -> const Tokens* {
    const auto found = i < body.size() ? macro.parameters.find(body[i].text) : macro.parameters.end();
    return found == macro.parameters.end() ? nullptr : &arguments[found->second];
  };
  Tokens result;
  bool left_is_empty = true;
  spend(1, use);
  for (size_t i = 0; i < body.size(); ++i) {
    const bool pastes = body[i].is("##") && i + 1 < body.size();
    if (pastes) ++i;
    const bool after_space = body[i].after_space;
    Tokens piece{body[i]};
    piece[0].where = use;
    if (body[i].is("#") && argumentAt(i + 1) != nullptr) {
      piece = {quoted(*argumentAt(++i), use)};
    } else if (const Tokens* argument = argumentAt(i)) {
      spend(argument->size(), use);
      piece = pastes || (i + 1 < body.size() && body[i + 1].is("##")) ? *argument : expand(*argument);
    }
    spend(piece.size() + 1, use);
    if (!piece.empty()) piece[0].after_space = after_space;
    auto rest = piece.begin();
    if (pastes && !left_is_empty && result.back().is(",") && macro.variadic) {
      if (piece.empty()) result.pop_back();  // ", ##__VA_ARGS__"
      left_is_empty = true;
    } else if (pastes && !left_is_empty && !piece.empty()) {
      paste(result, *rest++, use);
    }
    left_is_empty = piece.empty() && (!pastes || left_is_empty);
    result.insert(result.end(), rest, piece.end());
  }
  return result;
}

Token Macros::quoted(const Tokens& tokens, Span use) {
  std::string text;
  for (const Token& token : tokens) {
    spend(token.text.size(), use);
    if (token.after_space && !text.empty()) text += ' ';
    text += escaped(token.text);
  }
  return {.kind = TokenKind::String, .text = pool_.keep('"' + text + '"'), .where = use};
}

void Macros::paste(Tokens& result, const Token& right, Span use) {
  const Token left = result.back();
  const std::string text = std::string(left.text) + std::string(right.text);
  spend(text.size(), use);
  Tokens pasted = tokenize(text, std::nullopt, pool_);
  if (pasted.empty()) mistake(use, "## makes a comment out of {} and {}", left.text, right.text);
  for (Token& token : pasted) token.where = use;
  pasted[0].after_space = left.after_space;
  result.pop_back();
  result.insert(result.end(), pasted.begin(), pasted.end());
}

}  // namespace gridscope::lang
