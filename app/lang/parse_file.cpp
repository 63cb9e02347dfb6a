// The top level of a file, namespaces, and going on after a problem.
#include <algorithm>

#include "app/lang/known_names.hpp"
#include "app/lang/parser.hpp"

namespace gridscope::lang {
namespace {

// _global_ is meant for __global__, and threadId for threadIdx. Empty if nothing is that close.
std::string nearName(std::string_view name, const Scope& scope) {
  std::string bare(name);
  std::erase(bare, '_');
  for (const char* word : {"global", "device", "host", "shared", "constant", "syncthreads", "syncthread"}) {
    if (bare == word) return bare.starts_with("sync") ? "__syncthreads" : "__" + bare + "__";
  }
  return std::string(name.size() < 5 ? "" : scope.findMistyped(name, true));
}

}  // namespace

Parser::Parser(Preprocessed source, Program& program)
    : Cursor(std::move(source.tokens)),
      program_(program),
      types_(program.types),
      missing_headers_(std::move(source.missing_headers)),
      ignored_headers_(std::move(source.ignored_headers)),
      build_(program),
      provenance_(program, build_),
      lower_(program, build_, provenance_, *this, scopes_[0]) {}

void Parser::parse(const Tokens& wanted) {
  program_.startup = startup_frame_.function = build_.newFunction("", {});
  build_.frame = &startup_frame_;
  program_.problems = missing_headers_;
  try {
    scope_ = &scopes_.front();
    while (!atEnd()) declaration(startup_);
    ++at_;
    scopes_[1].used = {scope_};
    scope_ = &scopes_[1];
    declarationsUntilBrace();
    if (!atEnd()) mistake(peek().where, "this }} closes nothing");
    if (!wanted.empty()) {
      at_ = tokens_.size();
      tokens_.insert(tokens_.end(), wanted.begin(), wanted.end());
      tokens_.emplace_back();
      lower_.rvalue(primary());
    }
    build_.finishFunction(std::move(startup_));
    provenance_.finish();
  } catch (const CodeError& error) {
    program_.problems.push_back(placed(error, at_));
    program_.abandoned = true;
  }
  for (const Template& pattern : templates_) {
    if (!pattern.is_kernel || !pattern.functions.empty()) continue;
    KernelTemplate kernel{pattern.scope->prefix + std::string(pattern.name), pattern.where};
    for (const Template::Parameter& parameter : pattern.parameters) {
      kernel.parameters.push_back(
          {std::string(parameter.name), parameter.value_type == nullptr, parameter.default_at != 0});
    }
    program_.kernel_templates.push_back(std::move(kernel));
  }
}

void Parser::declarationsUntilBrace() {
  while (!atEnd() && !at("}")) {
    const size_t start = at_;
    try {
      provenance_.seen.clear();
      declaration(startup_);
    } catch (const CodeError& error) {
      recover(error, start, program_.problems);
    }
  }
}

Diagnostic Parser::placed(const CodeError& error, size_t start) {
  Diagnostic diagnostic = error.diagnostic;
  if (diagnostic.where.line == 0) diagnostic.where = tokens_[std::min(start, tokens_.size() - 1)].where;
  return diagnostic;
}

void Parser::recover(const CodeError& error, size_t start, std::vector<Diagnostic>& problems) {
  const Diagnostic diagnostic = placed(error, start);
  const bool in_library = tokens_[start].where.line == 0;
  if (in_library || diagnostic.obstacle == Obstacle::Limit || ++problem_count_ > 500)
    throw CodeError(diagnostic);
  problems.push_back(diagnostic);
  at_ = start;
  skipStatement();
  for (size_t i = start; i < at_ && !tokens_[i].is("="); ++i) {
    if (tokens_[i].kind == TokenKind::Name) casualties_.try_emplace(tokens_[i].text, diagnostic);
  }
  // With an overload or a specialization lost, a later use of the name might quietly mean another.
  for (size_t i = start; body_ == nullptr && i < at_ && !tokens_[i].is("(") && !tokens_[i].is("{"); ++i) {
    const auto found = scope_->names.find(tokens_[i].text);
    const bool is_last = tokens_[i + 1].is("(") || (tokens_[i + 1].is("<") && tokens_[start].is("template"));
    if (is_last && found != scope_->names.end() && found->second.kind != Symbol::Kind::Namespace)
      scope_->names.erase(found);
  }
}

void Parser::undeclared(const Name& name) {
  if (const auto found = casualties_.find(name.text); found != casualties_.end())
    throw CodeError(found->second);
  const std::string_view alike = name.qualified == name.text ? scope_->findMistyped(name.text) : "";
  if (alike.size() > 3) mistake(name.where, "{} is not declared; did you mean {}?", name.text, alike);
  if (name.qualified.starts_with("std::") || isLibraryName(name.text))
    unsupported(name.where, name.qualified);
  if (!missing_headers_.empty()) throw CodeError(missing_headers_[0]);
  const Scope& standard = *scopes_[0].names.at("std").scope;
  if (standard.names.contains(name.text))
    mistake(name.where, "{0} is not declared; did you mean std::{0}?", name.text);
  if (ignored_headers_.empty()) {
    const std::string near = nearName(name.text, *scope_);
    mistake(name.where, "{} is not declared{}", name.qualified,
            near.empty() ? "" : "; did you mean " + near + "?");
  }
  std::string headers;
  for (const std::string& header :
       std::span(ignored_headers_).last(std::min<size_t>(ignored_headers_.size(), 4)))
    headers += fmt::format("{}<{}>", headers.empty() ? "" : " or ", header);
  unsupported(name.where,
              fmt::format("{} is not declared; it may come from {}, which", name.qualified, headers));
}

Scope* Parser::newScope(Scope* parent) {
  return &scopes_.emplace_back(Scope{.parent = parent, .prefix = parent != nullptr ? parent->prefix : ""});
}

Scope* Parser::home() const {
  Scope* scope = scope_;
  while (scope->binds_arguments) scope = scope->parent;
  return scope;
}

void Parser::declare(std::string_view name, Symbol symbol, Span where) {
  if (name.empty()) return;
  const auto [found, is_new] = home()->names.try_emplace(name, symbol);
  if (is_new) return;
  // A variable may hide a struct of its name, and a typedef may be repeated.
  const bool hides = found->second.kind == Symbol::Kind::Type &&
                     (symbol.kind != Symbol::Kind::Type || symbol.type == found->second.type);
  if (!hides) mistake(where, "{} is already declared here", name);
  found->second = std::move(symbol);
}

void Parser::namespaceDefinition() {
  const Scoped outer(scope_, scope_);
  if (atName() && peek(1).is("=")) {
    const Token& alias = next();
    next();
    const Name target = name();
    if (!target.symbol) undeclared(target);
    declare(alias.text, *target.symbol, alias.where);
    return expect(";");
  }
  if (body_ != nullptr || scope_->owner != nullptr)
    mistake(peek().where, "a namespace cannot be defined here");
  while (atName()) {
    const Token& part = next();
    if (!scope_->names.contains(part.text)) {
      Scope* inner = newScope(scope_);
      inner->prefix += std::string(part.text) + "::";
      if (inner->prefix.size() > 1024)
        overLimit(part.where, "namespaces are named or nested past the limit of 1,024 characters");
      if (scope_ == &scopes_.front() && part.is("std")) inner->used = {scope_};  // std::printf is printf
      declare(part.text, {.kind = Symbol::Kind::Namespace, .scope = inner}, part.where);
    }
    const Symbol& symbol = scope_->names.at(part.text);
    if (symbol.kind != Symbol::Kind::Namespace) mistake(part.where, "{} is already declared here", part.text);
    scope_ = symbol.scope;
    accept("::");
  }
  expect("{");
  declarationsUntilBrace();
  expect("}");
}

void Parser::usingDeclaration() {
  if (atName() && peek(1).is("=")) {
    const Token& alias = next();
    next();
    declare(alias.text, {Symbol::Kind::Type, typeId()}, alias.where);
    return expect(";");
  }
  const bool whole = accept("namespace");
  const Name used = name();
  if (!used.symbol) undeclared(used);
  if (!whole) {
    Symbol& symbol = home()->names.try_emplace(used.text, *used.symbol).first->second;
    symbol.overloads.insert(symbol.overloads.end(), used.symbol->overloads.begin(),
                            used.symbol->overloads.end());
  } else if (used.symbol->kind != Symbol::Kind::Namespace) {
    mistake(used.where, "{} is not a namespace", used.qualified);
  } else if (std::ranges::find(scope_->used, used.symbol->scope) == scope_->used.end()) {
    if (scope_->used.size() >= 32) overLimit(used.where, "a scope uses over the limit of 32 namespaces");
    scope_->used.push_back(used.symbol->scope);
  }
  expect(";");
}

}  // namespace gridscope::lang
