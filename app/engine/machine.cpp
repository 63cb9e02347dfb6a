// Which lanes run, and where their values are kept.
#include "app/engine/machine.hpp"

#include <algorithm>

namespace gridscope::trace {

Machine::Machine(const lang::Program& program, Memory& memory, Budget& budget, bool on_device)
    : program_(program),
      memory_(memory),
      budget_(budget),
      on_device_(on_device),
      addresses_(program.variables.size() + lang::kFirstVariableId),
      locals_(addresses_.size()),
      recursions_(program.functions.size() + 1),
      pure_(recursions_.size()),
      offsets_(kMostLanes) {}

void Machine::prepare(Surroundings& surroundings, Dim3 grid, Dim3 block, Onlooker* onlooker, Turns turns) {
  surroundings_ = listener_ = &surroundings;
  turns_ = turns;
  onlooker_ = onlooker;
  flops_ = 0;
  for (const lang::Variable* variable : std::exchange(placed_, {})) {
    addresses_[variable->id] = 0;
    for (const u64 address : std::exchange(locals_[variable->id], {})) memory_.free(memory_.find(address));
  }
  built_ins_ = {Dim3{}, Dim3{}, block, grid, Dim3{kWarpSize}};
  block_lanes_ = volume<u32>(block);
  warps_ = (block_lanes_ + kWarpSize - 1) / kWarpSize;
  all_lanes_ = {};
  for (u32 lane = 0; lane < block_lanes_; ++lane) {
    all_lanes_.add(lane);
    const Dim3 thread_idx = unflatten(lane, block);
    for (int axis = 0; axis < 3; ++axis) thread_idx_[axis][lane] = thread_idx[axis];
  }
  // The last launch may have ended by an exception.
  std::ranges::fill(recursions_, 0);
  waiting_.clear();
  path_.clear();
  values_.clear();
  arguments_.clear();
}

u64 Machine::run(const lang::Function& function, Arguments arguments, Dim3 block_idx,
                 std::optional<u32> watched) {
  built_ins_[1] = block_idx;
  watched_ = watched;
  is_starting_ = &function == program_.startup;
  top_ = slots_used_ = labels_used_ = 0;
  doubt_ = control_doubt_ = false;
  activate(all_lanes_);
  Slot* frame = reserveSlots(function.slot_count);
  for (size_t i = 0; i < function.parameters.size() && i < arguments.size(); ++i) {
    Slot& slot = frame[function.parameters[i]->slot];
    slot.bits = arguments[i].bits;
    slot.is_doubtful = arguments[i].is_doubtful;
  }
  return enter(function, frame)[0];
}

void Machine::activate(const LaneSet& set) {
  u32 count = 0;
  for (u32 warp = 0; warp < warps_; ++warp) {
    u32 word = running_.warps[warp] = set.warps[warp];
    if (word == ~0U) {
      for (u32 i = 0; i < kWarpSize; ++i) list_[count + i] = u16(warp * kWarpSize + i);
      count += kWarpSize;
      continue;
    }
    for (; word != 0; word &= word - 1) list_[count++] = u16(warp * kWarpSize + u32(std::countr_zero(word)));
  }
  count_ = count;
  budget_.work += 2 * warps_ + count / 4;
}

void Machine::join(LaneSet set) {
  for (u32 warp = 0; warp < warps_ && count_ > 0; ++warp) set.warps[warp] |= running_.warps[warp];
  activate(set);
}

void Machine::wait(u32 label, const LaneSet& set) {
  Waiting& waiting = waiting_[first_label_ + label];
  for (u32 warp = 0; warp < warps_; ++warp)
    waiting.lanes.warps[warp] = set.warps[warp] | (waiting.any ? waiting.lanes.warps[warp] : 0);
  waiting.any = true;
}

void Machine::resume(u32 label) {
  Waiting& waiting = waiting_[first_label_ + label];
  if (std::exchange(waiting.any, false)) join(waiting.lanes);
}

// Returns how many lanes said yes.
u32 Machine::split(Value test, LaneSet& yes, LaneSet& no, const lang::Site* site) {
  u64 count = test.bits * count_;
  if (test.each != nullptr) {
    count = 0;
    for (u32 i = 0; i < count_; ++i) count += test.each[i];
    budget_.work += count_ / 2;
  }
  if (count == 0 || count == count_) {
    (count == 0 ? no : yes) = running_;
  } else {
    for (u32 i = 0; i < count_; ++i)
      yes.warps[list_[i] / kWarpSize] |= u32(test.each[i]) << list_[i] % kWarpSize;
    for (u32 warp = 0; warp < warps_; ++warp) no.warps[warp] = running_.warps[warp] & ~yes.warps[warp];
    budget_.work += u64{2} * count_;
  }
  budget_.work += 20 + warps_;
  if (site != nullptr && site->where.line != 0) surroundings_->branched(*site, running_, yes);
  return u32(count);
}

u64* Machine::fresh() {
  if (top_ == temporaries_.size()) {
    if (top_ == 20'000) lang::overLimit(callSite(), "an expression holds too many values at once");
    temporaries_.push_back(std::make_unique<Buffer>());
  }
  budget_.work += 4 + count_;
  return temporaries_[top_++]->data();
}

// A variable's value points into the variable, so it must be copied if that may change first.
Value Machine::kept(Value value) {
  if (value.each == nullptr) return value;
  u64* values = fresh();
  std::memmove(values, value.each, count_ * sizeof(u64));
  if (value.drift == nullptr) return Value::varying(values);
  u64* drift = fresh();
  std::memmove(drift, value.drift, count_ * sizeof(u64));
  return Value::varying(values, drift);
}

Value Machine::byPosition(const Buffer& values, const Buffer* drift) {
  const u32 first = list_[0];
  if (count_ == 1 && drift == nullptr) return Value::uniform(values[first]);
  const auto gathered = [&](const Buffer& source) {
    if (list_[count_ - 1] - first == count_ - 1) return source.data() + first;
    u64* result = fresh();
    for (u32 i = 0; i < count_; ++i) result[i] = source[list_[i]];
    return static_cast<const u64*>(result);
  };
  return Value::varying(gathered(values), drift != nullptr ? gathered(*drift) : nullptr);
}

void Machine::assign(Slot& slot, Value value) {
  const bool whole = count_ == slot.scope;
  slot.is_doubtful.replace(doubt_, whole);
  if (!stains_.empty() || !slot.stains.empty()) [[unlikely]]
    giveStains(slot.stains);
  if (whole && value.each == nullptr) {
    slot.bits = value.bits;
    slot.varies = slot.drifts = false;
    return;
  }
  const auto scatter = [&](std::unique_ptr<Buffer>& buffer, bool& is_filled, u64 filling, Value source) {
    if (!buffer) buffer = std::make_unique<Buffer>();
    if (!std::exchange(is_filled, true) && !whole) std::fill_n(buffer->begin(), block_lanes_, filling);
    const u32 first = list_[0];
    if (source.each != nullptr && list_[count_ - 1] - first == count_ - 1) {
      std::memmove(buffer->data() + first, source.each, count_ * sizeof(u64));
    } else {
      for (u32 i = 0; i < count_; ++i) (*buffer)[list_[i]] = source[i];
    }
    budget_.work += 8 + count_ / 2;
  };
  scatter(slot.values, slot.varies, slot.bits, value);
  if (value.drifts() != nullptr)
    scatter(slot.drift, slot.drifts, 0, Value::varying(value.drift));
  else if (whole)
    slot.drifts = false;
  else if (slot.drifts)
    scatter(slot.drift, slot.drifts, 0, Value::uniform(0));
}

void Machine::show(const lang::Variable* variable, Span where, const lang::Type* type, Value value, Use use) {
  if (where.line != 0) surroundings_->ran(where, running_);
  if (where.line == 0 || !type->isScalar() || !running_.has(*watched_)) return;
  const auto position = size_t(std::ranges::lower_bound(lanes(), *watched_) - lanes().begin());
  surroundings_->sawValue(variable, where, *type, value[position], use);
}

}  // namespace gridscope::trace
