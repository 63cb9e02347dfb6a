// What threads do together: barriers, shuffles and votes.
#include "app/engine/machine.hpp"

namespace gridscope::trace {

using namespace lang;

Machine::Native Machine::findNative(const Function& function) {
  const std::string_view name = function.name;
  Native native{nullptr, findPure(name), true};
  if (name.starts_with("atomic")) native.run = &Machine::atomic;
  if (name.starts_with("__sync") || name == "__threadfence") native.run = &Machine::synchronize;
  if (name.starts_with("__shfl")) native.run = &Machine::shuffle;
  if (name.starts_with("__reduce") || name == "__ballot_sync" || name == "__match_any_sync")
    native.run = &Machine::vote;
  return native;
}

// Lanes run in step, so nothing has to wait. Only the checks need to know.
Value Machine::synchronize(const Node& node, std::span<const Value> arguments) {
  const std::string_view name = node.function->name;
  if (name == "__threadfence")
    surroundings_->mayBeOrdered();
  else if (name == "__syncwarp")
    surroundings_->syncedWarps(running_);
  else
    surroundings_->barrier(callSite(), running_, count_);
  u64 count = 0;
  for (u32 i = 0; i < count_ && name == "__syncthreads_count"; ++i) count += u64(u32(arguments[0][i]) != 0);
  budget_.work += 30;
  return Value::uniform(count);
}

Value Machine::shuffle(const Node& node, std::span<const Value> arguments) {
  const char kind = node.function->name[7];  // __shfl_sync, __shfl_up_sync, __shfl_down_sync, __shfl_xor_sync
  const Scalar scalar = node.function->type->element->scalar;
  u64* by_lane = fresh();
  u64* results = fresh();
  for (u32 i = 0; i < count_; ++i) by_lane[list_[i]] = canonical(arguments[1][i], scalar);
  for (u32 i = 0; i < count_; ++i) {
    const auto lane = int(list_[i] % kWarpSize);
    const auto operand = int(arguments[2][i] % kWarpSize);
    const auto within =
        int((arguments[3][i] - 1) % kWarpSize);  // the bits that count inside a group of `width`
    const int first = lane & ~within;
    int source = kind == 's'   ? first | (operand & within)
                 : kind == 'u' ? lane - operand
                 : kind == 'd' ? lane + operand
                               : lane ^ operand;
    if (kind == 'u' ? source < first : source > (first | within)) source = lane;
    const u32 from = list_[i] - u32(lane) + u32(source);
    if (onlooker_ != nullptr) onlooker_->exchanged(list_[i], running_.has(from) ? from : list_[i]);
    results[i] = running_.has(from) ? by_lane[from] : 0;  // CUDA leaves a missing lane's value undefined
  }
  budget_.work += u64{5} * count_;
  return Value::varying(results);
}

Value Machine::vote(const Node& node, std::span<const Value> arguments) {
  const std::string_view name = node.function->name;
  const Scalar scalar = node.function->type->parameters[1]->scalar;
  const bool matches = name == "__match_any_sync";
  const AtomicUpdate combine = name.starts_with("__reduce") ? findAtomic(name) : nullptr;
  u64* results = fresh();
  for (u32 begin = 0, end = 0; begin < count_; begin = end) {
    while (end < count_ && list_[end] / kWarpSize == list_[begin] / kWarpSize) ++end;
    for (u32 i = begin; i < end; ++i) {
      const auto mask = u32(arguments[0][i]);
      if (!matches && i > begin && mask == u32(arguments[0][i - 1])) {
        results[i] = results[i - 1];
        continue;
      }
      std::optional<u64> total;
      for (u32 other = begin; other < end; ++other) {
        const u32 bit = 1U << list_[other] % kWarpSize;
        const u64 value = canonical(arguments[1][other], scalar);
        if ((mask & bit) == 0) continue;
        if (combine != nullptr)
          total = total ? canonical(combine(*total, value, 0, scalar), scalar) : value;
        else if (matches ? value == canonical(arguments[1][i], scalar) : value != 0)
          total = total.value_or(0) | bit;
      }
      results[i] = total.value_or(0);
      budget_.work += 100;
    }
  }
  return Value::varying(results);
}

}  // namespace gridscope::trace
