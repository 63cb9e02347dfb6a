// The host's one thread. Its common operations skip all that lanes need. Its loops are in host_loops.cpp.
#include "app/engine/machine.hpp"

namespace gridscope::trace {

using namespace lang;

bool Machine::isAllowedOnHost(const Site& site, Use use, u64 bytes, Allocation& allocation, i64 offset) {
  // Globals on the device get their first values from the host.
  const bool starting = allocation.variable != nullptr && is_starting_;
  const bool allowed = allocation.isOnHost() && (use == Use::Load || allocation.region != Region::Literal);
  const bool is_regular = (allowed || starting) && allocation.holds(offset, bytes);
  if (!is_regular || allocation.watchers != 0) {
    surroundings_->accessing({site.id, site.where.line != 0 ? site.where : callSite(), site.type, bytes, use,
                              &allocation, lanes(), &offset, nullptr, is_regular});
  }
  if (is_regular && use == Use::Store && allocation.region != Region::Host)
    allocation.coverage.set(u64(offset), bytes);
  budget_.work += 4;
  return is_regular;
}

u64 Machine::hostBinary(const Node& node) {
  const u64 a = compute(*node.a);
  const u64 b = compute(*node.b);
  if (divides(node.arithmetic) && !isFloating(node.scalar) && canonical(b, node.scalar) == 0 && !doubt_)
    surroundings_->dividedByZero(node.where.line != 0 ? node.where : callSite(), 0);
  return node.operation->one(a, b, false);
}

[[gnu::always_inline]] inline u64 Machine::hostAddress(const Node& node) {
  if (node.op != Op::Offset) return compute(node);
  const u64 base = compute(*node.a);
  const Node& index = *node.b;
  const u64 steps = index.op == Op::Widen ? canonical(compute(*index.a), index.scalar) : compute(index);
  return moved(base, steps * node.bits);
}

u64 Machine::hostLoad(const Node& node) {
  const u64 pointer = hostAddress(*node.a);
  Allocation* allocation = onHost(*node.site, Use::Load, sizeOf(node.scalar), pointer);
  return allocation != nullptr ? allocation->bytes.load(u64(offsetOf(pointer)), node.scalar) : 0;
}

u64 Machine::hostStore(const Node& node) {
  const u64 bits = compute(*node.b);
  const u64 pointer = hostAddress(*node.a);
  if (Allocation* allocation = onHost(*node.site, Use::Store, sizeOf(node.scalar), pointer))
    allocation->bytes.store(u64(offsetOf(pointer)), sizeOf(node.scalar), bits);
  return bits;
}

u64 Machine::hostSet(const Node& node) {
  const u64 bits = compute(*node.a);
  Slot& slot = frame_[node.variable->slot];
  slot.is_doubtful = doubt_;
  return slot.bits = bits;
}

// It has a short way for rand() and fabs(x).
u64 Machine::hostCall(const Node& node) {
  const Native native = nativeOf(node);
  const PureFunction pure = isPure(native) ? pure_[node.function->id] : nullptr;
  if (native != Native::Rand && (pure == nullptr || node.list.size() != 1)) return call(node).bits;
  budget_.work += 8;
  if (pure != nullptr) {
    const u64 x = compute(*node.list[0]);
    return pure(x, x, x, node.function->type->parameters[0]->scalar == Scalar::F32);
  }
  const Scoped site(call_site_, node.where.line != 0 ? node.site : call_site_);
  return surroundings_->call(*node.function, {}, 0);
}

u64 Machine::hostOther(const Node& node) {
  if (node.op == Op::Store) return hostStore(node);
  if (node.op == Op::Declare) return hostSet(node);
  if (node.op == Op::Call) return hostCall(node);
  if (node.op == Op::Convert) return node.operation->one(compute(*node.a), 0, false);
  if (node.op == Op::Widen) return canonical(compute(*node.a), node.scalar);
  if (node.op == Op::Offset) return hostAddress(node);
  return kEvaluators[size_t(node.op)](*this, node).bits;
}

}  // namespace gridscope::trace
