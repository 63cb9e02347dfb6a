#include "app/engine/device/warp_exchange.hpp"

#include "app/engine/math.hpp"

namespace gridscope::engine {

using namespace lang;

void WarpExchange::offer(const DeviceFrame& frame, const Instruction& call, Lanes lanes) {
  const std::array arguments{&masks, &values_, &operands_, &widths_};
  for (const u32 lane : lanes) tags_[lane] = 0;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Register& given = frame.registers[call.arguments[i]];
    const Scalar scalar = call.node->function->type->parameters[i]->scalar;
    for (const u32 lane : lanes) (*arguments[i])[lane] = canonical(given[lane], scalar);
    for (const u32 lane : given.has_undefined ? lanes : Lanes())
      tags_[lane] = std::max(tags_[lane], given.tags[lane]);
  }
}

void WarpExchange::exchange(const Function& function, const LaneSet& present) {
  if (isShuffle(function.native)) return shuffle(function.native, present);
  result_tags = tags_;
  if (function.native != Native::SyncWarp) vote(function, present);
}

void WarpExchange::shuffle(Native kind, const LaneSet& present) {
  present.forEach([&](u32 place) {
    const auto lane = int(place % kWarpSize);
    const auto operand = int(operands_[place] % kWarpSize);
    const auto within =
        int((widths_[place] - 1) % kWarpSize);  // the bits that count inside a group of that width
    const int first = lane & ~within;
    int source = kind == Native::Shuffle       ? first | (operand & within)
                 : kind == Native::ShuffleUp   ? lane - operand
                 : kind == Native::ShuffleDown ? lane + operand
                                               : lane ^ operand;
    if (kind == Native::ShuffleUp ? source < first : source > (first | within)) source = lane;
    const u32 from = place - u32(lane) + u32(source);
    sources[place] = from;
    results[place] = present.has(from) ? values_[from] : 0;  // CUDA leaves that undefined
    result_tags[place] = present.has(from) ? tags_[from] : 0;
  });
}

void WarpExchange::vote(const Function& function, const LaneSet& present) {
  const Native native = function.native;
  const Scalar scalar = function.type->parameters[1]->scalar;
  const bool matches = native == Native::MatchAny;
  const AtomicUpdate update = isReduce(native) ? updateOf(native, scalar) : nullptr;
  std::optional<u32> last;
  present.forEach([&](u32 place) {
    const u32 first = place / kWarpSize * kWarpSize;
    const auto mask = u32(masks[place]);
    // Lanes of a warp with the same mask get the same result.
    if (const auto before = std::exchange(last, place);
        !matches && before >= first && mask == u32(masks[*before])) {
      results[place] = results[*before];
      return;
    }
    std::optional<u64> total;
    for (u32 rest = mask & present.warps[place / kWarpSize]; rest != 0; rest &= rest - 1) {
      const auto other = u32(std::countr_zero(rest));
      const u64 value = values_[first + other];
      if (update != nullptr)
        total = total ? canonical(update(*total, value, 0, scalar), scalar) : value;
      else if (matches ? value == values_[place] : value != 0)
        total = total.value_or(0) | 1U << other;
    }
    results[place] = total.value_or(0);
  });
}

}  // namespace gridscope::engine
