// Structs, unions and enums.
#include <algorithm>

#include "app/lang/parser.hpp"

namespace gridscope::lang {
namespace {

u64 roundedUp(u64 value, u64 alignment) { return (value + alignment - 1) / alignment * alignment; }

bool takesOwnType(const Callable* callable) {
  const std::vector<const Type*>& parameters = callable->type->parameters;
  return parameters.size() == 2 && parameters[1]->referent()->plain == parameters[0]->referent()->plain;
}

}  // namespace

const Type* Parser::structSpecifier() {
  const bool is_union = next().is("union");
  const u64 alignment = attributes();
  const Token tag = atName() ? next() : Token{.where = peek().where};
  if (at(":")) unsupported(peek().where, "inheritance");
  if (tag.text.empty() && !at("{")) refuse("a name");
  std::optional<Symbol> known = scope_->find(tag.text);
  if ((at("{") || at(";")) && !home()->names.contains(tag.text)) known.reset();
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
    if (!tag.text.empty()) members->names[tag.text] = {Symbol::Kind::Type, type};
    if (!known) declare(tag.text, {Symbol::Kind::Type, type}, tag.where);
  }
  if (!type->is(Kind::Struct)) mistake(tag.where, "{} is not a struct", tag.text);
  if (!at("{")) return type;
  structBody(type, alignment, tag.where.line != 0);
  if (peek().starts_line && !peek(1).is(";") && !peek(1).is(",") && startsDeclaration()) expect(";");
  return type;
}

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
    const Scoped building(build_.frame, &startup_frame_);  // for its static members
    expect("{");
    while (!accept("}")) {
      if (accept("public") || accept("private") || accept("protected"))
        expect(":");
      else
        declaration(startup_);
    }
  }
  attributes();
  completeStruct(type, alignment);
  if (!compiles_methods) return;
  for (Callable* method : methods) compileBody(*method);
}

void Parser::completeStruct(const Type* type, u64 alignment) {
  StructLayout& record = *type->record;
  u64 end = 1;
  for (const Field& field : record.fields) {
    end = std::max(end, field.offset + field.type->size());
    record.constructs |= field.initializer_at != 0 || field.type->has(&StructLayout::constructs);
    record.copies |= field.type->has(&StructLayout::copies);
    record.destroys |= field.type->has(&StructLayout::destroys);
    record.has_user_destructor |= field.type->has(&StructLayout::has_user_destructor);
  }
  record.alignment = std::max(record.alignment, alignment);
  record.size = roundedUp(end, record.alignment);
  const Scope& members = *type->members;
  record.constructs |= !members.constructors.empty();
  record.copies |=
      std::ranges::any_of(members.constructors, takesOwnType) ||
      std::ranges::any_of(members.findInside("operator=").value_or(Symbol{}).overloads, takesOwnType);
  record.destroys |= members.destructor != nullptr;
  record.has_user_destructor |= members.destructor != nullptr && !members.destructor->function->is_library;
}

void Parser::declareField(const Declarator& declared, u64 alignment) {
  if (at(":")) unsupported(declared.where, "a bit field");
  if (declared.type->is(Kind::Reference)) unsupported(declared.where, "a member that is a reference");
  Field field{declared.name, declared.type};
  if (at("=") || at("{")) {
    field.initializer_at = at_;
    skipUntil({",", ";"});
  }
  addField(scope_->owner, field, alignment, declared.where);
}

void Parser::addField(const Type* owner, Field field, u64 alignment, Span where) {
  StructLayout& record = *owner->record;
  const Type* type = field.type;
  if (type->size() == 0) mistake(where, "the member {} has no size", field.name);
  if (const StructLayout* inner = type->innermost()->record)
    record.depth = std::max(record.depth, inner->depth + type->depth + 1);
  if (record.depth > kMostNesting) overLimit(where, "structs are nested more than {} deep", kMostNesting);
  alignment = std::max(alignment, type->alignment());
  record.alignment = std::max(record.alignment, alignment);
  if (!record.is_union && !record.fields.empty()) {
    field.offset = roundedUp(record.fields.back().offset + record.fields.back().type->size(), alignment);
  }
  if (field.offset + type->size() > kMostObjectBytes) overLimit(where, "a struct is over the limit of 1 TiB");
  const Scoped inside(scope_, owner->members);
  declare(field.name, {.kind = Symbol::Kind::Field, .type = owner, .bits = record.fields.size()}, where);
  record.fields.push_back(field);
}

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

void Parser::memberInitializers(Steps& steps) {
  const Type* owner = body_->self->type->element;
  std::map<std::string_view, Initializer> given;
  for (bool more = accept(":"); more; more = accept(",")) {
    const Token& member = expectName();
    const std::optional<Symbol> symbol = owner->members->findInside(member.text);
    if (symbol && symbol->kind == Symbol::Kind::Type)
      unsupported(member.where, "a constructor that calls another");
    if (!symbol || symbol->kind != Symbol::Kind::Field)
      mistake(member.where, "{} has no member named {}", owner->name, member.text);
    given[member.text] = initializer();
  }
  for (const Field& field : owner->record->fields) {
    const auto found = given.find(field.name);
    steps.push_back(
        lower_.initializeField(self({}).node, owner, field, found == given.end() ? nullptr : &found->second));
  }
}

}  // namespace gridscope::lang
