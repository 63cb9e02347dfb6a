// The smallest expressions: literals, names and what starts with a keyword.
#include <algorithm>
#include <array>

#include "app/lang/literals.hpp"
#include "app/lang/parser.hpp"

namespace gridscope::lang {

Expr Parser::primary() {
  const size_t start = at_;
  const TokenKind kind = peek().kind;
  if (kind == TokenKind::Number || kind == TokenKind::Character) {
    const Literal literal = readLiteral(next());
    Expr number = lower_.constant(literal.scalar, literal.bits, since(start));
    if (literal.is_long_long)
      number.type = types_.named(isSigned(literal.scalar) ? "long long" : "unsigned long long");
    return number;
  }
  if (kind == TokenKind::String) {
    std::string bytes;
    while (peek().kind == TokenKind::String) bytes += readQuoted(next());
    return text(std::move(bytes), since(start));
  }
  if (accept("(")) {
    if (at("{")) unsupported(peek().where, "a block inside an expression");
    const Scoped greater(greater_closes_, false);
    Expr inner = expression();
    expect(")");
    inner.where = since(start);
    return inner;
  }
  if (at("[")) return lambda();
  if (std::optional<Expr> special = keywordExpression()) return *special;
  if (startsType()) {
    accept("typename");
    const Type* type = atName() || at("::") ? namedType() : specifiers().type;
    if (!at("(") && !at("{")) mistake(since(start), "expected a value, but found the type {}", type->name);
    Initializer given = initializer();
    given.where = since(start);
    return lower_.construct(type, std::move(given));
  }
  if (at(".") && (previous().is("{") || previous().is(",")))
    unsupported(tokens_[at_].where, "a designated initializer");
  if (!atName() && !at("::") && !at("operator")) refuse("a value");
  if (std::optional<Expr> built_in = builtInVariable()) return *built_in;
  return named();
}

Expr Parser::text(std::string bytes, Span where) {
  const Type* type = types_.arrayOf(types_.constOf(types_.of(Scalar::I8)), bytes.size() + 1);
  Variable* literal = build_.newVariable("", type, where, Storage::Literal);
  literal->text = std::move(bytes);
  return lower_.variable(literal, where);
}

std::optional<Expr> Parser::keywordExpression() {
  const size_t start = at_;
  const Token& first = peek();
  if (accept("true") || accept("false"))
    return lower_.constant(Scalar::Bool, u64(first.is("true")), first.where);
  if (accept("nullptr")) return Lowering::value(types_.named("nullptr_t"), build_.constant(0), first.where);
  if (accept("this")) return lower_.unary("&", self(first.where), first.where, *scope_);
  if (accept("__func__")) return text(std::string(build_.frame->function->name), first.where);
  if (at("dynamic_cast") || at("typeid") || at("throw")) unsupported(first.where, first.text);
  if (accept("static_cast") || accept("reinterpret_cast") || accept("const_cast")) {
    expect("<");
    const Type* type = typeId();
    expect(">");
    if (!at("(")) refuse("(");
    const Expr operand = primary();
    return lower_.cast(operand, type, since(start));
  }
  // The library builds containers from these.
  if (first.where.line != 0) return std::nullopt;
  if (accept("__is_array") || accept("__is_number") || accept("__is_plain")) {
    expect("(");
    const Type* type = typeId();
    expect(")");
    return lower_.constant(Scalar::Bool,
                           u64(first.is("__is_array")    ? type->is(Kind::Array)
                               : first.is("__is_number") ? type->isArithmetic()
                                                         : !type->has(&StructLayout::constructs) &&
                                                               !type->has(&StructLayout::destroys)));
  }
  if (!accept("__construct") && !accept("__destroy") && !accept("__destroy_virtually") &&
      !accept("__relocate"))
    return std::nullopt;
  Initializer given = initializer();
  const Expr object = given.arguments[0];
  given.arguments.erase(given.arguments.begin());
  Steps steps;
  Node* address = build_.held(lower_.address(object), steps);
  const Type* type = object.type;
  steps.push_back(first.is("__destroy")             ? lower_.destroy(address, type, {})
                  : first.is("__destroy_virtually") ? lower_.destroyVirtually(address, type)
                  : first.is("__relocate")
                      ? build_.copy(address, {}, lower_.address(given.arguments[0]), {}, type)
                      : lower_.initialize(address, type, given, {}));
  return Lowering::value(types_.named("void"), build_.sequence(std::move(steps)), {});
}

std::optional<Expr> Parser::builtInVariable() {
  constexpr std::array<std::string_view, 4> kNames{"threadIdx", "blockIdx", "blockDim", "gridDim"};
  const auto which = u64(std::ranges::find(kNames, peek().text) - kNames.begin());
  if (which == kNames.size()) return std::nullopt;
  const Variable* meant = scope_->find(peek().text).value_or(Symbol{}).variable;  // the user may hide it
  if (meant == nullptr || meant->where.line != 0) return std::nullopt;
  const size_t start = at_++;
  if (build_.frame->function->side == Side::Host)
    mistake(since(start), "{} exists only in device code{}", kNames[which],
            body_ == nullptr || build_.frame->function == program_.main
                ? ""
                : fmt::format("; does {} need __global__ or __device__?", build_.frame->function->name));
  const auto component = [&](u64 axis) {
    return Lowering::value(types_.of(Scalar::U32), build_.make({.op = Op::BuiltIn, .bits = which * 3 + axis}),
                           since(start));
  };
  if (at(".") && (peek(1).is("x") || peek(1).is("y") || peek(1).is("z"))) {
    at_ += 2;
    return component(u64(previous().text[0] - 'x'));
  }
  return lower_.construct(
      scopes_[0].names.at(kNames[which]).variable->type->plain,
      {Initializer::Style::List, {component(0), component(1), component(2)}, since(start)});
}

Expr Parser::self(Span where) {
  if (body_ == nullptr || body_->self == nullptr) mistake(where, "this needs an object");
  return Lowering::place(body_->self->type->element, build_.read(body_->self), where);
}

void Parser::acceptTemplateArguments(Expr& functions) {
  const auto is_template = [](const Callable* callable) { return callable->function == nullptr; };
  if (functions.form == Expr::Form::Functions && at("<") &&
      std::ranges::any_of(functions.functions->candidates, is_template)) {
    functions.functions->arguments = templateArguments();
  }
}

// HANDLE_ERROR(cudaMalloc(...)) with its header missing: the inner call still tells the buffer's size.
Expr Parser::unknownCall(const Name& callee) {
  Steps steps;
  try {
    undeclared(callee);
  } catch (const CodeError& error) {
    if (!at("(") || body_ == nullptr || callee.where.line == 0 || at_ != statement_at_ + 1 ||
        build_.frame->function->side != Side::Host)
      throw;
    steps.push_back(trap(error.diagnostic));
  }
  const Diagnostic& problem = *steps[0]->problem;
  try {
    for (const Expr& argument : initializer().arguments) steps.push_back(lower_.effects(argument));
    if (!at(";")) refuse(";");
  } catch (const CodeError& error) {
    throw error.diagnostic.obstacle == Obstacle::Limit ? error : CodeError(problem);
  }
  build_.frame->function->problems.push_back(problem);
  return Lowering::value(types_.named("void"), build_.sequence(std::move(steps)), callee.where);
}

Expr Parser::named() {
  Name found = name();
  // C++ finds begin(v) in its argument's namespace.
  if (!found.symbol && at("(")) {
    for (const char* space : {"std", "cooperative_groups"}) {
      if (!found.symbol && scopes_[0].names.contains(space))
        found.symbol = scopes_[0].names.at(space).scope->findInside(found.text);
      if (found.symbol && found.symbol->kind != Symbol::Kind::Functions) found.symbol.reset();
    }
  }
  if (!found.symbol) return unknownCall(found);
  const Symbol& symbol = *found.symbol;
  const Type* object =
      body_ != nullptr && body_->self != nullptr ? body_->self->type->element->plain : nullptr;
  if (symbol.kind == Symbol::Kind::Constant) {
    return Lowering::value(symbol.type, build_.constant(canonical(symbol.bits, symbol.type->scalar)),
                           found.where);
  }
  if (symbol.kind == Symbol::Kind::Field) {
    if (object == nullptr || !object->derivesFrom(symbol.type))
      mistake(found.where, "the member {} needs an object", found.text);
    return lower_.field(self(found.where), symbol.type->record->fields[size_t(symbol.bits)], found.where,
                        true);
  }
  if (symbol.kind == Symbol::Kind::Functions) {
    Expr functions{Expr::Form::Functions, types_.named("void"), nullptr, found.where};
    functions.functions = std::make_shared<Overloads>(Overloads{found.text, symbol.overloads});
    functions.functions->lost = symbol.problem;
    functions.functions->is_qualified = found.qualified != found.text;
    if (object != nullptr && object->members->findInside(found.text))
      functions.functions->object = self(found.where);
    acceptTemplateArguments(functions);
    return functions;
  }
  if (symbol.kind != Symbol::Kind::Variable)
    mistake(found.where, "expected a value, but found {}", found.qualified);
  Variable* variable = symbol.variable;
  if (variable->where.line == 0 && variable->name == "warpSize") {  // which nvcc does not count as a constant
    return Lowering::value(variable->type,
                           build_.make({.op = Op::BuiltIn, .scalar = Scalar::I32, .bits = kWarpSizeBuiltIn}),
                           found.where);
  }
  const Function* function = build_.frame->function;
  const bool foreign = variable->inFrame() && variable->owner != function;
  if (foreign || (variable->storage == Storage::Host && function->side != Side::Host)) {
    if (variable->constant)
      return Lowering::value(variable->type, build_.constant(*variable->constant), found.where);
    if (foreign) mistake(found.where, "{} belongs to another function", found.text);
    if (function->side == Side::Device && !unevaluated_) {
      if (variable->where.line == 0)
        mistake(found.where, "{} is only for host code; a kernel prints with printf", found.qualified);
      mistake(found.where, "{} is a host variable, so device code cannot use it; pass it as an argument",
              found.qualified);
    }
  }
  return lower_.variable(variable, found.where);
}

}  // namespace gridscope::lang
