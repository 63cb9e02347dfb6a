// How objects start, are copied and end.
#include <algorithm>

#include "app/lang/class_facts.hpp"
#include "app/lang/lowering.hpp"

namespace gridscope::lang {
namespace {

using Style = Initializer::Style;

bool isText(const Expr& expr, const Type* type) {
  return type->is(Kind::Array) && type->element->isScalar() && type->element->size() == 1 &&
         expr.variable != nullptr && expr.variable->storage == Storage::Literal;
}

bool isFilledByList(const Type* type) {
  return type->is(Kind::Array) || (type->is(Kind::Struct) && type->members->constructors.empty() &&
                                   type->members->lost_constructor == nullptr);
}

// The part of an object that is its base.
Expr asBase(Expr object, const Type* base) {
  object.is_expiring = object.is_expiring || object.form == Expr::Form::Value;
  object.form = Expr::Form::Place;
  object.type = base;
  return object;
}

// The std::initializer_list that one of its constructors takes, if any.
const Type* listTakenBy(const Type* type) {
  for (const Callable* constructor : type->members->constructors) {
    const std::vector<const Type*>& parameters = constructor->type->parameters;
    if (parameters.size() == 2 && parameters[1]->name.starts_with("std::initializer_list<"))
      return parameters[1];
  }
  return nullptr;
}

}  // namespace

Expr Lowering::construct(const Type* type, Initializer initializer) {
  const Span where = initializer.where;
  if (!type->isAggregate()) {
    if (initializer.arguments.size() > 1) mistake(where, "{} takes one value", type->name);
    if (initializer.arguments.empty()) return value(type, build_.constant(0), where);
    const Expr& only = initializer.arguments[0];
    return only.form == Expr::Form::List ? value(type, convert(only, type), where) : cast(only, type, where);
  }
  if (type->is(Kind::Array)) unsupported(where, "a temporary array");
  Node* home = temporary(type, where);
  Expr fresh = value(
      type,
      build_.sequence({initialize(home, type, std::move(initializer), {}), startTemporary(home, type), home}),
      where);
  fresh.home = home;
  return fresh;
}

Node* Lowering::initialize(Node* address, const Type*& type, Initializer initializer, Span target) {
  const auto level = deeper(depth_, initializer.where);
  Exprs& arguments = initializer.arguments;
  const Span where = initializer.where;
  if (type->is(Kind::Reference)) {
    if (arguments.size() != 1) mistake(where, "a reference needs something to refer to");
    return build_.store(address, convert(arguments[0], type), types_.of(Scalar::U64), {});
  }
  if (type->isScalar()) {
    if (initializer.style == Style::None) return build_.constant(0);
    Node* first =
        initializer.style == Style::Copy ? convert(arguments[0], type) : construct(type, initializer).node;
    return build_.store(address, first, type, target);
  }
  if (!type->is(Kind::Array) && type->size() == 0)
    mistake(where, "there can be no object of type {} here", type->name);
  if (initializer.style != Style::List && arguments.size() == 1 && arguments[0].form == Expr::Form::List) {
    return initialize(address, type, {Style::List, arguments[0].items, where}, target);
  }
  if (initializer.style == Style::List && type->plain->name.starts_with("std::initializer_list<") &&
      !arguments.empty())
    return listElements(address, type, std::move(initializer));
  if (arguments.size() == 1 && isText(arguments[0], type)) {
    const Expr& text = arguments[0];
    if (type->count == 0) type = types_.arrayOf(type->element, text.type->count);
    if (type->count < text.type->count) mistake(where, "this text does not fit in {}", type->name);
    return build_.sequence({build_.make({.op = Op::Clear, .bits = type->size(), .a = address}),
                            build_.copy(address, {}, text.node, {}, text.type)});
  }
  if (arguments.size() == 1 && type->is(Kind::Struct) && arguments[0].type->derivesFrom(type)) {
    if (arguments[0].type->plain != type->plain)
      arguments[0] = asBase(arguments[0], types_.qualifiedLike(type->plain, arguments[0].type));
    return copyObject(address, arguments[0], type, target, false);
  }
  if (arguments.size() == 1 && type->is(Kind::Struct) &&
      conversionTo(arguments[0].type, type, true) != nullptr)
    return copyObject(address, unwrapped(arguments[0], type, true), type, target, false);
  if (!isFilledByList(type)) return callConstructor(address, type, std::move(initializer));
  if (initializer.style != Style::List && !arguments.empty()) {
    mistake(where, "{} cannot be made from {}; give its parts in braces", type->name,
            rvalue(arguments[0]).type->name);
  }
  Steps steps;
  std::span<const Expr> items = arguments;
  const u64 filled = fill(address, type, items, steps, where);
  if (!items.empty()) mistake(items[0].where, "there are more values than {} holds", type->name);
  if (type->is(Kind::Array) && type->count == 0) type = types_.arrayOf(type->element, filled);
  if (type->size() == 0) mistake(where, "this array needs a length");
  if (initializer.style != Style::None) {
    steps.insert(steps.begin(), build_.make({.op = Op::Clear, .bits = type->size(), .a = address}));
  }
  return build_.sequence(std::move(steps));
}

// A std::initializer_list points to an unnamed array.
Node* Lowering::listElements(Node* address, const Type* list, Initializer initializer) {
  const Type* array = types_.arrayOf(list->members->arguments[0].type, initializer.arguments.size());
  Node* elements = temporary(array, initializer.where);
  const Type* word = types_.of(Scalar::U64);
  return build_.sequence({initialize(elements, array, std::move(initializer), {}),
                          startTemporary(elements, array), build_.store(address, elements, word, {}),
                          build_.store(build_.offset(address, 8), build_.constant(array->count), word, {})});
}

// Takes as many items as fit, which is how inner braces may be left out. Returns how many parts they filled.
u64 Lowering::fill(Node* address, const Type* type, std::span<const Expr>& items, Steps& steps, Span where) {
  const auto take = [&](Node* part, const Type* part_type) {
    const Expr& item = items[0];
    const bool fits =
        item.form == Expr::Form::List || item.type->plain == part_type->plain || isText(item, part_type);
    if (isFilledByList(part_type) && !fits) {
      if (fill(part, part_type, items, steps, where) == 0)
        mistake(item.where, "{} holds no values", part_type->name);
      return;
    }
    steps.push_back(initialize(part, part_type, {Style::Copy, {item}, item.where}, {}));
    items = items.subspan(1);
  };
  u64 filled = 0;
  if (type->is(Kind::Array)) {
    const u64 stride = type->element->size();
    for (; !items.empty() && (type->count == 0 || filled < type->count); ++filled) {
      take(build_.offset(address, filled * stride), type->element);
    }
    if (filled < type->count && type->has(&StructLayout::constructs)) {
      steps.push_back(forElements("__construct_all", types_.arrayOf(type->element, type->count - filled),
                                  {build_.offset(address, filled * stride)}, where));
    }
    return filled;
  }
  for (const Field& field : type->record->fields) {
    if (!items.empty()) {
      take(build_.offset(address, field.offset),
           field.is_indirect ? types_.referenceTo(field.type->element) : field.type);
      ++filled;
    } else if (type->record->constructs) {
      steps.push_back(initializeField(address, type, field, nullptr));
    }
    if (type->record->is_union) break;
  }
  if (type->members->isPolymorphic()) steps.push_back(setVirtualTable(address, type));
  return filled;
}

Node* Lowering::initializeField(Node* object, const Type* owner, const Field& field,
                                const Initializer* given) {
  Initializer initializer = given != nullptr ? *given : Initializer{};
  if (given == nullptr && field.initializer_at != 0)
    initializer = replay_.initializerAt(field.initializer_at, place(owner->plain, object, {}));
  const Type* type = field.is_indirect ? types_.referenceTo(field.type->element) : field.type;
  return initialize(build_.offset(object, field.offset), type, std::move(initializer), {});
}

Node* Lowering::callConstructor(Node* address, const Type* type, Initializer initializer) {
  const Span where = initializer.where;
  Exprs& arguments = initializer.arguments;
  Steps steps;
  const bool braced = initializer.style == Style::List;
  if (initializer.style != Style::None && arguments.empty()) {
    steps.push_back(build_.make({.op = Op::Clear, .bits = type->size(), .a = address}));
  }
  const Type* list = braced && !arguments.empty() ? listTakenBy(type) : nullptr;
  const auto is_element = [&](const Expr& item) {
    return item.form == Expr::Form::List || cost(item, list->members->arguments[0].type, true);
  };
  if (list != nullptr && std::ranges::all_of(arguments, is_element)) {
    arguments = {construct(list, initializer)};
  }
  arguments.insert(arguments.begin(), place(type->plain, address, where));
  Overloads constructors{.name = type->plain->name,
                         .candidates = type->members->constructors,
                         .lost = type->members->lost_constructor};
  if (initializer.style == Style::Copy)
    std::erase_if(constructors.candidates, [](const Callable* one) { return one->is_explicit; });
  Callable* chosen = choose(constructors, arguments, First::Object, initializer.style != Style::Copy);
  if (chosen == nullptr) refuseCall(constructors, arguments, First::Object, where);
  steps.push_back(invoke(*chosen, std::move(arguments), where, braced).node);
  return build_.sequence(std::move(steps));
}

Node* Lowering::forElements(std::string_view function, const Type* array, const Steps& addresses,
                            Span where) {
  const Type* element = array->innermost()->plain;
  Exprs arguments;
  for (Node* address : addresses) arguments.push_back(value(types_.pointerTo(element), address, where));
  arguments.push_back(constant(Scalar::U64, array->size() / element->size()));
  return callLibrary(function, std::move(arguments), where).node;
}

Node* Lowering::copyObject(Node* to, const Expr& source, const Type* type, Span target, bool assigns) {
  const auto level = deeper(depth_, target);
  Steps steps;
  if (type->is(Kind::Struct) && type->record->fields.empty() && !type->record->copies &&
      !type->record->destroys)
    return source.node;  // as a base, it has no room of its own
  if (source.form == Expr::Form::Value && !assigns && source.home != nullptr &&
      (type->has(&StructLayout::copies) || type->has(&StructLayout::destroys)))
    return makeInPlace(source, to);
  if (source.form == Expr::Form::Value && !assigns && type->has(&StructLayout::destroys)) {
    Node* from = build_.held(source.node, steps);
    steps.insert(steps.end(),
                 {build_.copy(to, target, from, source.where, type), adoptTemporary(from, type)});
    return build_.sequence(std::move(steps));
  }
  if (!type->has(&StructLayout::copies) || (source.form == Expr::Form::Value && !assigns))
    return build_.copy(to, target, source.node, source.where, type, source.type);
  if (type->is(Kind::Array))
    return forElements(assigns ? "__assign_all" : "__copy_all", type, {to, source.node}, target);
  const bool moves = source.form == Expr::Form::Value || source.is_expiring;
  const Exprs operands{place(type->plain, to, target), source};
  const Scope& members = *type->members;
  Overloads own{"", !assigns                              ? members.constructors
                    : members.names.contains("operator=") ? members.names.at("operator=").overloads
                                                          : std::vector<Callable*>()};
  std::erase_if(own.candidates, [&](const Callable* candidate) {
    const std::vector<const Type*>& parameters = candidate->type->parameters;
    return parameters.size() < 2 || parameters[1]->referent()->plain != type->plain ||
           (moves && members.defaults_move && !parameters[1]->isRvalueReference());
  });
  if (Callable* chosen = choose(own, operands, First::Object, false))
    return invoke(*chosen, operands, source.where).node;
  if (!moves && lacksImplicitCopy(type))
    mistake(source.where, "{} declares a move but no copy, so it cannot be copied; this may need std::move",
            type->plain->name);
  const Expr from = place(source.type, build_.held(source.node, steps), source.where);
  for (const Field& part : type->record->fields) {
    if (part.name == kVirtualTableField) continue;
    Expr value = field(from, part, source.where);
    value.is_expiring = moves && movesMembers(type);
    steps.push_back(copyObject(build_.offset(to, part.offset), value, part.type, target, assigns));
  }
  if (!assigns) steps.push_back(setVirtualTable(to, type));
  return build_.sequence(std::move(steps));
}

Node* Lowering::assignObject(const Expr& target, const Expr& source) {
  const Type* type = target.type;
  for (const Field& part : type->record->fields) {
    if (part.type->innermost()->is_const && !type->members->names.contains("operator="))
      mistake(target.where, "{} cannot be assigned, as its member {} is const", type->plain->name, part.name);
  }
  Expr from = source.type->plain == type->plain ? source
              : source.type->derivesFrom(type)
                  ? asBase(source, types_.qualifiedLike(type->plain, source.type))
                  : value(type, convert(source, type), source.where);
  Steps steps;
  from.node = build_.held(from.node, steps);
  Node* to = build_.held(target.node, steps);
  steps.push_back(copyObject(to, from, type, target.where, true));
  steps.push_back(to);
  return build_.sequence(std::move(steps));
}

Node* Lowering::destroy(Node* address, const Type* type, Span where) {
  if (!type->has(&StructLayout::destroys)) return build_.constant(0);
  if (type->is(Kind::Array)) return forElements("__destroy_all", type, {address}, where);
  Steps steps{setVirtualTable(address, type)};
  if (Callable* destructor = type->members->destructor) {
    steps.push_back(invoke(*destructor, {place(type->plain, address, where)}, where).node);
  }
  const std::vector<Field>& fields = type->record->fields;
  for (size_t i = fields.size(); i-- > 0;) {
    steps.push_back(destroy(build_.offset(address, fields[i].offset), fields[i].type, where));
  }
  return build_.sequence(std::move(steps));
}

}  // namespace gridscope::lang
