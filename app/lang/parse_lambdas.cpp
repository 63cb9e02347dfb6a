// A lambda is a struct that holds what it captures, with its body as operator().
#include "app/lang/parser.hpp"

namespace gridscope::lang {

// By name, whether it is by reference. The default has an empty name.
std::map<std::string_view, bool> Parser::captureList() {
  std::map<std::string_view, bool> captures;
  expect("[");
  for (bool more = !at("]"); more; more = accept(",")) {
    if (at("*")) unsupported(peek().where, "capturing *this");
    if (accept("this")) {
      captures["this"] = true;
      continue;
    }
    const bool by_reference = accept("&");
    const bool is_default = by_reference ? !atName() : accept("=");
    captures[is_default ? "" : expectName().text] = by_reference;
    if (at("=")) unsupported(peek().where, "a capture with an initial value");
  }
  expect("]");
  return captures;
}

// Gives `closure` a member for each outer variable that is named from token `first` up to here.
Exprs Parser::capture(const Type* closure, const std::map<std::string_view, bool>& captures, size_t first) {
  Exprs captured;
  const size_t end = at_;
  const Scoped rewind(at_, first);
  for (size_t token = first; token < end; ++token) {
    at_ = token;
    const Token& word = peek();
    const bool is_qualified = previous().is(".") || previous().is("->") || previous().is("::");
    if (!atName() || is_qualified || closure->members->names.contains(word.text)) continue;
    const std::optional<Symbol> symbol = scope_->find(word.text);
    const bool is_member = symbol && symbol->kind == Symbol::Kind::Field;
    const auto listed = captures.find(captures.contains(word.text)             ? word.text
                                      : is_member && captures.contains("this") ? "this"
                                                                               : "");
    if (!symbol || listed == captures.end()) continue;
    const Variable* variable = symbol->variable;
    if (!is_member && (variable == nullptr || !variable->inFrame() || variable->constant)) continue;
    Expr outer = named();
    const bool by_reference = listed->second || (is_member && !symbol->type->members->is_closure);
    if (!by_reference && outer.type->is(Kind::Array)) unsupported(word.where, "capturing an array by value");
    addField(closure,
             {.name = word.text,
              .type = by_reference ? types_.pointerTo(outer.type) : outer.type->plain,
              .is_indirect = by_reference},
             1, word.where);
    captured.push_back(std::move(outer));
  }
  return captured;
}

// From after the captures to the body.
Callable* Parser::lambdaOperator(std::optional<Side> side, std::vector<const Type*> autos, bool is_template) {
  const Scoped signature(in_signature_, is_template);
  const Scoped typed(autos_, std::move(autos));
  Specifiers specified{types_.placeholder(kAutoPlaceholder)};
  while (at("__device__") || at("__host__")) specified.words.insert(next().text);
  Declarator declared{"operator()", previous().where};
  declared.type =
      accept("(") ? parameterList(specified.type, declared) : types_.function(specified.type, {}, false);
  declared.is_const_method = !accept("mutable");
  if (accept("->")) declared.type = types_.function(typeId()->plain, declared.type->parameters, false);
  Callable* callable = newCallable(specified, declared, is_template);
  if (specified.words.empty() && !is_template) callable->function->side = *side;
  return callable;
}

Expr Parser::lambda() {
  const size_t start = at_;
  const std::map<std::string_view, bool> captures = captureList();
  Scope* members = newScope(scope_);
  members->is_closure = true;
  // Files are linked by the names of types, so no two may share one.
  std::string title = fmt::format("{}lambda on line {}", scope_->prefix, tokens_[start].where.line);
  if (const u32 count = ++lambdas_named_[title]; count > 1) title += fmt::format(" ({})", count);
  const Type* closure = members->owner = types_.newStruct(std::move(title), members);
  Template pattern{.name = "operator()",
                   .scope = members,
                   .declaration_at = at_,
                   .lambda_side = build_.frame->function->side};
  std::vector<const Type*> autos;
  for (size_t ahead = 0; !peek(ahead).is("{") && !peek(ahead).is("->") && peek(ahead).kind != TokenKind::End;
       ++ahead) {
    if (!peek(ahead).is("auto") || autos.size() == kMostTemplateParameters) continue;
    autos.insert(autos.begin(), types_.placeholder(autos.size()));
    pattern.parameters.push_back({"auto"});
  }
  Callable* body = nullptr;
  {
    const Scoped inside(scope_, members);
    body = lambdaOperator(pattern.lambda_side, autos, !autos.empty());
  }
  if (!autos.empty()) body->pattern = &templates_.emplace_back(std::move(pattern));
  members->names["operator()"] = {.kind = Symbol::Kind::Functions, .overloads = {body}};
  if (!skipBody(*body)) refuse("{");
  Exprs captured = capture(closure, captures, body->body_at);
  completeStruct(closure, 1);
  if (autos.empty()) compileBody(*body);
  return lower_.construct(closure, {Initializer::Style::List, std::move(captured), since(start)});
}

}  // namespace gridscope::lang
