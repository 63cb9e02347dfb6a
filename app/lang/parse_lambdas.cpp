// A lambda is a struct that holds what it captures, with its body as operator().
#include "app/lang/parser.hpp"

namespace gridscope::lang {

// By name, whether it is by reference. The default has an empty name.
std::map<std::string_view, bool> Parser::captureList() {
  std::map<std::string_view, bool> captures;
  expect("[");
  for (bool more = !at("]"); more; more = accept(",")) {
    if (at("this") || at("*")) unsupported(peek().where, "capturing this");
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
    const auto listed = captures.find(captures.contains(word.text) ? word.text : "");
    if (!symbol || listed == captures.end()) continue;
    const Variable* variable = symbol->variable;
    const bool is_member = symbol->kind == Symbol::Kind::Field;
    if (!is_member && (variable == nullptr || !variable->inFrame() || variable->constant)) continue;
    Expr outer = named();
    const bool by_reference = listed->second || (is_member && symbol->type->name != closure->name);
    if (by_reference)
      outer = Lowering::value(types_.pointerTo(outer.type), lower_.address(outer), word.where);
    if (outer.type->is(Kind::Array)) unsupported(word.where, "capturing an array by value");
    addField(closure, {.name = word.text, .type = outer.type->plain, .is_indirect = by_reference}, 1,
             word.where);
    captured.push_back(std::move(outer));
  }
  return captured;
}

Expr Parser::lambda() {
  const size_t start = at_;
  const std::map<std::string_view, bool> captures = captureList();
  Specifiers specified{types_.placeholder(kAutoPlaceholder)};
  while (at("__device__") || at("__host__")) specified.words.insert(next().text);
  Declarator declared{"operator()", since(start)};
  declared.type =
      accept("(") ? parameterList(specified.type, declared) : types_.function(specified.type, {}, false);
  declared.is_const_method = !accept("mutable");

  Scope* members = newScope(scope_);
  const Type* closure = members->owner = types_.newStruct("a lambda", members);
  Callable* body = nullptr;
  {
    const Scoped inside(scope_, members);
    body = newCallable(specified, declared, false);
  }
  if (specified.words.empty()) body->function->side = build_.frame->function->side;
  members->names[declared.name] = {.kind = Symbol::Kind::Functions, .overloads = {body}};
  if (!skipBody(*body)) refuse("{");
  Exprs captured = capture(closure, captures, body->body_at);
  completeStruct(closure, 1);
  compileBody(*body);
  return lower_.construct(closure, {Initializer::Style::List, std::move(captured), since(start)});
}

}  // namespace gridscope::lang
