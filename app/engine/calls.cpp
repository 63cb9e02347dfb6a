// Calls to the user's functions and to the library's.
#include <algorithm>

#include "app/engine/machine.hpp"

namespace gridscope::trace {

using namespace lang;

namespace {

constexpr size_t kMostSlots = 20'000;
// Nodes within nodes over all calls. Each takes some of the real stack, of which a browser has little.
constexpr u32 kMostStackDepth = 4000;

[[noreturn]] void tooDeep(Span where, std::string_view function) {
  overLimit(where, "the recursion in {} is too deep; does it have a case that ends it?", function);
}

}  // namespace

Slot* Machine::reserveSlots(u32 count) {
  const size_t first = slots_used_;
  slots_used_ += count;
  if (slots_used_ > kMostSlots) tooDeep(callSite(), "this call");
  slots_.reserve(kMostSlots);  // so that frames never move
  if (slots_.size() < slots_used_) slots_.resize(slots_used_);
  for (Slot& slot : std::span(slots_).subspan(first, count)) {
    slot.bits = 0;
    slot.scope = count_;
    slot.varies = slot.drifts = false;
    slot.is_doubtful = false;
    slot.stains.clear();
  }
  budget_.work += 20 + count;
  return slots_.data() + first;
}

Value Machine::enter(const Function& function, Slot* frame, bool is_used) {
  const Scoped depth(stack_depth_, stack_depth_ + function.body->depth + 2);
  if (stack_depth_ > kMostStackDepth) tooDeep(callSite(), function.name);
  const u32 recursion = recursions_[function.id]++;
  const Scoped repeating(loops_, loops_ + u32(recursion > 0));
  if (budget_.isOverdue() && (recursion > 0 || stack_depth_ > 100) &&
      budget_.work > budget_.deadline() + budget_.patience / 5) {
    endless(callSite(), "the calls to {} are endless, or too many to check", function.name);
  }
  for (const Variable* local : function.locals) {
    std::vector<u64>& addresses = locals_[local->id];
    if (addresses.empty()) placed_.push_back(local);
    if (addresses.size() <= recursion) {
      const u64 size = local->type->size();
      if (on_device_ && size > u64{512} << 10)
        overLimit(local->where, "a thread's variables are over CUDA's limit of 512 KiB");
      Allocation& allocation =
          memory_.allocate(on_device_ ? Region::Local : Region::Host, size, block_lanes_);
      allocation.variable = local;
      addresses.push_back(pointerTo(allocation.id));
    }
    frame[local->slot].bits = addresses[recursion];
    Allocation& home = memory_.find(addresses[recursion]);
    home.is_doubtful = false;
    home.watchers -= u32(std::exchange(home.is_gone, false));
  }
  const Scoped inner(frame_, frame);
  const Scoped library(is_in_library_, function.is_library);
  const Scoped telling(tells_statements_, watched_ && !function.is_library);
  const Scoped labels(first_label_, labels_used_);
  const Scoped more_labels(labels_used_, labels_used_ + function.label_count);
  if (waiting_.size() < labels_used_) waiting_.resize(labels_used_);
  const Doubt doubt = doubt_;
  if (!path_.empty())
    reenter();
  else
    turns_ == Turns::Together ? execute(*function.body) : takeTurns({&function.body, 1});
  if (function.may_lack_result && count_ > 0) surroundings_->lackedResult(function, is_used, list_[0]);
  resume(kReturnLabel);
  for (const Variable* local : function.locals) {
    if (local->name.empty() || &function == program_.main || way_ != nullptr) continue;
    Allocation& home = memory_.find(locals_[local->id][recursion]);
    home.is_gone = true;
    ++home.watchers;
  }
  --recursions_[function.id];
  slots_used_ = size_t(frame - slots_.data());
  doubt_ = doubt;
  stains_.clear();
  if (function.result == nullptr) return {};
  const Slot& result = frame[function.result->slot];
  doubt_ |= result.is_doubtful;
  if (!result.stains.empty()) takeStains(result.stains);
  return result.varies ? kept(byPosition(*result.values, result.drifts ? result.drift.get() : nullptr))
                       : Value::uniform(result.bits);
}

Value Machine::enterFrom(const Node& call, const Function& function, Slot* frame, bool is_used) {
  try {
    return enter(function, frame, is_used);
  } catch (GridWait& wait) {
    wait.calls.push_back(&call);
    throw;
  }
}

const Function& Machine::calleeOf(const Node& node) {
  if (node.function != nullptr) return *node.function;
  const Value pointers = evaluate(*node.a);
  for (u32 i = 1; i < count_; ++i) {
    if (pointers[i] != pointers[0])
      unsupported(node.where, "a function pointer that differs between threads");
  }
  const Function* function = program_.functionAt(pointers[0]);
  if (function == nullptr || function->body == nullptr || function->is_kernel || function->type == nullptr ||
      function->parameters.size() != node.list.size()) {
    mistake(node.where, "this pointer does not lead to a function that can be called here");
  }
  return *function;
}

Value Machine::call(const Node& node) {
  const Function& function = calleeOf(node);
  if (function.body == nullptr) return callNative(node);
  Slot* frame = reserveSlots(function.slot_count);
  const size_t mark = top_;
  const size_t count = node.list.size();
  const Doubt before = doubt_;
  const bool is_used = unused_ != &node;
  const StainsApart apart(*this);
  for (size_t turn = 0; turn < count; ++turn) {
    const size_t i = on_device_ || node.in_order ? turn : count - 1 - turn;
    doubt_ = control_doubt_;
    stains_.clear();
    const Value value = evaluate(*node.list[i]);
    if (i >= function.parameters.size()) continue;
    const Variable* parameter = function.parameters[i];
    assign(frame[parameter->slot], value);
    if (watched_ && !parameter->name.empty())
      show(parameter, parameter->where, parameter->type, value, Use::Store);
    top_ = mark;
  }
  doubt_ = before;
  const Scoped site(call_site_, node.where.line != 0 ? node.site : call_site_);
  if (onlooker_ != nullptr) onlooker_->entered(node, function);
  const Value result = enterFrom(node, function, frame, is_used);
  if (onlooker_ != nullptr) onlooker_->left(function);
  return result;
}

Value Machine::callNative(const Node& node) {
  const Function& function = *node.function;
  if (!function.is_library) return unknown(node);
  const StainsApart apart(*this);
  const bool is_used = unused_ != &node;
  const size_t first = values_.size();
  const size_t count = node.list.size();
  values_.resize(first + count);
  arguments_.resize(first + count);
  for (size_t turn = 0; turn < count; ++turn) {
    const size_t i = on_device_ ? turn : count - 1 - turn;
    const Node& argument = *node.list[i];
    Doubt is_doubtful;
    const Value value = kept(evaluateApart(argument, is_doubtful));
    const std::vector<const Type*>& declared = function.type->parameters;
    values_[first + i] = value;
    arguments_[first + i] = {0, i < declared.size() && argument.type == nullptr ? declared[i] : argument.type,
                             is_doubtful};
  }
  const Scoped site(call_site_, node.where.line != 0 ? node.site : call_site_);
  const auto values = std::span(values_).subspan(first);
  const auto arguments = std::span(arguments_).subspan(first);
  Value result;
  if (isPure(function.native)) {
    result = callPure(node, values);
  } else if (needsLanes(function.native)) {
    if (!on_device_)
      mistake(callSite(), "{} runs only on the device, but host code reached it", function.name);
    if (count > 0 && arguments[0].is_doubtful) surroundings_->lostTrack();
    result_is_used_ = is_used;
    result = cooperate(node, values);
  } else {
    if (!stains_.empty()) useStains(StainUse::Print, callSite());
    u64* results = on_device_ ? fresh() : &result.bits;
    for (u32 position = 0; position < count_; ++position) {
      for (size_t i = 0; i < count; ++i)
        arguments[i].bits = canonical(values[i][position], arguments[i].type->scalar);
      results[position] = surroundings_->call(function, arguments, list_[position]);
    }
    if (on_device_) result = Value::varying(results);
  }
  values_.resize(first);
  arguments_.resize(first);
  budget_.work += 15;
  return result;
}

Value Machine::callPure(const Node& node, std::span<const Value> arguments) {
  PureFunction& pure = pure_[node.function->id];
  if (pure == nullptr) pure = pureFunction(node.function->native);
  const bool single = node.function->type->parameters[0]->scalar == Scalar::F32;
  const Value a = arguments[0];
  const Value b = arguments[arguments.size() / 2];
  const Value c = arguments.back();
  if (node.function->native == Native::Fma) flops_ += u64{2} * count_;
  if (a.each == nullptr && b.each == nullptr && c.each == nullptr)
    return Value::uniform(pure(a.bits, b.bits, c.bits, single));
  u64* results = fresh();
  for (u32 i = 0; i < count_; ++i) results[i] = pure(a[i], b[i], c[i], single);
  budget_.work += u64{8} * count_;
  return Value::varying(results);
}

Value Machine::launch(const Node& node) {
  if (on_device_) unsupported(node.where, "launching a kernel from a kernel");
  std::vector<Argument> arguments(node.list.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) {
    arguments[i].bits = evaluateApart(i == 0 ? *node.a : *node.list[i - 1], arguments[i].is_doubtful).bits;
  }
  surroundings_->launch(node, arguments);
  return {};
}

}  // namespace gridscope::trace
