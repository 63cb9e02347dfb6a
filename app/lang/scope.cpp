#include "app/lang/scope.hpp"

#include <algorithm>

namespace gridscope::lang {
namespace {

// Nearest first, and each once, as namespaces may use each other.
std::vector<const Scope*> withUsed(const Scope* scope) {
  std::vector<const Scope*> all{scope};
  for (size_t i = 0; i < all.size(); ++i) {
    for (const Scope* used : all[i]->used) {
      if (std::ranges::find(all, used) == all.end()) all.push_back(used);
    }
  }
  return all;
}

}  // namespace

std::string spelled(const TemplateArguments& arguments) {
  std::string text;
  for (const TemplateArgument& argument : arguments) {
    text += (text.empty() ? "" : ", ") +
            (argument.value ? std::to_string(i64(*argument.value)) : argument.type->name);
  }
  return "<" + text + ">";
}

void addAssociatedNamespaces(const Type* type, std::set<const Scope*>& namespaces) {
  std::set<const Type*> seen{nullptr};
  for (std::vector<const Type*> pending{type}; !pending.empty();) {
    const Type* part = pending.back();
    pending.pop_back();
    if (!seen.insert(part).second) continue;
    pending.push_back(part->element);
    if (part->members == nullptr) continue;
    const Scope* around = part->members;
    while (!around->is_namespace) around = around->parent;
    namespaces.insert(around);
    if (part->record != nullptr) pending.push_back(part->record->base);
    for (const TemplateArgument& argument : part->members->arguments) pending.push_back(argument.type);
  }
}

std::optional<Symbol> Scope::findInside(std::string_view name) const {
  if (used.empty()) {
    const auto found = names.find(name);
    return found == names.end() ? std::nullopt : std::optional(found->second);
  }
  std::optional<Symbol> result;
  for (const Scope* scope : withUsed(this)) {
    const auto found = scope->names.find(name);
    if (found == scope->names.end()) continue;
    const Symbol& symbol = found->second;
    if (result) {
      result->overloads.insert(result->overloads.end(), symbol.overloads.begin(), symbol.overloads.end());
    } else if (result = symbol; symbol.kind != Symbol::Kind::Functions || owner != nullptr) {
      break;
    }
  }
  return result;
}

std::optional<Symbol> Scope::find(std::string_view name) const {
  std::optional<Symbol> in_dependent_base;  // a last resort, which some compilers allow
  for (const Scope* scope = this; scope != nullptr; scope = scope->parent) {
    std::optional<Symbol> symbol = scope->findInside(name);
    if (!symbol) continue;
    if (!scope->has_dependent_base || scope->names.contains(name)) return symbol;
    if (!in_dependent_base) in_dependent_base = std::move(symbol);
  }
  return in_dependent_base;
}

std::string_view Scope::findMistyped(std::string_view name, bool by_a_letter) const {
  const auto alike = [](char a, char b) { return (a | 32) == (b | 32); };
  for (const Scope* scope : withUsed(this)) {
    for (const auto& [known, symbol] : scope->names) {
      const auto head = size_t(std::ranges::mismatch(known, name, alike).in1 - known.begin());
      const size_t longer = std::max(known.size(), name.size());
      if (head == longer) return known;
      const size_t tail = longer - head - 1;
      if (by_a_letter && tail + head <= std::min(known.size(), name.size()) &&
          known.ends_with(name.substr(name.size() - tail)))
        return known;
    }
  }
  return parent == nullptr ? "" : parent->findMistyped(name, by_a_letter);
}

}  // namespace gridscope::lang
