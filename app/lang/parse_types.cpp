// Names, specifiers and declarators.
#include <algorithm>

#include "app/lang/constants.hpp"
#include "app/lang/literals.hpp"
#include "app/lang/parser.hpp"

namespace gridscope::lang {
namespace {

using Words = std::set<std::string_view>;

bool isNumberWord(const Token& token) {
  static const Words words{"void", "bool",  "char",   "short",  "int",
                           "long", "float", "double", "signed", "unsigned"};
  return words.contains(token.text);
}

bool isTypeWord(const Token& token) {
  static const Words words{"struct",   "class", "union",    "enum",    "auto",
                           "decltype", "const", "volatile", "typename"};
  return isNumberWord(token) || words.contains(token.text);
}

bool isModifier(const Token& token) {
  static const Words words{
      "const",    "volatile",     "typename",      "static",          "extern",
      "typedef",  "constexpr",    "inline",        "explicit",        "friend",
      "mutable",  "virtual",      "register",      "__global__",      "__device__",
      "__host__", "__shared__",   "__constant__",  "__managed__",     "__inline__",
      "__inline", "__noinline__", "__forceinline", "__forceinline__", "__grid_constant__"};
  return words.contains(token.text);
}

bool isAttribute(const Token& token) {
  static const Words words{"__attribute__", "__declspec", "__launch_bounds__",
                           "__align__",     "alignas",    "_Pragma"};
  return words.contains(token.text);
}

bool isPointerQualifier(const Token& token) {
  return token.is("const") || token.is("volatile") || token.is("__restrict__") || token.is("__restrict");
}

}  // namespace

Parser::Name Parser::name() {
  const size_t start = at_;
  Name result;
  for (const Scope* inside = accept("::") ? (file_scope_ != nullptr ? file_scope_ : &scopes_.front())
                                          : nullptr;
       ; result.qualified += "::") {
    result.text = at("operator") ? operatorName() : expectName().text;
    result.qualified += result.text;
    result.symbol = inside != nullptr ? inside->findInside(result.text) : scope_->find(result.text);
    // Before ::, a variable does not hide a namespace.
    for (const Scope* outer = scope_; outer != nullptr && inside == nullptr && at("::") && result.symbol &&
                                      result.symbol->kind < Symbol::Kind::Type;
         outer = outer->parent)
      result.symbol = outer->findInside(result.text).value_or(*result.symbol);
    if (result.symbol && result.symbol->problem != nullptr && result.symbol->overloads.empty())
      throw CodeError(*result.symbol->problem);
    const Type* type =
        result.symbol && result.symbol->kind == Symbol::Kind::Type ? result.symbol->type : nullptr;
    if (result.symbol && result.symbol->pattern != nullptr && at("<")) {
      type = instantiateStruct(*result.symbol->pattern, templateArguments());
      result.symbol = Symbol{Symbol::Kind::Type, type};
    }
    result.where = since(start);
    if (!result.symbol || !at("::") || (!atName(1) && !peek(1).is("operator"))) return result;
    if (type != nullptr && type->is_dependent)
      unsupported(result.where, "a member type of a template's parameter, in a signature,");
    inside = type != nullptr ? type->members : result.symbol->scope;
    if (inside == nullptr) return result;
    next();
  }
}

bool Parser::startsType() {
  if (isTypeWord(peek())) return true;
  if (!atName() && !(at("::") && atName(1))) return false;
  const Scoped rewind(at_, at_);
  const std::optional<Symbol> symbol = name().symbol;
  return symbol && (symbol->kind == Symbol::Kind::Type || symbol->kind == Symbol::Kind::Template);
}

// Unlike int(x) and dim3{1, 2}, which are expressions.
bool Parser::startsTypeId() {
  if (!startsType()) return false;
  if (isTypeWord(peek()) && !isNumberWord(peek())) return true;
  const Scoped rewind(at_, at_);
  isNumberWord(peek()) ? numberType() : namedType();
  if (!at("(")) return !at("{");
  if (!peek(1).is("*") && !peek(1).is("&")) return false;
  skipBrackets();
  return at("[") || at("(");
}

bool Parser::startsDeclaration() {
  return isModifier(peek()) || isAttribute(peek()) || at("using") || at("namespace") || at("static_assert") ||
         startsTypeId();
}

// 0 if that depends on a template's arguments, which are not known yet.
u64 Parser::launchBounds() {
  const Scoped rewind(at_, at_);
  try {
    expect("(");
    return lower_.wholeConstant(assignment(), "a bound");
  } catch (const CodeError&) {
    return 0;
  }
}

u64 Parser::attributes() {
  u64 alignment = 1;
  while (isAttribute(peek()) || (at("[") && peek(1).is("["))) {
    if (accept("__align__") || accept("alignas")) {
      expect("(");
      const Span where = peek().where;
      alignment = startsTypeId() ? typeId()->alignment() : lower_.wholeConstant(assignment(), "an alignment");
      if (!std::has_single_bit(alignment) || alignment > 4096)
        mistake(where, "an alignment is a power of two up to 4,096");
      expect(")");
      continue;
    }
    if (accept("__launch_bounds__")) {
      launch_bounds_ = launchBounds();
    } else if (!at("[")) {
      next();
    }
    const size_t start = at_;
    skipBrackets();
    for (size_t i = start; i < at_; ++i) {
      if (tokens_[i].is("aligned") && tokens_[i + 2].kind == TokenKind::Number && tokens_[i + 3].is(")") &&
          std::has_single_bit(readLiteral(tokens_[i + 2]).bits))
        alignment = std::min<u64>(readLiteral(tokens_[i + 2]).bits, 4096);
      else if (tokens_[i].is("packed") || tokens_[i].is("aligned"))
        unsupported(tokens_[i].where, fmt::format("the attribute {}", tokens_[i].text));
    }
  }
  return alignment;
}

const Type* Parser::numberType() {
  const size_t start = at_;
  std::multiset<std::string_view> words;
  for (; isNumberWord(peek()) || (at("const") && isNumberWord(peek(1))); next()) words.insert(peek().text);
  const bool is_const = words.erase("const") > 0;
  const size_t longs = words.erase("long");
  const bool is_unsigned = words.erase("unsigned") > 0;
  const bool is_signed = words.erase("signed") > 0;
  if (words.contains("short")) words.erase("int");
  std::string base(words.empty() ? "int" : *words.begin());
  const bool whole = base == "int" || base == "short" || base == "char";
  const size_t most_longs = base == "int" ? 2 : base == "double" ? 1 : 0;
  if (words.size() > 1 || longs > most_longs || (is_unsigned && is_signed) ||
      (!whole && (is_unsigned || is_signed))) {
    mistake(since(start), "these words do not make a type");
  }
  if (base == "int" && longs > 0) base = longs == 1 ? "long" : "long long";
  const Type* type = types_.named((is_unsigned                   ? "unsigned "
                                   : is_signed && base == "char" ? "signed "
                                                                 : "") +
                                  base);
  return is_const ? types_.constOf(type) : type;
}

const Type* Parser::namedType() {
  if (accept("auto")) {
    if (autos_.empty()) return types_.placeholder(kAutoPlaceholder);
    const Type* type = autos_.back();
    autos_.pop_back();
    return type;
  }
  if (at("struct") || at("class") || at("union")) return structSpecifier();
  if (at("enum")) return enumSpecifier();
  if (peek().where.line == 0 && accept("__element_of")) {  // for the library: of T[], else T itself
    expect("(");
    const Type* type = typeId();
    expect(")");
    return type->is(Kind::Array) ? type->element : type;
  }
  if (accept("decltype")) {
    const Scoped quiet(unevaluated_, true);
    const Scoped greater(greater_closes_, false);
    if (in_signature_) unsupported(previous().where, "decltype in a template's signature");
    expect("(");
    const Type* type = expression().type;
    expect(")");
    return type;
  }
  if (at("thread_local")) unsupported(peek().where, peek().text);
  if (!atName() && !at("::")) refuse("a type");
  const Name found = name();
  if (!found.symbol) undeclared(found);
  if (found.symbol->kind == Symbol::Kind::Template)
    unsupported(found.where, found.qualified + " without its <arguments>");
  if (found.symbol->kind != Symbol::Kind::Type)
    mistake(found.where, "expected a type, but found {}", found.qualified);
  return found.symbol->type;
}

Parser::Specifiers Parser::specifiers() {
  const auto level = deeper(nesting_, peek().where);
  Specifiers result;
  for (;;) {
    result.alignment = std::max(result.alignment, attributes());
    if (isModifier(peek())) {
      result.words.insert(next().text);
      if (previous().is("extern") && peek().kind == TokenKind::String) next();
      continue;
    }
    if (result.type != nullptr) break;
    if (result.has("__global__") && atName() && peek(1).is("("))
      mistake(peek().where, "a kernel needs its result type: __global__ void {}(...)", peek().text);
    const Type* owner = home()->owner;
    const auto own = owner != nullptr && peek(1).is("(") && !peek(2).is("*") ? home()->findInside(peek().text)
                                                                             : std::nullopt;
    const bool outside =
        peek(1).is("::") && (peek(2).is("~") || (peek(2).is(peek().text) && peek(3).is("(")));
    if (at("operator") && owner == nullptr)
      unsupported(peek().where, "a conversion operator outside its struct");
    if (accept("operator")) {
      result.words.insert("conversion");
      result.type = specifiers().type;
      while (accept("*")) result.type = types_.pointerTo(result.type);
      return result;
    }
    if ((own && own->kind == Symbol::Kind::Type && own->type == owner) || (owner != nullptr && at("~")) ||
        outside) {
      result.words.insert("special");  // a constructor or destructor
      result.type = types_.named("void");
      return result;
    }
    result.type = isNumberWord(peek()) ? numberType() : namedType();
  }
  if (result.has("const")) result.type = types_.constOf(result.type);
  return result;
}

const Type* Parser::typeId() {
  const Declarator declared = declarator(specifiers().type, false);
  if (!declared.name.empty())
    mistake(declared.where, "expected only a type, but found the name {}", declared.name);
  return declared.type;
}

std::string_view Parser::operatorName() {
  next();
  if ((at("new") || at("delete")) && home()->owner != nullptr) {
    const bool is_new = next().is("new");
    if (!accept("[")) return is_new ? "operator new" : "operator delete";
    expect("]");
    return is_new ? "operator new[]" : "operator delete[]";
  }
  if (peek().kind != TokenKind::Punctuator)
    unsupported(peek().where, fmt::format("operator {}", peek().text));
  std::string spelling(next().text);
  if (spelling == "," || (spelling == "&" && peek(1).is(")")))
    unsupported(previous().where, "operator" + spelling);
  if (spelling == "(" || spelling == "[" || (spelling == ">" && at(">"))) spelling += next().text;
  return program_.texts.keep("operator" + spelling);
}

void Parser::declaratorName(Declarator& declared) {
  for (const Scope* outer = scope_; atName() && peek(1).is("::"); outer = declared.qualifier) {
    const Token& part = next();
    const std::optional<Symbol> symbol = outer->find(part.text);
    declared.qualifier = !symbol                              ? nullptr
                         : symbol->kind == Symbol::Kind::Type ? symbol->type->members
                                                              : symbol->scope;
    if (declared.qualifier == nullptr) undeclared({{}, part.text, std::string(part.text), part.where});
    next();
  }
  const bool is_destructor = at("~") && atName(1) && accept("~");
  declared.where = peek().where;
  if (at("operator"))
    declared.name = operatorName();
  else if (atName())
    declared.name = next().text;
  if (is_destructor) declared.name = "~";
  if (declared.name.empty() || !at("<")) return;
  if (!in_specialization_) unsupported(declared.where, "defining a template's member outside it");
  declared.specialized_for = templateArguments();
}

Parser::Declarator Parser::declarator(const Type* type, bool may_be_variable) {
  const auto level = deeper(nesting_, peek().where);
  for (;;) {
    if (accept("*"))
      type = types_.pointerTo(type);
    else if (accept("&"))
      type = types_.referenceTo(type);
    else if (accept("&&"))
      type = types_.referenceTo(type, true);
    else if (at("..."))
      unsupported(peek().where, "a parameter pack");
    else if (!isPointerQualifier(peek()))
      break;
    else if (next().is("const"))
      type = types_.constOf(type);
  }
  Declarator declared{.where = previous().where};
  if (type->referent()->is(Kind::Placeholder) && !in_signature_ && accept("[")) {
    do declared.bindings.push_back(expectName());
    while (accept(","));
    expect("]");
    declared.name = program_.texts.keep(fmt::format("[{}, ...]", declared.bindings[0].text));
    declared.type = type;
    return declared;
  }
  if (!at("(") || (!peek(1).is("*") && !peek(1).is("&"))) {
    declaratorName(declared);
    const Scoped qualified(scope_, declared.qualifier != nullptr ? declared.qualifier : scope_);
    declared.type = suffixes(type, declared, may_be_variable);
    attributes();
    return declared;
  }
  // In (*p)[4], what follows the parentheses applies first.
  const size_t inner = at_ + 1;
  skipBrackets();
  type = suffixes(type, declared, false);
  const Scoped resume(at_, inner);
  declared = declarator(type, false);
  expect(")");
  return declared;
}

const Type* Parser::suffixes(const Type* type, Declarator& declared, bool may_be_variable) {
  const auto level = deeper(nesting_, peek().where);
  const Scoped greater(greater_closes_, false);
  if (at("(")) {
    const size_t open = at_++;
    // Matrix m(3, 4) is a variable.
    const bool is_unknown = body_ == nullptr && atName() && !scope_->find(peek().text) && !peek(1).is("(");
    if (!may_be_variable || at(")") || at("...") || is_unknown || startsDeclaration())
      return parameterList(type, declared);
    at_ = open;
  }
  if (!accept("[")) return type;
  u64 count = 0;
  const size_t start = at_;
  if (!at("]")) {
    const Expr length = lower_.rvalue(assignment());
    if (length.type->isInteger() && !evaluateConstant(*length.node) && body_ != nullptr) {
      if (!may_be_variable) unsupported(length.where, "an inner array length that is not a constant");
      declared.length = length;
    } else {
      count = lower_.wholeConstant(length, "an array's length");
      if (i64(count) <= 0)
        mistake(length.where, "an array's length must be at least 1, and this is {}", i64(count));
    }
  }
  const Type* placeholder = placeholderSince(start);
  expect("]");
  return types_.arrayOf(suffixes(type, declared, false), count, placeholder);
}

const Type* Parser::parameterList(const Type* result, Declarator& declared) {
  std::vector<const Type*> types;
  bool is_variadic = false;
  if (at("void") && peek(1).is(")")) next();
  for (bool more = !at(")"); more && !(is_variadic = accept("...")); more = accept(",")) {
    const Declarator parameter = declarator(specifiers().type, false);
    const Type* type = parameter.type;
    if (type->is(Kind::Void)) mistake(parameter.where, "a parameter cannot be void");
    if (type->is_dependent && !in_signature_) unsupported(parameter.where, "an auto parameter");
    if (type->is(Kind::Array) || type->is(Kind::Function)) type = types_.decayed(type);
    types.push_back(type->plain);
    declared.parameters.push_back({parameter.name, type, parameter.where});
    if (!accept("=")) continue;
    declared.parameters.back().default_at = at_;
    skipUntil({","});
  }
  expect(")");
  declared.is_const_method = accept("const");
  if (accept("noexcept") && at("(")) skipBrackets();
  if (accept("throw")) skipBrackets();
  if (accept("->")) result = typeId();
  while (accept("override") || accept("final")) {
  }
  return types_.function(result->plain, std::move(types), is_variadic);
}

const Type* Parser::placeholderSince(size_t start) {
  for (size_t i = start; in_signature_ && i < at_; ++i) {
    const std::optional<Symbol> symbol = scope_->find(tokens_[i].text);
    if (symbol && symbol->placeholder != nullptr && at_ == start + 1) return symbol->placeholder;
    if (symbol && (symbol->placeholder != nullptr ||
                   (symbol->kind == Symbol::Kind::Type && symbol->type->is_dependent)))
      return types_.placeholder(kUndeducedPlaceholder);
  }
  return nullptr;
}

}  // namespace gridscope::lang
