// Structs, unions and enums.
#include <algorithm>

#include "app/lang/class_facts.hpp"
#include "app/lang/parser.hpp"

namespace gridscope::lang {
namespace {

u64 roundedUp(u64 value, u64 alignment) { return (value + alignment - 1) / alignment * alignment; }

// What derives from a base may use the room of an empty one, and the padding of one that is not plain C.
u64 usedBytes(const Type* base) {
  const std::vector<Field>& fields = base->record->fields;
  if (fields.empty()) return 0;
  if (fields.back().name.empty()) return usedBytes(fields.back().type);
  return base->record->constructs || base->record->base != nullptr
             ? fields.back().offset + fields.back().type->size()
             : base->size();
}

void checkOverride(const Callable& own, const Callable& inherited, Span where) {
  if (inherited.is_final)
    mistake(where, "{} is final, so it cannot be overridden", inherited.function->full_name);
  const Type* result = own.type->element;
  const Type* wanted = inherited.type->element;
  const bool may_be_covariant = result->element != nullptr && result->kind == wanted->kind;
  if (result != wanted && !may_be_covariant)
    mistake(where, "this overrides {}, so it must return {}", inherited.function->full_name, wanted->name);
}

}  // namespace

// struct-specifier = ("struct" | "class" | "union") attributes name? struct-body?
const Type* Parser::structSpecifier() {
  const bool is_union = next().is("union");
  const u64 alignment = attributes();
  if (atName() && (peek(1).is("::") || peek(1).is("<"))) {
    const Type* type = namedType();
    if (type->is(Kind::Struct) && (at("{") || at(":"))) structBody(type, alignment, true);
    return type;
  }
  const Token tag = atName() ? next() : Token{.where = peek().where};
  const bool is_defined =
      at("{") || (!tag.text.empty() && (at(":") || (at("final") && (peek(1).is("{") || peek(1).is(":")))));
  if (tag.text.empty() && !is_defined) refuse("a name");
  std::optional<Symbol> known = scope_->find(tag.text);
  if (known && known->kind == Symbol::Kind::Casualty && !is_defined) throw CodeError(*known->problem);
  if ((is_defined || at(";")) && !home()->names.contains(tag.text)) known.reset();
  const Type* type = known && known->kind == Symbol::Kind::Type ? known->type : nullptr;
  if (type == nullptr) {
    // typedef struct { ... } Matrix;
    std::string_view title = tag.text;
    if (title.empty()) {
      const Scoped rewind(at_, at_);
      skipBrackets();
      title = atName() ? peek().text : "struct";
      if (at(";")) unsupported(tag.where, "a struct or union with no name");
    }
    Scope* members = newScope(home());
    type = members->owner = types_.newStruct(home()->prefix + std::string(title), members);
    type->record->is_union = is_union;
    members->prefix = type->name + "::";
    if (!tag.text.empty()) members->names[tag.text] = {Symbol::Kind::Type, type};
    if (!known) declare(tag.text, {Symbol::Kind::Type, type}, tag.where);
  }
  if (!type->is(Kind::Struct)) mistake(tag.where, "{} is not a struct", tag.text);
  if (!is_defined) return type;
  structBody(type, alignment, tag.where.line != 0);
  if (peek().starts_line && !peek(1).is(";") && !peek(1).is(",") && startsDeclaration()) expect(";");
  return type;
}

// base-clause = ":" access? named-type
void Parser::baseClause(const Type* type) {
  while (accept("public") || accept("private") || accept("protected")) {
  }
  if (at("virtual")) unsupported(peek().where, "a virtual base");
  const Span where = peek().where;
  const size_t start = at_;
  const Type* base = namedType()->plain;
  const Scope& around = *type->members->parent;
  for (size_t i = start; i < at_ && where.line != 0 && around.binds_arguments; ++i)
    type->members->has_dependent_base |= around.names.contains(tokens_[i].text);
  if (at(",")) unsupported(peek().where, "a second base");
  if (!base->is(Kind::Struct) || base->size() == 0) mistake(where, "{} cannot be a base", base->name);
  if (base->members->is_final) mistake(where, "{} is final, so it cannot be a base", base->name);
  addField(type, {.type = base}, 1, where);
  type->record->base = base;
  Scope& members = *type->members;
  members.used = {base->members};
  members.conversions = base->members->conversions;
  members.virtuals = base->members->virtuals;
  members.has_virtual_destructor = base->members->has_virtual_destructor;
}

void Parser::declareMember(Callable& callable, const Specifiers& specified, const Declarator& declared) {
  Scope& members = *scope_;
  if (specified.has("conversion")) members.conversions.push_back(&callable);
  if (callable.role == Callable::Role::Destructor && declared.overrides && !members.has_virtual_destructor)
    mistake(declared.where, "this destructor is marked override, but that of its base is not virtual");
  if (callable.role == Callable::Role::Destructor) members.has_virtual_destructor |= specified.has("virtual");
  if (callable.role != Callable::Role::Method) return;
  const auto overridden = std::ranges::find_if(members.virtuals, [&](const Callable* inherited) {
    const std::span theirs = inherited->type->parameters;
    const std::span own = callable.type->parameters;
    return inherited->function->name == declared.name &&
           theirs[0]->element->is_const == own[0]->element->is_const &&
           std::ranges::equal(theirs.subspan(1), own.subspan(1));
  });
  if (overridden == members.virtuals.end() && declared.overrides) {
    const Type* base = members.owner->record->base;
    if (const Diagnostic* lost =
            base == nullptr ? nullptr : base->members->findInside(declared.name).value_or(Symbol{}).problem)
      throw CodeError(*lost);
    mistake(declared.where, "{} is marked override, but no base has a virtual {} with these parameters",
            declared.name, declared.name);
  }
  if (overridden == members.virtuals.end() && !specified.has("virtual")) return;
  if (overridden != members.virtuals.end()) checkOverride(callable, **overridden, declared.where);
  callable.is_final = declared.is_final;
  callable.virtual_slot = u32(overridden - members.virtuals.begin()) + 1;
  members.virtuals.resize(std::max<size_t>(members.virtuals.size(), callable.virtual_slot));
  members.virtuals[callable.virtual_slot - 1] = &callable;
}

// struct-body = "final"? base-clause? "{" (access ":" | declaration)* "}"
// access = "public" | "protected" | "private"
void Parser::structBody(const Type* type, u64 alignment, bool compiles_methods) {
  if (std::exchange(type->record->is_defined, true))
    mistake(peek().where, "{} is already defined", type->name);
  std::vector<Callable*> methods;
  {
    const Scoped inside(scope_, type->members);
    const Scoped collect(methods_, &methods);
    const Scoped outside_any_function(body_, nullptr);
    const Scoped greater(greater_closes_, false);
    const Scoped concrete(in_signature_, false);
    const Scoped evaluated(lower_.is_unevaluated, false);
    const Scoped unspecialized(in_specialization_, false);
    const Scoped untyped(autos_, {});
    const Scoped building(build_.frame, &startup_frame_);  // for its static members
    scope_->is_final = accept("final");
    if (accept(":")) baseClause(type);
    expect("{");
    while (!accept("}")) {
      const size_t start = at_;
      try {
        if (accept("public") || accept("private") || accept("protected"))
          expect(":");
        else
          declaration(startup_);
      } catch (const CodeError& error) {
        recoverMember(error, start);
      }
    }
  }
  attributes();
  completeStruct(type, alignment);
  if (!compiles_methods) return;
  // The methods of an inner struct may use all of the outer one.
  if (scope_->owner != nullptr && scope_->owner->size() == 0 && methods_ != nullptr) {
    methods_->insert(methods_->end(), methods.begin(), methods.end());
    return;
  }
  for (Callable* method : methods) compileBody(*method);
}

void Parser::completeStruct(const Type* type, u64 alignment) {
  StructLayout& record = *type->record;
  if (type->members->isPolymorphic() && !type->members->findInside(kVirtualTableField))
    addField(type, {kVirtualTableField, types_.of(Scalar::U64)}, 1, {});
  record.constructs = record.copies = type->members->isPolymorphic();
  u64 end = 1;
  for (const Field& field : record.fields) {
    end = std::max(end, field.offset + field.type->size());
    record.constructs |= field.initializer_at != 0 || field.type->has(&StructLayout::constructs);
    record.copies |= field.type->has(&StructLayout::copies);
    record.destroys |= field.type->has(&StructLayout::destroys);
  }
  record.alignment = std::max(record.alignment, alignment);
  record.size = roundedUp(end, record.alignment);
  const Scope& members = *type->members;
  record.constructs |= !members.constructors.empty();
  record.copies |=
      std::ranges::any_of(members.constructors, takesOwnType) ||
      std::ranges::any_of(members.findInside("operator=").value_or(Symbol{}).overloads, takesOwnType);
  record.destroys |= members.destructor != nullptr;
}

void Parser::declareField(const Specifiers& specified, const Declarator& declared) {
  refuseAbstract(declared.type, declared.where);
  if (at(":")) unsupported(declared.where, "a bit field");
  const bool refers = declared.type->is(Kind::Reference);
  Field field{.name = declared.name,
              .type = refers ? types_.pointerTo(declared.type->element) : declared.type,
              .is_indirect = refers,
              .is_mutable = specified.has("mutable")};
  if (at("=") || at("{")) {
    field.initializer_at = at_;
    skipClause();
  }
  addField(scope_->owner, field, specified.alignment, declared.where);
}

void Parser::addField(const Type* owner, Field field, u64 alignment, Span where) {
  StructLayout& record = *owner->record;
  const Type* type = field.type;
  if (type->size() == 0 && type->is(Kind::Struct) && owner->members->origin != nullptr)
    unsupported(where, fmt::format("naming {} before {} has its body", owner->name, type->name));
  if (type->size() == 0) mistake(where, "the member {} has no size", field.name);
  if (const StructLayout* inner = type->innermost()->record)
    record.depth = std::max(record.depth, inner->depth + type->depth + 1);
  if (record.depth > kMostNesting) overLimit(where, "structs are nested more than {} deep", kMostNesting);
  alignment = std::max(alignment, type->alignment());
  record.alignment = std::max(record.alignment, alignment);
  if (!record.is_union && !record.fields.empty()) {
    const Field& last = record.fields.back();
    field.offset =
        roundedUp(last.offset + (last.name.empty() ? usedBytes(last.type) : last.type->size()), alignment);
  }
  if (field.offset + type->size() > kMostObjectBytes) overLimit(where, "a struct is over the limit of 1 TiB");
  const Scoped inside(scope_, owner->members);
  declare(field.name, {.kind = Symbol::Kind::Field, .type = owner, .bits = record.fields.size()}, where);
  record.fields.push_back(field);
}

// enum-specifier = "enum" ("class" | "struct")? identifier? (":" specifiers)? ("{" enumerators "}")?
// enumerators = (identifier ("=" conditional)? ","?)*
const Type* Parser::enumSpecifier() {
  next();
  const bool is_scoped = accept("class") || accept("struct");
  if (atName() && !peek(1).is("{") && !peek(1).is(":")) return namedType();
  const Token tag = atName() ? next() : Token{.where = peek().where};
  Scope* members = newScope(home());
  const Type* underlying = accept(":") ? specifiers().type : nullptr;
  if (underlying != nullptr && !underlying->isInteger())
    mistake(previous().where, "an enum is stored in a whole-number type");
  Type* type = types_.newEnum(tag.text.empty() ? "enum" : home()->prefix + std::string(tag.text), members);
  if (underlying != nullptr) type->scalar = underlying->scalar;
  declare(tag.text, {Symbol::Kind::Type, type}, tag.where);
  expect("{");
  for (u64 value = 0; !accept("}"); ++value) {
    const Token& enumerator = expectName();
    if (accept("=")) {
      const Scoped inside(scope_, members);
      value = lower_.wholeConstant(conditional(), "an enumerator");
    }
    if (underlying == nullptr && canonical(value, type->scalar) != value) {
      type->scalar = value <= UINT32_MAX && type->scalar == Scalar::I32 ? Scalar::U32 : Scalar::I64;
    }
    const Symbol symbol{.kind = Symbol::Kind::Constant, .type = type, .bits = value};
    members->names[enumerator.text] = symbol;
    if (!is_scoped) declare(enumerator.text, symbol, enumerator.where);
    if (!at("}")) expect(",");
  }
  type->is_scoped = is_scoped;
  return type;
}

// member-initializers = ":" name initializer ("," name initializer)*
void Parser::memberInitializers(Steps& steps) {
  const Type* owner = body_->self->type->element;
  std::map<std::string_view, Initializer> given;  // the base has no name
  for (bool more = accept(":"); more; more = accept(",")) {
    const std::optional<Symbol> field = owner->members->findInside(peek().text);
    if (field && field->kind == Symbol::Kind::Field && field->type == owner) {
      const std::string_view member = next().text;
      given[member] = initializer();
      continue;
    }
    const Span where = peek().where;
    if (!startsType()) mistake(where, "{} has no member named {}", owner->name, peek().text);
    const Type* type = namedType()->plain;
    if (type == owner) {
      steps.push_back(lower_.initialize(self({}).node, type, initializer(), {}));
      return steps.push_back(lower_.endTemporaries());
    }
    if (type != owner->record->base) mistake(where, "{} is not the base of {}", type->name, owner->name);
    given[""] = initializer();
  }
  for (const Field& field : owner->record->fields) {
    const auto found = given.find(field.name);
    steps.push_back(
        lower_.initializeField(self({}).node, owner, field, found == given.end() ? nullptr : &found->second));
  }
  steps.push_back(lower_.setVirtualTable(self({}).node, owner));
  steps.push_back(lower_.endTemporaries());
}

}  // namespace gridscope::lang
