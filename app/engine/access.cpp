// Loads, stores, copies and atomics. An access outside its allocation reads zero and writes nothing.
#include <algorithm>

#include "app/engine/machine.hpp"

namespace gridscope::trace {

using namespace lang;

// Reports the access, then calls visit(allocation, first position, offsets into its bytes) for each run of
// lanes that may go ahead.
template <class Visit>
void Machine::forEachAllocation(const Site& site, Use use, bool reads, u64 bytes, Value pointers, Visit visit,
                                const Node* source, Value stored) {
  if (isReplaying()) return;
  const Site& placed = site.where.line == 0 && call_site_ != nullptr ? *call_site_ : site;
  const Type* type = site.type;
  const Operand from = pointers.operand();
  i64* offsets = offsets_.data();
  for (u32 begin = 0, end = 0, count = count_; begin < count; begin = end) {
    const u32 id = allocationOf(pointers[begin]);
    Allocation& allocation = memory_.find(pointers[begin]);
    u64 any_bits = 0;
    u64 highest = 0;
    for (end = begin; end < count && allocationOf(from.values[end * from.stride]) == id; ++end) {
      offsets[end] = offsetOf(from.values[end * from.stride]);
      any_bits |= u64(offsets[end]);
      highest = std::max(highest, u64(offsets[end]));
    }
    const bool inside = allocation.holds(i64(highest), bytes);
    const bool regular = inside && any_bits % type->alignment() == 0;
    if (allocation.region != Region::Local || !regular || pointers.drifts() != nullptr ||
        allocation.is_gone) {
      const Operand values = stored.operand();
      surroundings_->accessing({placed.id,
                                placed.where,
                                type,
                                bytes,
                                use,
                                &allocation,
                                lanes().subspan(begin, end - begin),
                                offsets + begin,
                                pointers.drifts() != nullptr ? pointers.drift + begin : nullptr,
                                regular,
                                reads,
                                source,
                                {values.values + begin * values.stride, values.stride}});
    }
    if (!allocation.isOnDevice()) continue;
    if (use != Use::Store) doubt_ |= allocation.is_doubtful;
    if (use != Use::Load) allocation.is_doubtful |= doubt_;
    if (use != Use::Load && allocation.region == Region::Literal) continue;
    budget_.work += 25 + u64{3} * (end - begin);
    for (u32 first = begin, last = inside ? end : begin; first < end; first = last = last + 1) {
      while (last < end && allocation.holds(offsets[last], bytes)) ++last;
      for (u32 i = first; i < last && allocation.region == Region::Local; ++i)
        offsets[i] += i64(allocation.baseFor(list_[i]));
      visit(allocation, first, std::span<const i64>(offsets + first, last - first));
    }
  }
}

Value Machine::evaluateAddress(const Node& node, Span where) {
  if (!on_device_) return evaluate(node);
  Doubt is_doubtful;
  const StainsApart apart(*this);
  const Value pointers = evaluateApart(node, is_doubtful);
  if (!stains_.empty()) [[unlikely]] {
    useStains(StainUse::Address, where);
    stains_.clear();
  }
  if (is_doubtful) surroundings_->lostTrack();
  return pointers;
}

Value Machine::load(const Node& node) {
  const size_t mark = top_;
  const Value pointers = evaluateAddress(*node.a, node.site->where);
  const Scalar scalar = node.scalar;

  u64* results = fresh();
  std::fill_n(results, count_, 0);
  bool is_private = false;
  forEachAllocation(*node.site, Use::Load, true, sizeOf(scalar), pointers,
                    [&](Allocation& allocation, u32 first, std::span<const i64> offsets) {
                      allocation.bytes.loadEach(offsets, scalar, results + first);
                      if (allocation.is_stained) loadStains(allocation, first, offsets, sizeOf(scalar));
                      is_private = allocation.region == Region::Local;
                    });
  if (way_ != nullptr) {
    journal(results, count_);
    is_private = true;
  }
  if (watched_) show(nullptr, node.site->where, node.site->type, Value::varying(results), Use::Load);
  if (pointers.each == nullptr && (count_ == 1 || !is_private)) return Value::uniform(results[0]);
  std::swap(temporaries_[mark], temporaries_[top_ - 1]);
  top_ = mark + 1;
  return Value::varying(results);
}

Value Machine::store(const Node& node) {
  const StainsApart apart(*this);
  const Value values = evaluateBefore(*node.b, *node.a);
  const Value pointers = evaluateAddress(*node.a, node.site->where);
  const u32 size = sizeOf(node.scalar);

  const Operand from = values.operand();
  forEachAllocation(
      *node.site, Use::Store, false, size, pointers,
      [&](Allocation& allocation, u32 first, std::span<const i64> offsets) {
        allocation.bytes.storeEach(offsets, size, {from.values + first * from.stride, from.stride});
        if (!stains_.empty() && allocation.region < Region::Shared)
          useStains(StainUse::Store, node.site->where);
        if (!stains_.empty() || allocation.is_stained) storeStains(allocation, first, offsets, size);
      },
      node.b, values);
  if (watched_) show(nullptr, node.site->where, node.site->type, values, Use::Store);
  return values;
}

Value Machine::copy(const Node& node) {
  const Value sources = kept(evaluateAddress(*node.b, node.source_site->where));
  const Value targets = evaluateAddress(*node.a, node.site->where);
  const u64 size = node.bits;
  if (!on_device_) {
    Allocation* source = onHost(*node.source_site, Use::Load, size, sources.bits);
    Allocation* target = onHost(*node.site, Use::Store, size, targets.bits);
    if (source != nullptr && target != nullptr) {
      target->bytes.copy(u64(offsetOf(targets.bits)), source->bytes, u64(offsetOf(sources.bits)), size);
    }
    return targets;
  }
  if (isReplaying()) return targets;
  const StainsApart apart(*this);
  // Every lane reads before any writes. Of a struct that is partly outside, only that part is dropped.
  Bytes between(budget_, size * count_);
  const auto transfer = [&](const Site& site, Use use, Value pointers) {
    forEachAllocation(site, use, use == Use::Load, size, pointers,
                      [](Allocation&, u32, std::span<const i64>) {});
    for (u32 i = 0; i < count_; ++i) {
      Allocation& allocation = memory_.find(pointers[i]);
      const i64 offset = offsetOf(pointers[i]);
      const i64 first = std::max<i64>(offset, 0);
      const i64 count = std::min(offset + i64(size), i64(allocation.size)) - first;
      if (count <= 0 || !allocation.isOnDevice()) continue;
      const u64 there = allocation.baseFor(list_[i]) + u64(first);
      const u64 here = i * size + u64(first - offset);
      if (use == Use::Load)
        between.copy(here, allocation.bytes, there, u64(count));
      else
        allocation.bytes.copy(there, between, here, u64(count));
      if (use == Use::Load) continue;
      const Allocation& source = memory_.find(sources[i]);
      if (!stains_.empty() && stains_[list_[i]] != 0)
        allocation.setStain(there, u64(count), stains_[list_[i]]);
      else if ((source.is_stained || allocation.is_stained) && source.holds(offsetOf(sources[i]), size))
        allocation.copyStains(there, source, source.baseFor(list_[i]) + u64(offsetOf(sources[i])),
                              u64(count));
    }
  };
  transfer(*node.source_site, Use::Load, sources);
  transfer(*node.site, Use::Store, targets);
  return targets;
}

// Only for an object that is being made, so it needs no checks beyond staying inside.
Value Machine::clear(const Node& node) {
  const Value pointers = evaluate(*node.a);
  for (u32 i = 0; i < count_; ++i) {
    Allocation& allocation = memory_.find(pointers[i]);
    const i64 offset = offsetOf(pointers[i]);
    if (!allocation.holds(offset, node.bits) || isReplaying()) continue;
    if (allocation.is_stained) allocation.setStain(allocation.baseFor(list_[i]) + u64(offset), node.bits, 0);
    allocation.bytes.fill(allocation.baseFor(list_[i]) + u64(offset), node.bits, 0);
    if (!on_device_ && node.bits == allocation.size) allocation.is_doubtful = false;
  }
  return pointers;
}

Value Machine::atomic(const Node& node, std::span<const Value> arguments) {
  const Function& function = *node.function;
  const Scalar scalar = function.type->element->scalar;
  const AtomicUpdate update = updateOf(function.native);
  const bool exchanges = function.native == Native::AtomicExch;
  if (result_is_used_ && (exchanges || arguments.size() == 3)) surroundings_->mayBeOrdered();
  if (result_is_used_) surroundings_->tookTicket();
  u64* results = fresh();
  std::fill_n(results, count_, 0);
  forEachAllocation(*node.site, Use::Atomic, !exchanges, sizeOf(scalar), arguments[0],
                    [&](Allocation& allocation, u32 i, std::span<const i64> offsets) {
                      if (allocation.is_stained && !exchanges)
                        loadStains(allocation, i, offsets, sizeOf(scalar));
                      for (const i64 at : offsets) {
                        if (!stains_.empty() && stains_[list_[i]] != 0)
                          allocation.setStain(u64(at), sizeOf(scalar), stains_[list_[i]]);
                        results[i] = allocation.bytes.load(u64(at), scalar);
                        const u64 operand = canonical(arguments[1][i], scalar);
                        allocation.bytes.store(u64(at), sizeOf(scalar),
                                               update(results[i], operand, arguments.back()[i], scalar));
                        ++i;
                      }
                    });
  budget_.work += u64{8} * count_;
  if (way_ != nullptr) journal(results, count_);
  if (watched_) show(nullptr, node.site->where, node.site->type, Value::varying(results), Use::Atomic);
  return Value::varying(results);
}

}  // namespace gridscope::trace
