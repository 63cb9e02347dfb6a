// Declarations, and the variables that they make.
#include <algorithm>

#include "app/lang/class_facts.hpp"
#include "app/lang/constants.hpp"
#include "app/lang/literals.hpp"
#include "app/lang/parser.hpp"
#include "app/lang/unset_streams.hpp"

namespace gridscope::lang {

namespace {

template <class Holds>
bool anyNode(const Node* node, Holds holds) {
  bool found = holds(*node);
  forEachChild(*node, [&](const Node* child) { found = found || anyNode(child, holds); });
  return found;
}

// Whether this is part of what nvcc calls dynamic initialization. It allows a constructor that is empty.
bool isDynamic(const Node& node) {
  if (node.op == Op::Load && node.a->op == Op::Address) {
    const Type* type = node.a->variable->type;
    return !type->is_const && !type->is(Kind::Reference);
  }
  if (node.op != Op::Call || node.function == nullptr || node.function->is_constexpr) return false;
  const Function& callee = *node.function;
  if (callee.is_library) return callee.side == Side::Host || callee.name.starts_with("make_");
  return !callee.type->element->is(Kind::Void) ||
         (callee.body != nullptr &&
          anyNode(callee.body, [](const Node& step) { return step.op == Op::Store; }));
}

}  // namespace

// Since private is not enforced, a friend means nothing unless it declares a function of its own.
bool Parser::skipFriend() {
  const size_t start = at_;
  const bool is_template = at("template");
  if (is_template) at_ = pastAngles(at_ + 1);
  if (accept("friend")) {
    skipUntil({"(", ";"});
    const bool declares =
        at("(") && !is_template && !tokens_[at_ - 2].is("::") &&
        (!previous().is(">") || tokens_[at_ - 2].is("operator") || tokens_[at_ - 3].is("operator"));
    skipUntil({"{", ";"});
    if (!declares && accept(";")) return true;
  }
  at_ = start;
  return false;
}

// declaration = ";" | using | namespace | template | static-assert | "extern" string "{" declaration* "}"
//             | specifiers (declarator initializer? ("," declarator initializer?)*)? ";"
//             | specifiers declarator function-body
void Parser::declaration(Steps& steps) {
  const auto level = deeper(nesting_, peek().where);
  if (accept(";") || (scope_->owner != nullptr && skipFriend())) return;
  if (accept("using")) return usingDeclaration();
  if (accept("namespace")) return namespaceDefinition();
  if (at("extern") && peek(1).is("template")) return skipStatement();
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
    Declarator declared = declarator(specified.type, !specified.has("typedef") && !specified.has("special") &&
                                                         !specified.has("__global__"));
    if (specified.has("conversion")) declared.name = program_.texts.keep("operator " + specified.type->name);
    if (declared.name.empty()) refuse("a name");
    if (specified.has("typedef")) {
      declare(declared.name, {Symbol::Kind::Type, declared.type}, declared.where);
    } else if (declared.type->is(Kind::Function)) {
      if (functionDeclaration(specified, declared)) return;
    } else if (scope_->owner != nullptr && !specified.has("static")) {
      declareField(specified, declared);
    } else {
      if (specified.has("constexpr")) declared.type = types_.constOf(declared.type);
      declareVariable(specified, declared, steps);
    }
  } while (accept(","));
  expect(";");
}

// True if that ends the whole declaration, as a body does.
bool Parser::functionDeclaration(const Specifiers& specified, const Declarator& declared) {
  if (specified.has("friend") && declared.qualifier != nullptr) return false;
  Callable* callable = declareFunction(newCallable(specified, declared, false), specified, declared);
  if (callable == nullptr) return skipStatement(), true;
  if (scope_->owner != nullptr) declareMember(*callable, specified, declared);
  if (at("=") && (peek(1).is("delete") || peek(1).is("0"))) {
    (peek(1).is("0") ? callable->is_pure : callable->is_deleted) = true;
    return skipStatement(), true;
  }
  // A member of a template's instance is compiled only if it is used, and may have been specialized.
  const bool is_instance = scope_->binds_arguments;
  if (is_instance && callable->body_at != 0) return true;
  if (!skipBody(*callable)) return false;
  if (scope_->owner != nullptr)
    methods_->push_back(callable);
  else if (is_instance ? callable->is_used : !callable->function->is_library)
    compileBody(*callable);
  return true;
}

// initializer = ("=" clause | "(" clauses ")" | "{" clauses "}")?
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

Initializer Parser::initializerAt(size_t token, const Expr& object) {
  const Scoped rewind(at_, token);
  const Scoped outer(scope_, object.type->members);
  const Scoped own(initialized_object_, object);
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
  const bool is_instance = scope_->binds_arguments;
  const Scoped qualified(scope_, scopeAfter(declared));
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
  refuseAbstract(type, declared.where);
  Scope* owner = home();
  const auto earlier = owner->names.find(declared.name);
  Variable* variable = earlier != owner->names.end() ? earlier->second.variable : nullptr;
  if (variable != nullptr && undefined_.erase(variable) > 0) {
    variable->type = type;
    variable->where = declared.where;
    variable->is_external = true;
  } else if (variable != nullptr && declared.qualifier != nullptr && (at(";") || is_instance)) {
    return skipUntil({";"});  // it got its value in its struct, or from a specialization
  } else {
    variable = build_.newVariable(declared.name, type, declared.where, storage);
    if (!variable->inFrame()) variable->text = owner->prefix + std::string(declared.name);
    variable->is_external = body_ == nullptr && !specified.has("static");
    declare(declared.name, {.variable = variable}, declared.where);
  }
  variable->is_merged = storage == Storage::Host && declared.where.line != 0 && isMerged(specified, *owner);
  if (storage == Storage::ExternShared) return;
  if (!given && (at(";") || at(",")) &&
      (specified.has("extern") ||
       (scope_->owner != nullptr && declared.qualifier == nullptr && !specified.has("inline")))) {
    undefined_.insert(variable);
    return;
  }
  if (storage == Storage::Shared) {
    if (type->size() == 0) mistake(declared.where, "a __shared__ array needs a length, or extern");
    return;
  }
  const bool is_on_device = storage >= Storage::Device && storage <= Storage::Constant;
  // Its constructor may be marked __device__.
  Side& side = build_.frame->function->side;
  const Scoped either(side, is_on_device ? Side::Both : side);
  Steps own;
  try {
    initializeVariable(variable, given ? *given : initializer(), specified.has("constexpr"), own);
    bindNames(declared, own);
  } catch (const CodeError&) {
    Node* unknown = build_.make({.op = Op::Unknown});
    steps.push_back(variable->storage == Storage::Register
                        ? build_.write(Op::Declare, variable, unknown)
                        : build_.store(build_.addressOf(variable), unknown, types_.of(Scalar::U8), {}));
    throw;
  }

  if (is_on_device && std::ranges::any_of(own, [](const Node* step) { return anyNode(step, isDynamic); }))
    mistake(declared.where,
            "{} is in device memory, so its initial value must be a constant; set it with cudaMemcpyToSymbol",
            declared.name);
  if (storage == Storage::Host && (body_ != nullptr || (variable->is_merged && !variable->constant)))
    runOnce(*variable, own);
  steps.insert(steps.end(), own.begin(), own.end());
}

// Whether the files that include this variable's header all share it.
bool Parser::isMerged(const Specifiers& specified, const Scope& owner) const {
  if (body_ != nullptr) return !body_->callable->is_internal;
  if (is_in_unnamed_namespace_) return false;
  return owner.owner != nullptr || (specified.has("inline") && !specified.has("static"));
}

// Puts the steps that initialize a variable under a flag.
void Parser::runOnce(const Variable& variable, Steps& steps) {
  const Type* type = types_.of(Scalar::Bool);
  Variable* flag = build_.newVariable("", type, variable.is_merged ? variable.where : Span{}, Storage::Host);
  flag->is_merged = variable.is_merged;
  flag->text = variable.is_merged ? variable.text + " is initialized" : "";
  Node* done = build_.addressOf(flag);
  steps.push_back(build_.store(done, build_.constant(1), type, {}));
  steps = {build_.make(
      {.op = Op::If, .a = build_.load(done, type, {}), .b = build_.block({}), .c = build_.block(steps)})};
}

void Parser::initializeVariable(Variable* variable, Initializer given, bool must_be_constant, Steps& steps) {
  const Type*& type = variable->type;
  const Definition definition{variable->id, variable->name, type, given.where};
  const bool is_given = given.style != Initializer::Style::None;
  if (!is_given && spoilStreams(build_, variable, steps)) return;
  if (type->isAggregate() || (type->is(Kind::Reference) && !variable->inFrame())) {
    Node* address = build_.addressOf(variable);
    steps.push_back(
        build_.sequence({lower_.initialize(address, type, std::move(given), variable->where), address}));
    if (is_given) provenance_.define(definition, steps.back());
    if (type->is(Kind::Reference)) build_.frame->temporaries.clear();  // what it refers to stays
    lower_.endTemporaries(steps);
    if (type->has(&StructLayout::destroys)) {
      Node* ending = destruction(variable, steps);
      steps.push_back(ending);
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
  if (type->is_const && !type->is_volatile && !type->is(Kind::Pointer))
    variable->constant = evaluateConstant(*value);
  if (must_be_constant && type->isArithmetic() && !variable->constant)
    unsupported(given.where, "working out this constexpr value");
  steps.push_back(variable->storage == Storage::Register
                      ? build_.write(Op::Declare, variable, value, is_given ? variable->where : Span{})
                      : build_.store(build_.addressOf(variable), value, type, variable->where));
  if (is_given) provenance_.define(definition, steps.back());
  // What a reference refers to lives as long as it does.
  std::vector<Temporary>& temporaries = build_.frame->temporaries;
  if (!type->is(Kind::Reference) || temporaries.empty()) return lower_.endTemporaries(steps);
  if (const Temporary kept = temporaries.back();
      given.arguments[0].form == Expr::Form::Value && given.arguments[0].type->plain == kept.type->plain) {
    temporaries.pop_back();
    lower_.endTemporaries(steps);
    temporaries = {kept};
  }
  steps.push_back(build_.make({.op = Op::Finally, .b = lower_.endTemporaries()}));
}

// What sees to it that a new object is destroyed: at the end of its scope, or of the program.
Node* Parser::destruction(Variable* variable, Steps& steps) {
  const Type* type = variable->type;
  Node* address = build_.addressOf(variable);
  if (!variable->inFrame()) {
    if (variable->storage != Storage::Host || variable->where.line == 0) return build_.constant(0);
    const Type* element = type->innermost()->plain;
    return lower_
        .callLibrary("__destroy_at_exit",
                     {Lowering::value(types_.pointerTo(element), address, {}),
                      lower_.constant(Scalar::U64, type->size() / element->size())},
                     variable->where)
        .node;
  }
  Node* ending = lower_.destroy(address, type, variable->where);
  if (const Type* result = body_->callable->type->element; result == type->plain || result->is_dependent) {
    variable->was_returned = build_.newVariable("", types_.of(Scalar::Bool), {});
    steps.push_back(build_.write(Op::Declare, variable->was_returned, build_.constant(0)));
    ending = build_.choose(build_.read(variable->was_returned), build_.constant(0), ending);
  }
  return build_.make({.op = Op::Finally, .b = ending});
}

// Each name of a structured binding refers to a part of its hidden variable.
void Parser::bindNames(const Declarator& declared, Steps& steps) {
  for (size_t i = 0; i < declared.bindings.size(); ++i) {
    const Token& name = declared.bindings[i];
    const Expr whole = lower_.variable(scope_->find(declared.name)->variable, name.where);
    const Type* type = whole.type;
    if (body_ == nullptr) unsupported(name.where, "a structured binding outside a function");
    if (!type->isAggregate() ||
        (type->is(Kind::Array) ? type->count : type->record->fields.size()) != declared.bindings.size())
      unsupported(name.where, fmt::format("binding {} names to {}", declared.bindings.size(), type->name));
    const Expr part = type->is(Kind::Array)
                          ? lower_.subscript(whole, lower_.constant(Scalar::U64, i), name.where, *scope_)
                          : lower_.field(whole, type->record->fields[i], name.where, true);
    initializeVariable(declareLocal(name.text, types_.referenceTo(part.type), name.where),
                       {Initializer::Style::Copy, {part}, {}}, false, steps);
  }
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
