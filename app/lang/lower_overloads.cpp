// Which function a call means: overload resolution and template deduction.
#include <algorithm>

#include "app/lang/lowering.hpp"

namespace gridscope::lang {
namespace {

bool bind(TemplateArguments& found, size_t given, u64 index, const TemplateArgument& argument) {
  if (index < given || index >= found.size()) return true;
  const bool agrees = found[index].type == nullptr || found[index] == argument;
  found[index] = argument;
  return agrees;
}

// Whether `general` can stand for `own`, whose placeholders count as types like any other.
bool covers(const Type* general, const Type* own, std::map<u64, const Type*>& found) {
  if (general->is(Kind::Placeholder))
    return (own->is_const || !general->is_const) &&
           found.try_emplace(general->count, own->plain).first->second == own->plain;
  if (!general->is_dependent) return general == own;
  if (general->kind != own->kind) return false;
  if (general->element != nullptr) return covers(general->element, own->element, found);
  return general->members->origin == own->members->origin &&
         std::ranges::equal(general->members->arguments, own->members->arguments,
                            [&](const TemplateArgument& wanted, const TemplateArgument& has) {
                              return wanted == has || covers(wanted.type, has.type, found);
                            });
}

// Of two templates that fit equally well, C++ takes the one that accepts less.
bool isAtLeastAsSpecial(const Callable& own, const Callable& other, size_t argument_count) {
  std::map<u64, const Type*> found;
  const size_t count = std::min({own.type->parameters.size(), other.type->parameters.size(), argument_count});
  for (size_t i = 0; i < count; ++i) {
    if (!covers(other.type->parameters[i]->referent()->plain, own.type->parameters[i]->referent()->plain,
                found))
      return false;
  }
  return true;
}

const Type* withAuto(Types& types, const Type* declared, const Type* deduced) {
  const Type* type = deduced;
  if (declared->is(Kind::Pointer)) type = types.pointerTo(withAuto(types, declared->element, deduced));
  if (declared->is(Kind::Reference))
    type = types.referenceTo(withAuto(types, declared->element, deduced), declared->isRvalueReference());
  return declared->is_const ? types.constOf(type) : type;
}

}  // namespace

// False only if two arguments disagree. Any other mismatch shows when the instance is tried.
bool Lowering::deduce(const Type* pattern, const Type* actual, TemplateArguments& found, size_t given) {
  const auto bindValue = [&](const Type* placeholder, u64 value) {
    return !placeholder->is(Kind::Placeholder) ||
           bind(found, given, placeholder->count, {types_.of(Scalar::U64), value});
  };
  if (pattern->is(Kind::Placeholder))
    return bind(found, given, pattern->count, {pattern->is_const ? actual->plain : actual});
  if (pattern->kind != actual->kind) return true;
  if (pattern->is(Kind::Array) && !pattern->parameters.empty() &&
      !bindValue(pattern->parameters[0], actual->count))
    return false;
  if (pattern->element != nullptr) return deduce(pattern->element, actual->element, found, given);
  if (!pattern->is(Kind::Struct)) return true;
  if (pattern->members->origin != actual->members->origin)
    return actual->record->base == nullptr || deduce(pattern, actual->record->base, found, given);
  for (size_t i = 0; i < pattern->members->arguments.size(); ++i) {
    const TemplateArgument& wanted = pattern->members->arguments[i];
    const TemplateArgument& has = actual->members->arguments[i];
    if (!(wanted.value ? bindValue(wanted.type, *has.value) : deduce(wanted.type, has.type, found, given)))
      return false;
  }
  return true;
}

bool Lowering::deduceFrom(const Type* parameter, const Expr& argument, TemplateArguments& found,
                          size_t given) {
  if (argument.form == Expr::Form::List) {
    const bool takes_list = parameter->is(Kind::Struct) &&
                            parameter->name.starts_with("std::initializer_list<") && !argument.items.empty();
    return !takes_list || deduceFrom(parameter->members->arguments[0].type, argument.items[0], found, given);
  }
  const Type* type = argument.form == Expr::Form::Functions ? functionPointer(argument).type : argument.type;
  // T&& takes an lvalue too, with T a reference.
  if (parameter->isRvalueReference() && parameter->element->is(Kind::Placeholder) &&
      argument.isAssignable() && !argument.is_expiring)
    return bind(found, given, parameter->element->count, {types_.referenceTo(type)});
  return deduce(parameter->referent(), parameter->is(Kind::Reference) ? type : types_.decayed(type), found,
                given);
}

const Type* Lowering::deduceAuto(const Type* declared, const Expr& source) {
  TemplateArguments found(kAutoPlaceholder + 1);
  deduceFrom(declared, source, found, 0);
  if (found.back().type == nullptr) mistake(source.where, "auto cannot be worked out from this");
  return withAuto(types_, declared, found.back().type);
}

Callable* Lowering::deduceInstance(Callable& pattern, TemplateArguments given,
                                   std::span<const Expr> arguments) {
  const size_t given_count = given.size();
  if (given_count > pattern.pattern->parameters.size()) return nullptr;
  given.resize(pattern.pattern->parameters.size());
  const std::vector<const Type*>& parameters = pattern.type->parameters;
  for (size_t i = 0; i < arguments.size() && i < parameters.size(); ++i) {
    if (!deduceFrom(parameters[i], arguments[i], given, given_count)) return nullptr;
  }
  return replay_.instantiate(*pattern.pattern, std::move(given));
}

std::optional<u32> Lowering::callCost(const Callable& callable, std::span<const Expr> arguments,
                                      bool may_construct) {
  const std::vector<const Type*>& parameters = callable.type->parameters;
  if (arguments.size() > parameters.size() && !callable.type->is_variadic) return std::nullopt;
  if (arguments.size() < parameters.size() && callable.parameters[arguments.size()].default_at == 0)
    return std::nullopt;
  u32 total = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    std::optional<u32> one = kEllipsis;
    if (i == 0 && callable.role != Callable::Role::Free) {
      one = bindingCost(place(arguments[0].type, nullptr, {}), parameters[0]);  // a temporary will do
    } else if (i < parameters.size()) {
      one = cost(arguments[i], parameters[i], may_construct);
    }
    if (!one) return std::nullopt;
    total += *one;
  }
  return total;
}

Callable* Lowering::choose(const Overloads& overloads, const Exprs& arguments, First first,
                           bool may_construct) {
  // On equal costs, a plain function beats a template, and the user's beats the library's.
  using Score = std::tuple<u32, bool, bool>;
  std::optional<Score> best_score;
  Callable* best = nullptr;
  const Callable* best_declared = nullptr;
  bool ambiguous = false;
  for (Callable* const declared : overloads.candidates) {
    Callable* candidate = declared;
    const bool is_free = candidate->role == Callable::Role::Free;
    if (first == First::Argument && !is_free) continue;
    const auto passed = std::span(arguments).subspan(first == First::Object && is_free ? 1 : 0);
    if (candidate->function == nullptr) {
      candidate = deduceInstance(*candidate, overloads.arguments, passed);
    } else if (!overloads.arguments.empty()) {
      continue;
    }
    if (candidate == nullptr || candidate == best) continue;
    const std::optional<u32> total = callCost(*candidate, passed, may_construct);
    if (!total) continue;
    const Score score{*total, candidate->pattern != nullptr, candidate->function->is_library};
    if (best_score && score > *best_score) continue;
    ambiguous = score == best_score;
    if (ambiguous && candidate->pattern != nullptr) {
      const bool is_narrower = isAtLeastAsSpecial(*declared, *best_declared, passed.size());
      ambiguous = is_narrower == isAtLeastAsSpecial(*best_declared, *declared, passed.size());
      if (!ambiguous && !is_narrower) continue;
    }
    if (ambiguous) continue;
    best = candidate;
    best_declared = declared;
    best_score = score;
  }
  // The one that was lost may have fitted better.
  if (overloads.lost != nullptr && (!best_score || std::get<0>(*best_score) >= kPromoted))
    throw CodeError(*overloads.lost);
  if (ambiguous && !best->function->is_library) {
    const Span where = arguments.empty() ? Span{} : arguments.back().where;
    if (best->pattern != nullptr) unsupported(where, "choosing between two templates that both fit");
    mistake(where, "more than one {} fits these arguments equally well", best->function->name);
  }
  return best;
}

void Lowering::refuseCall(const Overloads& overloads, const Exprs& arguments, First first, Span where) {
  const size_t skipped = first == First::Object ? 1 : 0;
  const Callable* only = overloads.candidates.size() == 1 ? overloads.candidates[0] : nullptr;
  if (only != nullptr && only->function != nullptr && skipped == 0 && only->role == Callable::Role::Free) {
    const std::vector<const Type*>& parameters = only->type->parameters;
    for (size_t i = 0; i < arguments.size() && i < parameters.size(); ++i)
      convert(arguments[i], parameters[i]);
    mistake(where, "{} takes {} arguments, but is given {}", overloads.name, parameters.size(),
            arguments.size());
  }
  if (first == First::Argument && overloads.candidates[0]->role == Callable::Role::Method)
    unsupported(where,
                fmt::format("calling the method {} with no object, as from a lambda,", overloads.name));
  std::string types;
  for (const Expr& argument : std::span(arguments).subspan(skipped)) {
    types +=
        (types.empty() ? "" : ", ") + (argument.form == Expr::Form::List ? "{...}" : argument.type->name);
  }
  const std::string_view name = overloads.name;
  // The real C++ library has many more overloads.
  const bool is_standard =
      !overloads.candidates.empty() && overloads.candidates[0]->scope->prefix.starts_with("std::");
  if (is_standard && arguments.size() == 2 && (name == "min" || name == "max"))
    mistake(where, "std::{} needs two values of one type, but is given ({}); cast one of them", name, types);
  if (is_standard || (skipped == 1 && arguments[0].type->plain->name.starts_with("std::")))
    unsupported(where, fmt::format("{}({})", name, types));
  const Type* given = arguments.empty() ? types_.named("void") : types_.decayed(arguments[0].type);
  const bool lacks_address =
      name.starts_with("atomic")
          ? given->isArithmetic()
          : name.starts_with("cudaMalloc") && given->is(Kind::Pointer) && !given->element->is(Kind::Pointer);
  mistake(where, "no {} takes ({}){}", name, types,
          lacks_address ? "; its first argument is an address, so put & before that" : "");
}

std::optional<Expr> Lowering::overloaded(std::string_view spelling, const Exprs& operands, Span where,
                                         const Scope& scope) {
  const auto is_struct = [](const Expr& operand) { return operand.type->is(Kind::Struct); };
  if (std::ranges::none_of(operands, is_struct)) return std::nullopt;
  const std::string name = "operator" + std::string(spelling);
  Overloads overloads;
  const auto collect = [&](const Scope* from) {
    for (; from != nullptr; from = from->parent) {
      const std::vector<Callable*> found = from->findInside(name).value_or(Symbol{}).overloads;
      overloads.candidates.insert(overloads.candidates.end(), found.begin(), found.end());
    }
  };
  collect(&scope);
  for (const Expr& operand : operands) collect(is_struct(operand) ? operand.type->members : nullptr);
  // A copy goes by copyObject, and the operator= of a base is not inherited.
  if (spelling == "=" && operands[1].type->derivesFrom(operands[0].type)) return std::nullopt;
  if (spelling == "=" && (!is_struct(operands[0]) || !operands[0].type->members->names.contains(name)))
    return std::nullopt;
  Callable* chosen = choose(overloads, operands, First::Operand);
  if (chosen != nullptr) return invoke(*chosen, operands, where, spelling == "<<" || spelling == ">>");
  if (spelling != "=" && spelling != "!" && spelling != "&&" && spelling != "||" &&
      operands[0].type->plain->name.starts_with("std::")) {
    unsupported(where,
                fmt::format("{} on {} and {}", spelling, operands[0].type->name, operands.back().type->name));
  }
  return std::nullopt;
}

}  // namespace gridscope::lang
