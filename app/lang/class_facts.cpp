#include "app/lang/class_facts.hpp"

#include <algorithm>

#include "app/lang/errors.hpp"

namespace gridscope::lang {
namespace {

enum class Transfer : u8 { Copy, Move };

const Callable* findTransfer(const std::vector<Callable*>& candidates, Transfer transfer) {
  const auto found = std::ranges::find_if(candidates, [&](const Callable* candidate) {
    return takesOwnType(candidate) &&
           candidate->type->parameters[1]->isRvalueReference() == (transfer == Transfer::Move);
  });
  return found == candidates.end() ? nullptr : *found;
}

// As a constructor or an operator=.
bool declaresTransfer(const Scope& members, Transfer transfer) {
  const auto assignment = members.names.find("operator=");
  return findTransfer(members.constructors, transfer) != nullptr ||
         (assignment != members.names.end() &&
          findTransfer(assignment->second.overloads, transfer) != nullptr);
}

// Each type is asked once, since a struct may hold one many times over.
template <class Holds>
bool holdsForFields(const Type* type, Holds holds) {
  std::set<const Type*> asked;
  return std::ranges::all_of(type->record->fields, [&](const Field& field) {
    return !asked.insert(field.type->innermost()->plain).second || holds(field.type->innermost());
  });
}

bool isNothrow(const Type* type, Transfer transfer) {
  if (!type->has(&StructLayout::copies)) return true;
  const Scope& members = *type->members;
  if (type->is_const) transfer = Transfer::Copy;
  if (transfer == Transfer::Move && findTransfer(members.constructors, transfer) == nullptr &&
      !movesMembers(type))
    transfer = Transfer::Copy;
  if (const Callable* own = findTransfer(members.constructors, transfer)) return own->is_noexcept;
  return holdsForFields(type, [&](const Type* part) { return isNothrow(part, transfer); });
}

}  // namespace

bool takesOwnType(const Callable* callable) {
  const std::vector<const Type*>& parameters = callable->type->parameters;
  return parameters.size() == 2 && parameters[1]->referent()->plain == parameters[0]->referent()->plain;
}

bool movesMembers(const Type* type) {
  const Scope& members = *type->members;
  return members.defaults_move || (members.destructor == nullptr && !members.defaults_destructor &&
                                   !members.defaults_copy && !declaresTransfer(members, Transfer::Copy));
}

bool lacksImplicitCopy(const Type* type) {
  const Scope& members = *type->members;
  return !members.defaults_copy && (members.defaults_move || declaresTransfer(members, Transfer::Move));
}

bool isCopyConstructible(const Type* type) {
  if (!type->is(Kind::Struct)) return true;
  if (const Callable* own = findTransfer(type->members->constructors, Transfer::Copy))
    return !own->is_deleted;
  return !lacksImplicitCopy(type) && (!type->record->copies || holdsForFields(type, isCopyConstructible));
}

bool isNothrowMoveConstructible(const Type* type) { return isNothrow(type->innermost(), Transfer::Move); }

bool isTriviallyRelocatable(const Type* type) {
  if (!type->has(&StructLayout::copies) && !type->has(&StructLayout::destroys)) return true;
  const Scope& members = *type->innermost()->members;
  const bool is_standard = members.prefix.starts_with("std::");
  return (is_standard || (movesMembers(type->innermost()) && !declaresTransfer(members, Transfer::Move))) &&
         holdsForFields(type->innermost(), isTriviallyRelocatable);
}

void refuseAbstract(const Type* type, Span where) {
  type = type->innermost();
  if (!type->is(Kind::Struct)) return;
  for (const Callable* method : type->members->virtuals) {
    if (!method->is_pure) continue;
    const std::string_view name = method->function->name;
    // The function that overrides it may be one that could not be compiled.
    if (const Diagnostic* lost = type->members->findInside(name).value_or(Symbol{}).problem)
      throw CodeError(*lost);
    mistake(where, "there can be no object of {}, as its virtual function {} is = 0", type->plain->name,
            name);
  }
}

}  // namespace gridscope::lang
