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
  for (const Scope* scope = this; scope != nullptr; scope = scope->parent) {
    if (std::optional<Symbol> symbol = scope->findInside(name)) return symbol;
  }
  return std::nullopt;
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
