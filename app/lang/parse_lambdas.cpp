// A lambda is a struct that holds what it captures, with its body as operator().
#include <algorithm>

#include "app/lang/parser.hpp"

namespace gridscope::lang {

// captures = "[" (capture ("," capture)*)? "]"
// capture = "=" | "&" | "this" | "&"? identifier initializer?
std::vector<Parser::Capture> Parser::captureList() {
  std::vector<Capture> captures;
  expect("[");
  for (bool more = !at("]"); more; more = accept(",")) {
    if (at("*")) unsupported(peek().where, "capturing *this");
    Capture fresh{.by_reference = accept("&") || at("this"), .token = at_};
    const bool is_default = fresh.by_reference ? at(",") || at("]") : accept("=");
    if (!is_default) fresh.name = at("this") ? next().text : expectName().text;
    if (const Initializer given = initializer(); given.style != Initializer::Style::None) {
      if (given.arguments.size() != 1) mistake(given.where, "a capture takes one value");
      fresh.value = given.arguments[0];
    }
    captures.push_back(std::move(fresh));
  }
  expect("]");
  return captures;
}

// Gives `closure` a member for `outer`, and returns what that starts as.
Expr Parser::captureAs(const Type* closure, const Capture& wanted, Expr outer) {
  const Span where = tokens_[wanted.token].where;
  if (wanted.value && !wanted.by_reference && !outer.type->is(Kind::Struct)) outer = lower_.rvalue(outer);
  if (!wanted.by_reference && outer.type->is(Kind::Array)) unsupported(where, "capturing an array by value");
  addField(closure,
           {.name = wanted.name,
            .type = wanted.by_reference ? types_.pointerTo(outer.type) : outer.type->plain,
            .is_indirect = wanted.by_reference},
           1, where);
  return outer;
}

// Captures what is listed, and by default what is named from token `first` up to here.
Exprs Parser::capture(const Type* closure, const std::vector<Capture>& captures, size_t first) {
  Exprs captured;
  const size_t end = at_;
  const Scoped rewind(at_, first);
  const auto take = [&](const Capture& wanted) {
    if (closure->members->names.contains(wanted.name)) return;
    at_ = wanted.token;
    std::optional<Expr> outer = wanted.value;
    if (wanted.name == "this") {
      outer = thisObject(peek().where);
    } else if (!outer) {
      const Symbol symbol = scope_->find(wanted.name).value_or(Symbol{});
      const bool is_local =
          symbol.variable != nullptr && symbol.variable->inFrame() && !symbol.variable->constant;
      if (is_local || (symbol.kind == Symbol::Kind::Field && symbol.type->members->is_closure))
        outer = named();
    }
    if (outer) captured.push_back(captureAs(closure, wanted, *outer));
  };
  for (const Capture& listed : captures) {
    if (!listed.name.empty()) take(listed);
  }
  const auto by_default = std::ranges::find(captures, "", &Capture::name);
  if (by_default == captures.end()) return captured;
  const std::optional<Expr> object = thisObject({});
  for (size_t token = first; token < end; ++token) {
    at_ = token;
    const std::string_view word = peek().text;
    if ((!atName() && !at("this")) || previous().is(".") || previous().is("->") || previous().is("::"))
      continue;
    if (object && (at("this") || object->type->members->findInside(word))) take({"this", true, token});
    if (word != "this") take({word, by_default->by_reference, token});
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
  declared.type = accept("(") ? parameterList(specified.type, declared)
                              : types_.function(functionTail(specified.type, declared)->plain, {}, false);
  declared.is_const_method = !declared.is_mutable_lambda;
  Callable* callable = newCallable(specified, declared, is_template);
  if (specified.words.empty() && !is_template) callable->function->side = *side;
  return callable;
}

// lambda = captures ("__device__" | "__host__")* (parameter-list | function-tail) block
Expr Parser::lambda() {
  const size_t start = at_;
  const std::vector<Capture> captures = captureList();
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
