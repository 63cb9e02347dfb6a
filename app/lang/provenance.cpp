#include "app/lang/provenance.hpp"

#include <algorithm>

namespace gridscope::lang {
namespace {

bool within(Span inner, Span outer) {
  return inner.file == outer.file && inner.begin >= outer.begin && inner.end <= outer.end;
}

bool isVariableOrMember(const Node* address) {
  if (address->op == Op::Offset) return address->b->op == Op::Constant && isVariableOrMember(address->a);
  return address->op == Op::Address ||
         (address->op == Op::Get && address->variable->storage == Storage::Local);
}

// It can be evaluated an extra time, wherever its statement can, without harm.
bool isHarmless(const Node* node) {
  switch (node->op) {
    case Op::Constant:
    case Op::Get: return true;
    case Op::Load: return isVariableOrMember(node->a);
    case Op::Widen:
    case Op::Narrow:
    case Op::Convert: return isHarmless(node->a);
    case Op::Binary: return !divides(node->arithmetic) && isHarmless(node->a) && isHarmless(node->b);
    default: return false;
  }
}

bool isShapeOrSize(const Type* type) { return type->isArithmetic() || type->plain->name == "dim3"; }

}  // namespace

bool Provenance::isListening() const {
  const Function& function = *builder_.frame->function;
  return function.side != Side::Device && !function.is_library;
}

void Provenance::see(const Seen& thing) {
  if (isListening() && seen.size() < 64) seen.push_back(thing);
}

void Provenance::suspect(const Suspect& suspect) {
  if (suspect.kind == Suspect::Kind::Quotient) {
    const auto is_dividend = [&](Span sum) { return within(sum, suspect.left); };
    if (std::ranges::any_of(sums_, is_dividend)) return;
    if (!isHarmless(suspect.dividend) || !isHarmless(suspect.divisor)) return;
  }
  see({.where = suspect.where, .suspect = suspect});
}

void Provenance::sawRounding(Span argument, Span call) {
  for (Seen& thing : seen) {
    if (!thing.suspect || thing.suspect->kind != Suspect::Kind::Quotient || !within(thing.where, argument))
      continue;
    thing.suspect->kind = Suspect::Kind::RoundedQuotient;
    thing.suspect->where = call;
  }
}

void Provenance::sawSum(Span sum) {
  if (!isListening()) return;
  if (sums_.size() >= 16) sums_.erase(sums_.begin());
  sums_.push_back(sum);
  std::erase_if(seen, [&](const Seen& thing) { return thing.suspect && within(thing.where, sum); });
}

void Provenance::define(Definition definition, Node* node, Node* reader) {
  if (!isListening() || definition.where.line == 0 || !isShapeOrSize(definition.type)) return;
  for (const Seen& thing : seen) {
    if (!within(thing.where, definition.where)) continue;
    if (thing.subject) definition.mentions.push_back(*thing.subject);
    if (thing.suspect) definition.suspects.push_back(*thing.suspect);
    definition.uses_sizeof |= thing.is_sizeof;
    if (thing.sizes_a_pointer) definition.pointer_size = thing.where;
  }
  const u32 subject = definition.subject;
  pending_.emplace(subject, Pending{std::move(definition), node, reader});
}

void Provenance::finish() {
  for (std::vector<u32> wanted{kGridSubject, kBlockSubject, kBytesSubject}; !wanted.empty();) {
    const auto [first, last] = pending_.equal_range(wanted.back());
    wanted.pop_back();
    for (auto at = first; at != last; ++at) {
      Pending& pending = at->second;
      const Definition& definition = program_.definitions.emplace_back(std::move(pending.definition));
      wanted.insert(wanted.end(), definition.mentions.begin(), definition.mentions.end());
      Node* original = builder_.make(*pending.node);
      *pending.node = *builder_.make({.op = Op::Note,
                                      .a = original,
                                      .b = pending.reader,
                                      .definition = &definition,
                                      .type = original->type});
    }
    pending_.erase(first, last);
  }
}

}  // namespace gridscope::lang
