// Functions: declaring them, and compiling their bodies, which may be much later.
#include <algorithm>

#include "app/lang/parser.hpp"

namespace gridscope::lang {

using Role = Callable::Role;

Callable* Parser::newCallable(const Specifiers& specified, const Declarator& declared, bool is_template) {
  Callable& callable = callables_.emplace_back();
  callable.is_explicit = specified.has("explicit");
  callable.parameters = declared.parameters;
  callable.scope = declared.qualifier != nullptr ? declared.qualifier : scope_;
  callable.type = declared.type;
  if (!declared.type->is(Kind::Function)) unsupported(declared.where, "a template of a variable");
  const Scope* around = declared.qualifier != nullptr ? declared.qualifier : home();
  const auto is_static = [&](const Callable* earlier) {
    return earlier->role == Role::Free && earlier->type == declared.type;
  };
  if (around->owner != nullptr && !specified.has("static") && !specified.has("friend") &&
      !declared.name.starts_with("operator new") && !declared.name.starts_with("operator delete") &&
      (declared.qualifier == nullptr ||
       std::ranges::none_of(around->findInside(declared.name).value_or(Symbol{}).overloads, is_static))) {
    callable.role = !specified.has("special") ? Role::Method
                    : declared.name == "~"    ? Role::Destructor
                                              : Role::Constructor;
    const Type* object =
        types_.referenceTo(declared.is_const_method ? types_.constOf(around->owner) : around->owner);
    std::vector<const Type*> parameters = declared.type->parameters;
    parameters.insert(parameters.begin(), object);
    callable.parameters.insert(callable.parameters.begin(), {"", object});
    callable.type =
        types_.function(declared.type->element, std::move(parameters), declared.type->is_variadic);
  }
  const bool is_kernel = specified.has("__global__");
  if (is_kernel && !callable.type->element->is(Kind::Void))
    mistake(declared.where, "a kernel must return void");
  if (is_template) return &callable;

  Function& function = *(callable.function = build_.newFunction(declared.name, declared.where));
  function.full_name = around->prefix + std::string(declared.name);
  function.type = callable.type;
  function.is_kernel = is_kernel;
  function.is_constexpr = specified.has("constexpr");
  function.is_library = declared.where.line == 0;
  function.is_external = !function.is_library && (!specified.has("static") || around->owner != nullptr) &&
                         !specified.has("inline") && declared.name != "operator()" &&
                         !is_in_unnamed_namespace_;
  if (function.is_library) function.native = nativeNamed(declared.name);
  function.most_threads = std::exchange(launch_bounds_, 0);
  const bool on_device = is_kernel || specified.has("__device__");
  const bool unmarked = !on_device && !specified.has("__host__");
  const bool on_both = unmarked ? function.is_library || function.is_constexpr || peek(1).is("default")
                                : on_device && specified.has("__host__");
  function.is_only_constexpr =
      unmarked && function.is_constexpr && !function.is_library && callable.role == Role::Free;
  function.side = on_both ? Side::Both : on_device ? Side::Device : Side::Host;
  return &callable;
}

// Null for what only says that the built-in copy or destructor will do.
Callable* Parser::declareFunction(Callable* fresh, const Specifiers& specified, const Declarator& declared) {
  const bool is_default_constructor = fresh->role == Role::Constructor && fresh->parameters.size() == 1;
  if (at("=") && peek(1).is("default") && !is_default_constructor) {
    home()->defaults_move |=
        fresh->type->parameters.size() == 2 && fresh->type->parameters[1]->isRvalueReference();
    home()->has_virtual_destructor |= specified.has("virtual");
    return nullptr;
  }
  Scope* around = declared.qualifier != nullptr ? declared.qualifier : home();
  while (specified.has("friend") && (around->owner != nullptr || around->binds_arguments))
    around = around->parent;
  if (body_ != nullptr) {
    if (at("{"))
      mistake(declared.where, "a function cannot be defined inside another; is a }} missing above?");
    around = file_scope_;
  }
  if (fresh->role == Role::Destructor && around->destructor == nullptr) return around->destructor = fresh;
  std::vector<Callable*> destructors{around->destructor};
  std::vector<Callable*>* overloads = fresh->role == Role::Destructor ? &destructors : &around->constructors;
  if (fresh->role == Role::Free || fresh->role == Role::Method) {
    Symbol& symbol = around->names.try_emplace(declared.name, Symbol{Symbol::Kind::Functions}).first->second;
    if (symbol.kind == Symbol::Kind::Casualty) symbol.kind = Symbol::Kind::Functions;
    if (symbol.kind != Symbol::Kind::Functions)
      mistake(declared.where, "{} is already declared here", declared.name);
    overloads = &symbol.overloads;
  }
  const auto same = std::ranges::find_if(*overloads, [&](const Callable* earlier) {
    const auto count = [](const Callable* callable) {
      return callable->pattern == nullptr ? 0 : callable->pattern->parameters.size();
    };
    return earlier->type->parameters == fresh->type->parameters && count(earlier) == count(fresh) &&
           (earlier->function == nullptr || earlier->function->is_library == fresh->function->is_library);
  });
  if (same == overloads->end()) {
    if (overloads->size() >= 256)
      overLimit(declared.where, "{} is over the limit of 256 overloads", declared.name);
    if (declared.name == "main" && around == file_scope_) {
      if (program_.main != nullptr && program_.main->body != nullptr)
        mistake(declared.where, "there is another main");
      program_.main = fresh->function;
    }
    return overloads->emplace_back(fresh);
  }
  Callable* earlier = *same;
  if (earlier->type->element != fresh->type->element && !fresh->type->element->is_dependent) {
    mistake(declared.where, "{} was declared with another result type", declared.name);
  }
  if (!at("{") && !at(":")) fresh->parameters.swap(earlier->parameters);
  for (size_t i = 0; i < fresh->parameters.size(); ++i) {
    fresh->parameters[i].default_at =
        std::max(fresh->parameters[i].default_at, earlier->parameters[i].default_at);
  }
  earlier->parameters = fresh->parameters;
  if (fresh->function != nullptr) {
    if (at("{")) earlier->function->where = declared.where;
    if (fresh->function->side != Side::Host) earlier->function->side = fresh->function->side;
    earlier->function->most_threads =
        std::max(earlier->function->most_threads, fresh->function->most_threads);
    earlier->function->is_kernel |= std::exchange(fresh->function->is_kernel, false);
  }
  return earlier;
}

// Notes where the body is, if there is one.
bool Parser::skipBody(Callable& callable) {
  const bool defaulted = at("=") && peek(1).is("default");
  if (!defaulted && !at("{") && (!at(":") || callable.role != Role::Constructor)) return false;
  if (callable.body_at != 0) mistake(previous().where, "this function is already defined");
  callable.body_at = at_;
  if (defaulted) {
    skipStatement();
    return true;
  }
  // In `: x{0} {`, only the last braces are the body.
  while (!atEnd() && (!at("{") || (at_ != callable.body_at && previous().kind == TokenKind::Name)))
    skipBrackets();
  for (i64 open = 0; !atEnd();) {
    open += at("{") ? 1 : at("}") ? -1 : 0;
    accept(peek().text);
    if (open == 0) break;
  }
  return true;
}

void Parser::declareParameters(Steps& steps) {
  const Callable& callable = *body_->callable;
  Function& function = *callable.function;
  // First what cannot fail, since callers rely on it even if the body has problems.
  for (const ParameterSyntax& parameter : callable.parameters)
    function.parameters.push_back(build_.newVariable(parameter.name, parameter.type, parameter.where));
  function.result = build_.newVariable("", types_.of(Scalar::U64), {});
  body_->result_address = build_.newVariable("", types_.of(Scalar::U64), {});
  if (callable.role != Role::Free) body_->self = function.parameters[0];

  for (size_t i = 0; i < callable.parameters.size(); ++i) {
    const ParameterSyntax& parameter = callable.parameters[i];
    Variable* variable = function.parameters[i];
    const Type* type = parameter.type;
    if (!type->is(Kind::Reference) && type->size() == 0)
      mistake(parameter.where, "{} has no size here", type->name);
    if (!function.is_kernel || !type->is(Kind::Struct)) {
      declare(parameter.name, {.variable = variable}, parameter.where);
      continue;
    }
    // All threads are handed the same struct, and each may change its own.
    Node* own = build_.addressOf(declareLocal(parameter.name, type, parameter.where));
    steps.push_back(build_.copy(own, {}, build_.read(variable), {}, type));
  }
}

void Parser::compileBody(Callable& callable) {
  if (callable.body_at == 0 || std::exchange(callable.is_compiled, true)) return;
  Function& function = *callable.function;
  Frame frame{&function};
  Body body{&callable};
  const auto level = deeper(nesting_, function.where);
  const Scoped rewind(at_, callable.body_at);
  const Scoped inner(scope_, newScope(callable.scope));
  const Scoped building(build_.frame, &frame);
  const Scoped reading(body_, &body);
  const Scoped greater(greater_closes_, false);
  const Scoped evaluated(unevaluated_, false);
  const Scoped concrete(in_signature_, false);
  const Scoped statement_so_far(provenance_.seen, {});
  const Scoped untyped(autos_, {});
  scope_->prefix = function.full_name + "::";
  Steps steps;
  try {
    declareParameters(steps);
    if (callable.role == Role::Constructor) memberInitializers(steps);
    if (!at("=")) {
      expect("{");
      statementsUntilBrace(steps);
      checkGotos();
    }
    for (const auto& [where, name] : frame.host_calls)
      mistake(where, "{} is a host function, so nvcc does not let device code call it{}", name,
              name == "std::min" || name == "std::max" ? "; drop the std::"
              : name.starts_with("std::")              ? ""
                                                       : "; mark it __host__ __device__");
  } catch (const CodeError& error) {
    if (error.diagnostic.obstacle == Obstacle::Limit) throw CodeError(placed(error, at_));
    function.problems.push_back(!function.is_library || error.diagnostic.where.line != 0
                                    ? placed(error, callable.body_at)
                                    : Diagnostic{Obstacle::Unsupported,
                                                 {},
                                                 fmt::format("this use of {} ({}) is not supported yet",
                                                             function.full_name, error.what())});
    steps = {trap(function.problems.back())};
  }
  if (callable.type->element->is_dependent && function.problems.empty()) {
    function.type = callable.type = types_.function(types_.named("void"), callable.type->parameters, false);
  }
  if (callable.type->element->is(Kind::Struct))
    function.parameters.insert(function.parameters.begin(), body.result_address);
  function.may_lack_result = !function.is_library && !callable.type->element->is(Kind::Void) &&
                             &function != program_.main && function.problems.empty() &&
                             (steps.empty() || steps.back()->op != Op::Jump);
  build_.finishFunction(std::move(steps));
}

void Parser::returnStatement(Steps& steps) {
  const Span keyword = next().where;
  Callable& callable = *body_->callable;
  Function& function = *callable.function;
  const Type* type = callable.type->element;
  if (!at(";")) {
    Expr result = at("{") ? clause() : expression();
    if (type->is_dependent) {
      type = lower_.deduceAuto(type, result)->plain;
      function.type = callable.type = types_.function(type, callable.type->parameters, false);
    }
    if (type->is(Kind::Void)) {
      if (!result.type->is(Kind::Void))
        mistake(result.where, "{} returns void, so it cannot return a value", function.name);
      steps.push_back(lower_.effects(result));
    } else if (type->is(Kind::Struct)) {
      // A local becomes the result with no copy, as compilers arrange, and a parameter is moved.
      const Variable* own =
          result.whole != nullptr && result.whole->owner == &function && result.whole->type->plain == type
              ? result.whole
              : nullptr;
      result.is_expiring = result.is_expiring || own != nullptr;
      const bool is_elided = own != nullptr && own->storage == Storage::Local;
      steps.push_back(
          is_elided ? build_.copy(build_.read(body_->result_address), {}, result.node, result.where, type)
                    : lower_.initialize(build_.read(body_->result_address), type,
                                        {Initializer::Style::Copy, {result}, result.where}, {}));
      if (is_elided && own->was_returned != nullptr)
        steps.push_back(build_.write(Op::Set, own->was_returned, build_.constant(1)));
    } else {
      steps.push_back(build_.write(Op::Set, function.result, lower_.convert(result, type)));
      provenance_.define({Provenance::subjectOf(function), function.name, type, result.where}, steps.back());
    }
  } else if (!type->is(Kind::Void) && !type->is_dependent) {
    mistake(keyword, "{} must return {}", function.name, type->name);
  }
  expect(";");
  lower_.endTemporaries(steps);
  steps.push_back(build_.jump(kReturnLabel));
}

}  // namespace gridscope::lang
