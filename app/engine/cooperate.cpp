// What threads do together: barriers, shuffles and votes.
#include "app/engine/machine.hpp"

namespace gridscope::trace {

using namespace lang;

namespace {

// In Machine::exchange_, after the four arguments.
constexpr size_t kSources = 4;
constexpr size_t kResults = 5;

}  // namespace

LaneSet Machine::gone() const {
  LaneSet lanes;
  lanes.warps.fill(~0U);
  lanes = lanes.without(all_lanes_);
  if (waiting_[kReturnLabel].any) lanes |= waiting_[kReturnLabel].lanes.within(all_lanes_);
  return lanes;
}

// Lanes run in step, so nothing has to wait at a barrier. Only the checks need to know.
Value Machine::cooperate(const Node& node, std::span<const Value> arguments) {
  const Native native = node.function->native;
  budget_.work += 30;
  if (isAtomic(native)) return atomic(node, arguments);
  if (isWarpWide(native)) return warpOperation(node, arguments);
  if (native == Native::ThreadFence) surroundings_->mayBeOrdered();
  if (isBarrier(native)) surroundings_->barrier(callSite(), running_, gone());
  if (native == Native::GridSync) {
    surroundings_->reachedGridBarrier();
    throw GridWait(node);
  }
  if (native == Native::ActiveMask) {
    u64* masks = fresh();
    for (u32 i = 0; i < count_; ++i) masks[i] = running_.warps[list_[i] / kWarpSize];
    return Value::varying(masks);
  }
  u64 count = 0;
  for (u32 i = 0; i < count_ && native == Native::SyncThreadsCount; ++i)
    count += u64(u32(arguments[0][i]) != 0);
  return Value::uniform(count);
}

Value Machine::warpOperation(const Node& node, std::span<const Value> arguments) {
  const Native native = node.function->native;
  u64* results = fresh();
  if (way_ != nullptr) journal(results, 0);  // so that a replay comes this far
  if (isReplaying()) {
    journal(results, count_);
    return Value::varying(results);
  }
  exchange_.resize(kResults + 1);
  for (size_t argument = 0; argument < arguments.size(); ++argument) {
    const Scalar scalar = node.function->type->parameters[argument]->scalar;
    for (u32 i = 0; i < count_; ++i)
      exchange_[argument][list_[i]] = canonical(arguments[argument][i], scalar);
  }
  const LaneSet present = way_ != nullptr ? meet(native) : running_;
  if (isShuffle(native))
    shuffle(node, present);
  else if (native != Native::SyncWarp)
    vote(node, present);
  for (Way& other : ways_) {
    if (other.waits_at != native || other.arrived.within(present).isEmpty()) continue;
    other.waits_at = Native::None;
    std::vector<u64>& theirs = other.journal.emplace_back();
    other.arrived.forEach([&](u32 lane) { theirs.push_back(exchange_[kResults][lane]); });
  }
  surroundings_->ranWarpOperation({node.function, callSite(), present, gone(), exchange_[0].data(),
                                   isShuffle(native) ? exchange_[kSources].data() : nullptr});
  for (u32 i = 0; i < count_; ++i) results[i] = exchange_[kResults][list_[i]];
  if (way_ != nullptr) journal(results, count_);
  budget_.work += u64{10} * count_;
  return Value::varying(results);
}

void Machine::shuffle(const Node& node, const LaneSet& present) {
  const Native kind = node.function->native;
  const Stains given = std::exchange(stains_, {});
  present.forEach([&](u32 place) {
    const auto lane = int(place % kWarpSize);
    const auto operand = int(exchange_[2][place] % kWarpSize);
    const auto within =
        int((exchange_[3][place] - 1) % kWarpSize);  // the bits that count inside a group of `width`
    const int first = lane & ~within;
    int source = kind == Native::Shuffle       ? first | (operand & within)
                 : kind == Native::ShuffleUp   ? lane - operand
                 : kind == Native::ShuffleDown ? lane + operand
                                               : lane ^ operand;
    if (kind == Native::ShuffleUp ? source < first : source > (first | within)) source = lane;
    const u32 from = place - u32(lane) + u32(source);
    exchange_[kSources][place] = from;
    exchange_[kResults][place] = present.has(from) ? exchange_[1][from] : 0;  // CUDA leaves that undefined
    if (onlooker_ != nullptr) onlooker_->exchanged(place, present.has(from) ? from : place);
    if (!given.empty() && present.has(from)) stain(place, given[from]);
  });
}

void Machine::vote(const Node& node, const LaneSet& present) {
  const Native native = node.function->native;
  const Scalar scalar = node.function->type->parameters[1]->scalar;
  const bool matches = native == Native::MatchAny;
  std::optional<u32> last;
  present.forEach([&](u32 place) {
    const u32 first = place / kWarpSize * kWarpSize;
    const auto mask = u32(exchange_[0][place]);
    if (const auto before = std::exchange(last, place);
        !matches && before >= first && mask == u32(exchange_[0][*before])) {
      exchange_[kResults][place] = exchange_[kResults][*before];
      return;
    }
    std::optional<u64> total;
    for (u32 rest = mask & present.warps[place / kWarpSize]; rest != 0; rest &= rest - 1) {
      const auto other = u32(std::countr_zero(rest));
      const u64 value = exchange_[1][first + other];
      if (isReduce(native))
        total = total ? canonical(updateOf(native)(*total, value, 0, scalar), scalar) : value;
      else if (matches ? value == exchange_[1][place] : value != 0)
        total = total.value_or(0) | 1U << other;
    }
    exchange_[kResults][place] = total.value_or(0);
    budget_.work += 100;
  });
}

}  // namespace gridscope::trace
