// Template declarations and function templates, whose tokens are read again for each instance.
#include <algorithm>

#include "app/lang/parser.hpp"

namespace gridscope::lang {

// template-parameters = template-parameter ("," template-parameter)* ">"
// template-parameter = ("typename" | "class" | specifiers) identifier? ("=" (type-id | conditional))?
// Declares each in the current scope as a placeholder.
std::vector<Template::Parameter> Parser::templateParameters() {
  std::vector<Template::Parameter> parameters;
  do {
    if (parameters.size() == kMostTemplateParameters)
      overLimit(peek().where, "a template is over the limit of 32 parameters");
    if (at("template")) unsupported(peek().where, "a template as a template's parameter");
    Template::Parameter parameter;
    if (at("auto")) unsupported(peek().where, "auto as a template's parameter");
    const bool names_member =
        peek(1).is("::") || (atName(1) && (peek(2).is("::") || peek(2).is("<")));  // typename T::size N
    if (names_member || (!accept("typename") && !accept("class"))) {
      const size_t start = at_;
      parameter.value_type = specifiers().type->plain;
      if (parameter.value_type->is_dependent) parameter.type_at = start;
      if (parameter.type_at != 0) accept("*");
    }
    if (at("...")) unsupported(peek().where, "a parameter pack");
    const Type* type = parameter.value_type;
    if (type != nullptr && parameter.type_at == 0 &&
        (at("*") || at("(") || !(type->isInteger() || type->is(Kind::Enum)))) {
      unsupported(peek().where, "a template parameter that is neither a type nor a whole number");
    }
    if (atName()) parameter.name = next().text;
    if (accept("=")) {
      parameter.default_at = at_;
      for (int open = 0; !atEnd() && (open > 0 || (!at(",") && !at(">"))); skipBrackets())
        open += at("<") ? 1 : at(">") ? -1 : 0;
    }
    scope_->names[parameter.name] = type == nullptr
                                        ? Symbol{Symbol::Kind::Type, types_.placeholder(parameters.size())}
                                        : Symbol{.kind = Symbol::Kind::Constant,
                                                 .type = types_.of(Scalar::I32),
                                                 .bits = kPlaceholderValue,
                                                 .placeholder = types_.placeholder(parameters.size())};
    parameters.push_back(parameter);
  } while (accept(","));
  expect(">");
  return parameters;
}

// template = "template" ("<" template-parameters? ">")? declaration
void Parser::templateDeclaration() {
  const Span keyword = next().where;
  if (accept("struct") || accept("class")) return explicitStructInstance();
  if (!accept("<")) return specialization(false);
  if (accept(">")) return specialization(true);
  Template fresh{.scope = scope_};
  Template* owner = nullptr;
  {
    const Scoped placeholders(scope_, newScope(scope_));
    const Scoped signature(in_signature_, true);
    scope_->binds_arguments = true;
    fresh.parameters = templateParameters();
    fresh.declaration_at = at_;
    if (at("using")) unsupported(keyword, "an alias template");
    if (at("union")) unsupported(keyword, "a template of a union");
    if (accept("struct") || accept("class")) return structTemplate(std::move(fresh));
    if (!fresh.scope->binds_arguments && fresh.scope->owner == nullptr) owner = ownerOfOutsideMember();
    if (owner == nullptr) return functionTemplate(std::move(fresh));
  }
  if (owner->parameters.size() != fresh.parameters.size())
    unsupported(keyword, "defining this member outside its template");
  const Template::OutsideMember member{fresh.parameters, scope_, at_};
  owner->outside_members.push_back(member);
  for (const TemplateArguments& arguments : std::vector(owner->instances))
    defineOutsideMember(member, arguments);
  skipWellFormed();
}

void Parser::functionTemplate(Template fresh) {
  const Specifiers specified = specifiers();
  if (specified.has("conversion")) unsupported(previous().where, "a template of a conversion operator");
  const Declarator declared = declarator(specified.type, false);
  if (declared.name.empty()) refuse("a name");
  fresh.name = declared.name;
  fresh.where = declared.where;
  Callable* callable = newCallable(specified, declared, true);
  callable->pattern = &templates_.emplace_back(std::move(fresh));
  callable->pattern->declared = callable;

  Callable* known = declareFunction(callable, specified, declared);
  if (known == nullptr) return skipStatement();
  Template& pattern = *known->pattern;
  pattern.is_kernel = specified.has("__global__");
  known->is_deleted = at("=") && peek(1).is("delete");
  if (known->is_deleted) return skipStatement();
  if (!skipBody(*known)) return expect(";");
  if (known == callable) return;
  // The definition of a template that was declared, and perhaps used, before.
  pattern.declaration_at = callable->pattern->declaration_at;
  pattern.scope = callable->pattern->scope;
  for (size_t i = 0; i < pattern.parameters.size(); ++i) {
    pattern.parameters[i].name = callable->pattern->parameters[i].name;
    pattern.parameters[i].type_at = callable->pattern->parameters[i].type_at;
  }
  for (auto [arguments, instance] : std::vector<std::pair<TemplateArguments, Callable*>>(
           pattern.functions.begin(), pattern.functions.end())) {
    const Callable* defined = instance->body_at == 0 ? instanceSignature(pattern, arguments) : nullptr;
    if (defined == nullptr) continue;
    defined->function->is_kernel = false;
    instance->parameters = defined->parameters;
    instance->scope = defined->scope;
    instance->body_at = defined->body_at;
    if (instance->is_used) compileBody(*instance);
  }
}

// With a body, it gives one instance another. Without, it makes that instance, for other files to use.
void Parser::specialization(bool has_body) {
  if (at("template")) unsupported(peek().where, "this kind of specialization");
  if (accept("struct") || accept("class")) {
    Template* pattern = structTemplateNamed();
    if (pattern == nullptr) unsupported(previous().where, "specializing this struct");
    TemplateArguments arguments = templateArguments();
    if (at("::")) unsupported(peek().where, "specializing a struct inside a template");
    if (!at(";")) instantiateStruct(*pattern, std::move(arguments), true);
    return expect(";");
  }
  const Specifiers specified = specifiers();
  const Declarator declared = [&] {
    const Scoped specializing(in_specialization_, true);
    return declarator(specified.type, false);
  }();
  if (scope_->owner != nullptr) unsupported(declared.where, "a specialization inside a struct");
  if (declared.type->is(Kind::Function) && specializeFunction(declared, has_body)) return;
  if (declared.qualifier != nullptr && declared.qualifier->origin != nullptr)
    return specializeMember(specified, declared, has_body);
  if (!declared.type->is(Kind::Function)) unsupported(declared.where, "a template of a variable");
  if (const Diagnostic* lost = scope_->find(declared.name).value_or(Symbol{}).problem) throw CodeError(*lost);
  mistake(declared.where, "there is no template {} that this fits", declared.name);
}

// False if no function template fits.
bool Parser::specializeFunction(const Declarator& declared, bool has_body) {
  const Scope* around = declared.qualifier != nullptr ? declared.qualifier : home();
  const Symbol known = around->findInside(declared.name).value_or(Symbol{});
  for (Callable* candidate : known.overloads) {
    if (candidate->function != nullptr) continue;
    std::vector<const Type*> types = declared.type->parameters;
    std::vector<ParameterSyntax> parameters = declared.parameters;
    if (candidate->role != Callable::Role::Free) {
      types.insert(types.begin(), candidate->type->parameters[0]);
      parameters.insert(parameters.begin(), candidate->parameters[0]);
    }
    Exprs arguments;
    for (const Type* type : types) {
      arguments.push_back(Lowering::place(type->referent(), nullptr, declared.where));
      arguments.back().is_expiring = type->isRvalueReference();
    }
    Callable* instance = lower_.deduceInstance(*candidate, declared.specialized_for, arguments);
    if (instance == nullptr ||
        instance->type != types_.function(declared.type->element, types, declared.type->is_variadic))
      continue;
    if (!has_body) {
      compileBody(*instance);
      return expect(";"), true;
    }
    if (instance->is_compiled) mistake(declared.where, "{} is specialized after it was used", declared.name);
    for (size_t i = 0; i < parameters.size(); ++i)
      parameters[i].default_at = instance->parameters[i].default_at;
    instance->function->where = declared.where;
    instance->parameters = std::move(parameters);
    instance->scope = scopeAfter(declared);
    instance->body_at = 0;
    skipBody(*instance) ? compileBody(*instance) : expect(";");
    return true;
  }
  return false;
}

// One member of one instance of a struct template, as in template <> int Box<int>::get() { ... }
void Parser::specializeMember(const Specifiers& specified, const Declarator& declared, bool has_body) {
  if (!declared.type->is(Kind::Function)) {
    Variable* variable = declared.qualifier->findInside(declared.name).value_or(Symbol{}).variable;
    if (variable == nullptr) mistake(declared.where, "there is no static member named {}", declared.name);
    if (has_body && !at(";")) {
      undefined_.insert(variable);
      Declarator whole = declared;
      if (specified.has("constexpr")) whole.type = types_.constOf(whole.type);
      declareVariable(specified, whole, startup_);
    }
    return expect(";");
  }
  Callable& member = *declareFunction(newCallable(specified, declared, false), specified, declared);
  if (has_body && member.is_compiled)
    mistake(declared.where, "{} is specialized after it was used", declared.name);
  if (has_body) member.body_at = 0;
  if (!skipBody(member)) expect(";");
  compileBody(member);
}

// template-arguments = "<" ((type-id | conditional) ("," (type-id | conditional))*)? ">"
TemplateArguments Parser::templateArguments() {
  const auto level = deeper(nesting_, peek().where);
  const Scoped greater(greater_closes_, true);
  TemplateArguments arguments;
  expect("<");
  for (bool more = !at(">"); more; more = accept(",")) {
    if (startsTypeId()) {
      arguments.push_back({typeId()});
    } else {
      const size_t start = at_;
      const u64 value = lower_.wholeConstant(conditional(), "a template's argument");
      const Type* placeholder = placeholderSince(start);
      arguments.push_back({placeholder != nullptr ? placeholder : types_.of(Scalar::U64), value});
    }
  }
  expect(">");
  return arguments;
}

TemplateArgument Parser::defaultArgument(const Template::Parameter& parameter, const Type* value_type) {
  const Scoped rewind(at_, parameter.default_at);
  if (value_type == nullptr) return {typeId()};
  const u64 value =
      value_type->is(Kind::Pointer) ? 0 : lower_.wholeConstant(conditional(), "a template's argument");
  const Type* placeholder = placeholderSince(parameter.default_at);
  return {placeholder != nullptr ? placeholder : types_.of(Scalar::U64), value};
}

// Adds the defaults to `arguments`. Null if they do not fit.
Scope* Parser::bindArguments(const Template& pattern, TemplateArguments& arguments) {
  if (arguments.size() > pattern.parameters.size()) return nullptr;
  arguments.resize(pattern.parameters.size());
  Scope* bound = newScope(pattern.scope);
  bound->binds_arguments = true;
  const Scoped inside(scope_, bound);
  const Scoped greater(greater_closes_, true);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Template::Parameter& parameter = pattern.parameters[i];
    TemplateArgument& argument = arguments[i];
    const Type* value_type = parameter.value_type;
    if (parameter.type_at != 0) {
      const Scoped rewind(at_, parameter.type_at);
      value_type = specifiers().type->plain;
      if (at("*")) value_type = types_.pointerTo(value_type);
    }
    if (argument.type == nullptr && parameter.default_at != 0)
      argument = defaultArgument(parameter, value_type);
    if (argument.type == nullptr || argument.value.has_value() != (value_type != nullptr)) return nullptr;
    const bool is_open = argument.type->is_dependent;
    bound->names[parameter.name] = argument.value
                                       ? Symbol{.kind = Symbol::Kind::Constant,
                                                .type = is_open ? types_.of(Scalar::I32) : value_type,
                                                .bits = *argument.value,
                                                .placeholder = is_open ? argument.type : nullptr}
                                       : Symbol{Symbol::Kind::Type, argument.type};
  }
  return bound;
}

// Reads a template's declaration for these arguments. Null if they do not fit it.
Callable* Parser::instanceSignature(Template& pattern, TemplateArguments& arguments) {
  const auto level = deeper(nesting_, peek().where);
  const Scoped concrete(in_signature_, false);
  const Scoped outside_any_function(body_, nullptr);
  const Scoped unspecialized(in_specialization_, false);
  const Scoped rewind(at_, pattern.declaration_at);
  const Scoped greater(greater_closes_, false);
  const Scoped inner(scope_, scope_);
  Callable* instance = nullptr;
  try {
    scope_ = bindArguments(pattern, arguments);
    if (scope_ == nullptr) return nullptr;
    if (const auto found = pattern.functions.find(arguments);
        found != pattern.functions.end() && found->second->body_at != 0)
      return found->second;
    if (pattern.lambda_side) {
      std::vector<const Type*> autos;
      for (const TemplateArgument& argument : arguments) autos.insert(autos.begin(), argument.type);
      instance = lambdaOperator(pattern.lambda_side, std::move(autos), false);
    } else {
      Specifiers specified = specifiers();
      const Declarator declared = declarator(specified.type, false);
      // Outside its struct, a static member is not marked so.
      if (declared.qualifier != nullptr && declared.qualifier->owner != nullptr &&
          pattern.declared->role == Callable::Role::Free)
        specified.words.insert("static");
      instance = newCallable(specified, declared, false);
    }
  } catch (const CodeError& error) {
    // A substitution that fails is no error. It only takes the template out of the choice.
    if (error.diagnostic.obstacle != Obstacle::Mistake) throw;
    return nullptr;
  }
  if (const Callable* declared = pattern.declared) {
    instance->is_explicit = declared->is_explicit;
    instance->is_deleted = declared->is_deleted;
    instance->is_internal = declared->is_internal;
    for (size_t i = 0; i < std::min(instance->parameters.size(), declared->parameters.size()); ++i)
      instance->parameters[i].default_at = declared->parameters[i].default_at;
  }
  instance->pattern = &pattern;
  instance->function->full_name += spelled(arguments);
  if (at("{") || at(":")) instance->body_at = at_;
  return instance;
}

Callable* Parser::instantiate(Template& pattern, TemplateArguments arguments) {
  if (const auto found = pattern.functions.find(arguments); found != pattern.functions.end())
    return found->second;
  Callable* instance = instanceSignature(pattern, arguments);
  if (instance == nullptr) return nullptr;
  Callable* first = pattern.functions.try_emplace(arguments, instance).first->second;
  if (first != instance) instance->function->is_kernel = false;
  return first;
}

}  // namespace gridscope::lang
