// Declarations, and the variables that they make.
#include "app/lang/constants.hpp"
#include "app/lang/literals.hpp"
#include "app/lang/parser.hpp"

namespace gridscope::lang {

void Parser::declaration(Steps& steps) {
  const auto level = deeper(nesting_, peek().where);
  if (accept(";")) return;
  if (accept("using")) return usingDeclaration();
  if (accept("namespace")) return namespaceDefinition();
  if (at("template")) return templateDeclaration();
  if (at("extern") && peek(1).kind == TokenKind::String && peek(2).is("{") && body_ == nullptr) {
    at_ += 3;
    declarationsUntilBrace();
    return expect("}");
  }
  if (accept("static_assert")) {
    expect("(");
    const Expr test = conditional();
    const std::string reason =
        accept(",") && peek().kind == TokenKind::String ? ": " + readQuoted(next()) : "";
    if (lower_.wholeConstant(test, "a static_assert") == 0)
      mistake(test.where, "this static_assert fails{}", reason);
    skipUntil({});
    expect(")");
    return expect(";");
  }
  const Specifiers specified = specifiers();
  if (accept(";")) return;
  do {
    if (at("[")) unsupported(peek().where, "a structured binding");
    Declarator declared = declarator(specified.type, !specified.has("typedef") && !specified.has("special") &&
                                                         !specified.has("__global__"));
    if (declared.name.empty()) refuse("a name");
    if (specified.has("typedef")) {
      declare(declared.name, {Symbol::Kind::Type, declared.type}, declared.where);
    } else if (declared.type->is(Kind::Function)) {
      if (at("=") && peek(1).is("delete")) return skipStatement();
      Callable* callable = declareFunction(newCallable(specified, declared, false), specified, declared);
      if (callable == nullptr) return skipStatement();
      if (!skipBody(*callable)) continue;
      if (scope_->owner != nullptr)
        methods_->push_back(callable);
      else if (!callable->function->is_library)
        compileBody(*callable);
      return;
    } else if (scope_->owner != nullptr && !specified.has("static")) {
      declareField(declared, specified.alignment);
    } else {
      if (specified.has("constexpr")) declared.type = types_.constOf(declared.type);
      declareVariable(specified, declared, steps);
    }
  } while (accept(","));
  expect(";");
}

Initializer Parser::initializer() {
  const size_t start = at_;
  if (accept("=")) {
    Expr source = clause();
    const Span where = source.where;
    return {Initializer::Style::Copy, {std::move(source)}, where};
  }
  if (!at("(") && !at("{")) return {.where = previous().where};
  const bool braced = next().is("{");
  Exprs arguments = clausesUntil(braced ? "}" : ")");
  return {braced ? Initializer::Style::List : Initializer::Style::Direct, std::move(arguments), since(start)};
}

Initializer Parser::initializerAt(size_t token, Scope* scope) {
  const Scoped rewind(at_, token);
  const Scoped outer(scope_, scope);
  return initializer();
}

Expr Parser::clauseAt(size_t token, Scope* scope) {
  const Scoped rewind(at_, token);
  const Scoped outer(scope_, scope);
  return clause();
}

Storage Parser::storageOf(const Specifiers& specified, const Declarator& declared) {
  const Side side = build_.frame->function->side;
  if (specified.has("__global__"))
    mistake(declared.where, "__global__ is for kernels; a variable takes __device__");
  if (specified.has("__shared__")) {
    if (body_ != nullptr && side == Side::Host)
      mistake(declared.where, "host code cannot have __shared__ variables");
    if (at("=")) mistake(declared.where, "a __shared__ variable cannot have an initial value");
    return specified.has("extern") ? Storage::ExternShared : Storage::Shared;
  }
  const bool in_function = body_ != nullptr;
  if (specified.has("__constant__") || specified.has("__managed__") || specified.has("__device__")) {
    if (in_function) mistake(declared.where, "declare {} outside any function", declared.name);
    return specified.has("__constant__")  ? Storage::Constant
           : specified.has("__managed__") ? Storage::Managed
                                          : Storage::Device;
  }
  if (in_function && specified.has("extern")) unsupported(declared.where, "extern inside a function");
  if (!in_function || (specified.has("static") && side == Side::Host)) return Storage::Host;
  if (specified.has("static") && !declared.type->innermost()->is_const)
    unsupported(declared.where, "a static variable in device code");
  return declared.type->isAggregate() ? Storage::Local : Storage::Register;
}

Variable* Parser::declareLocal(std::string_view name, const Type* type, Span where) {
  Variable* variable =
      build_.newVariable(name, type, where, type->isAggregate() ? Storage::Local : Storage::Register);
  declare(name, {.variable = variable}, where);
  return variable;
}

void Parser::declareVariable(const Specifiers& specified, const Declarator& declared, Steps& steps) {
  std::optional<Scoped<decltype(Frame::host_calls)>> as_a_constant;
  if (specified.has("constexpr"))
    as_a_constant.emplace(build_.frame->host_calls, decltype(Frame::host_calls)());
  Storage storage = storageOf(specified, declared);
  if (declared.length) {
    if (storage == Storage::Local && build_.frame->function->side == Side::Host)
      return declareLongArray(declared, steps);
    mistake(declared.length->where, "an array's length must be a constant here{}",
            storage == Storage::Shared ? "; for one chosen at launch, use extern __shared__" : "");
  }
  const Type* type = declared.type;
  std::optional<Initializer> given;
  if (type->is_dependent) {
    given = initializer();
    if (given->arguments.size() != 1) mistake(declared.where, "auto needs one initial value");
    type = lower_.deduceAuto(type, given->arguments[0]);
    if (storage == Storage::Register && type->isAggregate()) storage = Storage::Local;
  }
  if (type->is(Kind::Void)) mistake(declared.where, "a variable cannot be void");
  Scope* owner = declared.qualifier != nullptr ? declared.qualifier : home();
  const auto earlier = owner->names.find(declared.name);
  Variable* variable = earlier != owner->names.end() ? earlier->second.variable : nullptr;
  if (variable != nullptr && undefined_.erase(variable) > 0) {
    variable->type = type;
  } else {
    variable = build_.newVariable(declared.name, type, declared.where, storage);
    if (!variable->inFrame()) variable->text = owner->prefix + std::string(declared.name);
    declare(declared.name, {.variable = variable}, declared.where);
  }
  if (storage == Storage::ExternShared) return;
  if (!given && (at(";") || at(",")) && (specified.has("extern") || scope_->owner != nullptr)) {
    undefined_.insert(variable);
    return;
  }
  if (storage == Storage::Shared) {
    if (type->size() == 0) mistake(declared.where, "a __shared__ array needs a length, or extern");
    return;
  }
  Steps own;
  try {
    initializeVariable(variable, given ? *given : initializer(), specified.has("constexpr"), own);
  } catch (const CodeError&) {
    Node* unknown = build_.make({.op = Op::Unknown});
    steps.push_back(variable->storage == Storage::Register
                        ? build_.write(Op::Declare, variable, unknown)
                        : build_.store(build_.addressOf(variable), unknown, types_.of(Scalar::U8), {}));
    throw;
  }
  if (body_ != nullptr && storage == Storage::Host) {
    const Type* flag = types_.of(Scalar::Bool);
    Node* done = build_.addressOf(build_.newVariable("", flag, {}, Storage::Host));
    own.push_back(build_.store(done, build_.constant(1), flag, {}));
    own = {build_.make(
        {.op = Op::If, .a = build_.load(done, flag, {}), .b = build_.block({}), .c = build_.block(own)})};
  }
  steps.insert(steps.end(), own.begin(), own.end());
}

void Parser::initializeVariable(Variable* variable, Initializer given, bool must_be_constant, Steps& steps) {
  const Type*& type = variable->type;
  const Definition definition{variable->id, variable->name, type, given.where};
  const bool is_given = given.style != Initializer::Style::None;
  if (type->isAggregate() || (type->is(Kind::Reference) && !variable->inFrame())) {
    Node* address = build_.addressOf(variable);
    steps.push_back(
        build_.sequence({lower_.initialize(address, type, std::move(given), variable->where), address}));
    if (is_given) provenance_.define(definition, steps.back());
    if (variable->inFrame() && type->has(&StructLayout::destroys)) {
      steps.push_back(build_.make({.op = Op::Finally, .b = lower_.destroy(address, type, variable->where)}));
    }
    return;
  }
  if (!is_given && (type->is_const || type->is(Kind::Reference)))
    mistake(variable->where, "{} needs an initial value", variable->name);
  if (!is_given && type->isArithmetic()) build_.frame->declared_bare.push_back(variable);
  const bool converts =
      given.arguments.size() == 1 && (given.style == Initializer::Style::Copy || type->is(Kind::Reference));
  if (type->is(Kind::Reference) && !converts) mistake(variable->where, "a reference refers to one thing");
  Node* value = converts ? lower_.convert(given.arguments[0], type) : lower_.construct(type, given).node;
  if (type->is_const && !type->is(Kind::Pointer)) variable->constant = evaluateConstant(*value);
  if (must_be_constant && type->isArithmetic() && !variable->constant)
    unsupported(given.where, "working out this constexpr value");
  steps.push_back(variable->storage == Storage::Register
                      ? build_.write(Op::Declare, variable, value, is_given ? variable->where : Span{})
                      : build_.store(build_.addressOf(variable), value, type, variable->where));
  if (is_given) provenance_.define(definition, steps.back());
}

// float a[n]; which GCC allows in host code.
void Parser::declareLongArray(const Declarator& declared, Steps& steps) {
  const Type* element = declared.type->element;
  if (element->has(&StructLayout::constructs))
    unsupported(declared.where, "an array of such structs whose length is not a constant");
  if (accept("=") && clause().items.size() > 1)
    unsupported(declared.where, "a list of values for an array whose length is not a constant");
  Variable* bytes = build_.newVariable("", types_.of(Scalar::U64), {});
  Node* count = lower_.convert(*declared.length, bytes->type);
  steps.push_back(build_.write(
      Op::Declare, bytes,
      build_.binary(Arithmetic::Multiply, Scalar::U64, count, build_.constant(element->size()))));
  Variable* array = build_.newVariable(declared.name, declared.type, declared.where);
  declare(declared.name, {.variable = array, .byte_count = bytes}, declared.where);
  steps.push_back(build_.write(
      Op::Declare, array, lower_.callLibrary("malloc", {lower_.variable(bytes, {})}, declared.where).node));
  steps.push_back(
      build_.make({.op = Op::Finally,
                   .b = lower_.callLibrary("free", {lower_.variable(array, {})}, declared.where).node}));
}

}  // namespace gridscope::lang
