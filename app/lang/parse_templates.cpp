// Templates of functions and structs, whose tokens are read again for each instance.
#include <algorithm>

#include "app/lang/parser.hpp"

namespace gridscope::lang {
namespace {

std::string spelled(const TemplateArguments& arguments) {
  std::string text;
  for (const TemplateArgument& argument : arguments) {
    text += (text.empty() ? "" : ", ") +
            (argument.value ? std::to_string(i64(*argument.value)) : argument.type->name);
  }
  return "<" + text + ">";
}

}  // namespace

// Declares each in the current scope as a placeholder.
std::vector<Template::Parameter> Parser::templateParameters() {
  std::vector<Template::Parameter> parameters;
  do {
    if (parameters.size() == kMostTemplateParameters)
      overLimit(peek().where, "a template is over the limit of 32 parameters");
    if (at("template")) unsupported(peek().where, "a template as a template's parameter");
    Template::Parameter parameter;
    if (!accept("typename") && !accept("class")) parameter.value_type = specifiers().type->plain;
    if (at("...")) unsupported(peek().where, "a parameter pack");
    const Type* type = parameter.value_type;
    if (type != nullptr && (at("*") || at("(") || !(type->isInteger() || type->is(Kind::Enum)))) {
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

void Parser::templateDeclaration() {
  const Span keyword = next().where;
  if (at("struct") || at("class")) return skipStatement();  // its methods are made as they are used
  if (!accept("<")) return specialization(false);
  if (accept(">")) return specialization(true);
  Template fresh{.scope = scope_};
  const Scoped placeholders(scope_, newScope(scope_));
  const Scoped signature(in_signature_, true);
  scope_->binds_arguments = true;
  fresh.parameters = templateParameters();
  fresh.declaration_at = at_;
  if (at("using")) unsupported(keyword, "an alias template");
  if (accept("struct") || accept("class")) return structTemplate(std::move(fresh));
  const Specifiers specified = specifiers();
  const Declarator declared = declarator(specified.type, false);
  if (declared.qualifier != nullptr)
    unsupported(declared.where, "defining a template outside its struct or namespace");
  if (declared.name.empty()) refuse("a name");
  fresh.name = declared.name;
  fresh.where = declared.where;
  Callable* callable = newCallable(specified, declared, true);
  callable->pattern = &templates_.emplace_back(std::move(fresh));
  Callable* known = declareFunction(callable, specified, declared);
  if (known == nullptr) return skipStatement();
  Template& pattern = *known->pattern;
  pattern.is_kernel = specified.has("__global__");
  if (!skipBody(*known)) return expect(";");
  if (known == callable) return;
  // The definition of a template that was declared, and perhaps used, before.
  pattern.declaration_at = callable->pattern->declaration_at;
  for (size_t i = 0; i < pattern.parameters.size(); ++i)
    pattern.parameters[i].name = callable->pattern->parameters[i].name;
  for (const auto& [arguments, instance] : std::exchange(pattern.functions, {})) {
    const Callable* defined = instantiate(pattern, arguments);
    defined->function->is_kernel = false;
    instance->parameters = defined->parameters;
    instance->scope = defined->scope;
    instance->body_at = defined->body_at;
    compileBody(*(pattern.functions[arguments] = instance));
  }
}

void Parser::structTemplate(Template fresh) {
  attributes();
  const Token& tag = expectName();
  if (at("<")) unsupported(tag.where, "a struct template that is partly specialized");
  fresh.name = tag.text;
  if (at(";")) fresh.declaration_at = 0;
  const auto known = home()->names.find(tag.text);
  if (known == home()->names.end() || known->second.kind != Symbol::Kind::Template ||
      (known->second.pattern->declaration_at != 0 && !at(";")))
    declare(tag.text, {.kind = Symbol::Kind::Template, .pattern = &templates_.emplace_back(std::move(fresh))},
            tag.where);
  else if (!at(";"))
    *known->second.pattern = std::move(fresh);
  skipUntil({";"});
  expect(";");
}

// With a body, it gives one instance another. Without, it makes that instance, for other files to use.
void Parser::specialization(bool has_body) {
  if (accept("struct") || accept("class")) {
    const Token& tag = expectName();
    Template* pattern = scope_->find(tag.text).value_or(Symbol{}).pattern;
    if (pattern == nullptr) unsupported(tag.where, "specializing this struct");
    instantiateStruct(*pattern, templateArguments(), true);
    return expect(";");
  }
  const Specifiers specified = specifiers();
  const Declarator declared = [&] {
    const Scoped specializing(in_specialization_, true);
    return declarator(specified.type, false);
  }();
  if (!declared.type->is(Kind::Function) || declared.qualifier != nullptr || scope_->owner != nullptr)
    unsupported(declared.where, "this kind of specialization");
  Exprs arguments;
  for (const Type* type : declared.type->parameters)
    arguments.push_back(Lowering::place(type->referent(), nullptr, declared.where));
  const Symbol known = home()->findInside(declared.name).value_or(Symbol{});
  for (Callable* candidate : known.overloads) {
    Callable* instance = candidate->function == nullptr
                             ? lower_.deduceInstance(*candidate, declared.specialized_for, arguments)
                             : nullptr;
    if (instance == nullptr || instance->type != declared.type) continue;
    if (!has_body) {
      compileBody(*instance);
      return expect(";");
    }
    if (instance->is_compiled) mistake(declared.where, "{} is specialized after it was used", declared.name);
    instance->function->where = declared.where;
    instance->parameters = declared.parameters;
    instance->scope = scope_;
    instance->body_at = 0;
    return skipBody(*instance) ? compileBody(*instance) : expect(";");
  }
  mistake(declared.where, "there is no template {} that this fits", declared.name);
}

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

// Adds the defaults to `arguments`. Null if they do not fit.
Scope* Parser::bindArguments(const Template& pattern, TemplateArguments& arguments) {
  if (arguments.size() > pattern.parameters.size()) return nullptr;
  arguments.resize(pattern.parameters.size());
  Scope* bound = newScope(pattern.scope);
  bound->binds_arguments = true;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Template::Parameter& parameter = pattern.parameters[i];
    TemplateArgument& argument = arguments[i];
    if (argument.type == nullptr && parameter.default_at != 0) {
      const Scoped rewind(at_, parameter.default_at);
      const Scoped outer(scope_, bound);
      const Scoped greater(greater_closes_, true);
      argument = parameter.value_type == nullptr
                     ? TemplateArgument{typeId()}
                     : TemplateArgument{types_.of(Scalar::U64),
                                        lower_.wholeConstant(conditional(), "a template's argument")};
    }
    if (argument.type == nullptr || argument.value.has_value() != (parameter.value_type != nullptr))
      return nullptr;
    bound->names[parameter.name] =
        argument.value
            ? Symbol{.kind = Symbol::Kind::Constant, .type = parameter.value_type, .bits = *argument.value}
            : Symbol{Symbol::Kind::Type, argument.type};
  }
  return bound;
}

Callable* Parser::instantiate(Template& pattern, TemplateArguments arguments) {
  if (const auto found = pattern.functions.find(arguments); found != pattern.functions.end())
    return found->second;
  const auto level = deeper(nesting_, peek().where);
  const Scoped concrete(in_signature_, false);
  const Scoped outside_any_function(body_, nullptr);
  Scope* bound = bindArguments(pattern, arguments);
  if (bound == nullptr) return nullptr;
  if (const auto found = pattern.functions.find(arguments); found != pattern.functions.end())
    return found->second;
  const Scoped rewind(at_, pattern.declaration_at);
  const Scoped inner(scope_, bound);
  const Scoped greater(greater_closes_, false);
  Callable* instance = nullptr;
  if (pattern.lambda_side) {
    std::vector<const Type*> autos;
    for (const TemplateArgument& argument : arguments) autos.insert(autos.begin(), argument.type);
    instance = lambdaOperator(pattern.lambda_side, std::move(autos), false);
  } else {
    const Specifiers specified = specifiers();
    instance = newCallable(specified, declarator(specified.type, false), false);
  }
  instance->pattern = &pattern;
  instance->function->full_name += spelled(arguments);
  if (at("{") || at(":")) instance->body_at = at_;
  return pattern.functions[arguments] = instance;
}

const Type* Parser::instantiateStruct(Template& pattern, TemplateArguments arguments,
                                      bool is_specialized_here) {
  const Span where = previous().where;
  const auto level = deeper(nesting_, where);
  const TemplateArguments given = arguments;
  Scope* bound = bindArguments(pattern, arguments);
  if (bound == nullptr && pattern.scope->prefix.starts_with("std::"))
    unsupported(where, fmt::format("std::{}{}", pattern.name, spelled(given)));
  if (bound == nullptr) mistake(where, "these arguments do not fit the template {}", pattern.name);
  if (const auto found = pattern.structs.find(arguments); found != pattern.structs.end()) {
    if (const auto& problem = found->second->members->problem) throw CodeError(*problem);
    if (is_specialized_here) mistake(where, "{} is specialized after it was used", pattern.name);
    return found->second;
  }
  Scope* members = newScope(bound);
  Type* type =
      types_.newStruct(pattern.scope->prefix + std::string(pattern.name) + spelled(arguments), members);
  members->owner = type;
  members->prefix = type->name + "::";
  members->origin = &pattern;
  members->arguments = arguments;
  members->names[pattern.name] = {.kind = Symbol::Kind::Type, .type = type, .pattern = &pattern};
  type->is_dependent = in_signature_ && std::ranges::any_of(arguments, [](const TemplateArgument& argument) {
                         return argument.type->is_dependent;
                       });
  if (type->is_dependent) return type;
  if (pattern.declaration_at == 0 && !is_specialized_here)
    unsupported(where, fmt::format("using {} before its body", pattern.name));
  pattern.structs[arguments] = type;
  if (is_specialized_here) return structBody(type, 1, where.line != 0), type;
  const Scoped rewind(at_, pattern.declaration_at + 1);
  const Scoped inner(scope_, bound);
  const u64 alignment = attributes();
  next();
  try {
    structBody(type, alignment, false);
  } catch (const CodeError& error) {
    members->problem = error.diagnostic;
    throw;
  }
  return type;
}

}  // namespace gridscope::lang
