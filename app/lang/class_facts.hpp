// What follows from the members that a struct declares: how it is copied and moved, and if it is abstract.
#pragma once

#include "app/lang/scope.hpp"

namespace gridscope::lang {

// Whether a constructor or an operator= copies or moves its own struct.
bool takesOwnType(const Callable* callable);
// Whether an rvalue of this struct gives up its members, where it has no move function of its own.
bool movesMembers(const Type* type);
// Declaring a move function takes the implicit copy functions away.
bool lacksImplicitCopy(const Type* type);

// The standard library's traits.
bool isCopyConstructible(const Type* type);
bool isNothrowMoveConstructible(const Type* type);
// No code of the user's would see it move, so its bytes will do.
bool isTriviallyRelocatable(const Type* type);

// Throws CodeError if there can be no object of this type, as it has a pure virtual function.
void refuseAbstract(const Type* type, Span where);

}  // namespace gridscope::lang
