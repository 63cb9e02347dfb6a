#include "app/recording/flow/flow_tracker.hpp"

#include <algorithm>

#include "app/recording/device/timeline_recorder.hpp"

namespace gridscope::trace {
namespace {

using lang::Node;
using lang::Op;

// A thread's variables take at most 512 KiB.
u64 localKey(u64 pointer, u32 lane) { return pointer + (u64{lane} << 20); }

u8 operationOf(lang::Native native) {
  using enum lang::Native;
  switch (native) {
    case AtomicAdd:
    case ReduceAdd:
    case Fma: return ValueGraph::Add;
    case AtomicSub: return ValueGraph::Subtract;
    case AtomicMax:
    case ReduceMax:
    case Fmax: return ValueGraph::Most;
    case AtomicMin:
    case ReduceMin:
    case Fmin: return ValueGraph::Least;
    default: return ValueGraph::Other;
  }
}

}  // namespace

FlowTracker::FlowTracker(const LaunchReport& launch, Memory& memory)
    : launch_(launch),
      memory_(memory),
      lanes_(volume<u32>(launch.block)),
      elements_(launch.buffers.size()),
      shuffled_from_(lanes_) {}

void FlowTracker::startBlock(u64 block, const TimelineRecorder* timeline) {
  block_ = block;
  timeline_ = timeline;
  depth_ = 0;
  frames_[0].variables.clear();
  locals_.clear();
  for (size_t i = 0; i < elements_.size(); ++i) {
    if (launch_.buffers[i].space == Space::Shared) elements_[i].clear();
  }
}

void FlowTracker::named(const Allocation& allocation, const std::string& name) {
  const auto found = std::ranges::find(launch_.buffers, name, &BufferReport::name);
  if (found != launch_.buffers.end()) buffer_of_[allocation.id] = u32(found - launch_.buffers.begin());
}

ValueId FlowTracker::originOf(u32 buffer, i64 element) const {
  const auto found = elements_[buffer].find(element);
  return found == elements_[buffer].end() ? 0 : found->second;
}

void FlowTracker::set(Held& target, Lanes lanes, const auto& origin_of) {
  for (const u32 lane : lanes) {
    const ValueId origin = origin_of(lane);
    if (origin != 0) target.origins.resize(lanes_);
    if (!target.origins.empty()) target.origins[lane] = origin;
  }
}

void FlowTracker::markUsed(const Held& value, Lanes lanes) {
  for (const u32 lane : value.origins.empty() ? Lanes() : lanes)
    graph_.nodes[value.origins[lane]].is_used = true;
}

ValueId FlowTracker::add(ValueGraph::Node node) {
  graph_.nodes.push_back(node);
  graph_.is_cut |= graph_.nodes.size() + 4 * graph_.places.size() > ValueGraph::kMostNodes;
  return ValueId(graph_.nodes.size() - 1);
}

ValueId FlowTracker::combine(ValueId a, ValueId b, u8 operation) {
  return a == 0 && b == 0 ? 0 : add({a, b, 0, operation});
}

ValueId FlowTracker::read(u64 pointer, u64 bytes, u32 lane) {
  const auto buffer = buffer_of_.find(allocationOf(pointer));
  if (buffer == buffer_of_.end()) {
    const auto found = locals_.find(localKey(pointer, lane));
    return found == locals_.end() ? 0 : found->second;
  }
  if (!memory_.find(pointer).holds(offsetOf(pointer), bytes)) return 0;
  const BufferReport& report = launch_.buffers[buffer->second];
  ValueId all = 0;
  for (i64 element = offsetOf(pointer) / report.element_bytes;
       element * report.element_bytes < offsetOf(pointer) + i64(bytes); ++element) {
    ValueId& origin = elements_[buffer->second][element];
    if (origin == 0 && report.space != Space::Shared) {
      graph_.places.push_back({buffer->second, 0, element, block_});
      origin = add({.place = u32(graph_.places.size() - 1)});
    }
    all = all == 0 ? origin : combine(all, origin, ValueGraph::Other);
  }
  return all;
}

void FlowTracker::write(u64 pointer, u64 bytes, u32 lane, ValueId origin) {
  const auto buffer = buffer_of_.find(allocationOf(pointer));
  if (buffer == buffer_of_.end()) {
    const u64 key = localKey(pointer, lane);
    locals_.erase(locals_.lower_bound(key), locals_.lower_bound(key + bytes));
    if (origin != 0) locals_[key] = origin;
    graph_.is_cut |= locals_.size() > ValueGraph::kMostNodes / 4;
    return;
  }
  if (!memory_.find(pointer).holds(offsetOf(pointer), bytes)) return;
  const i64 size = launch_.buffers[buffer->second].element_bytes;
  for (i64 element = offsetOf(pointer) / size; element * size < offsetOf(pointer) + i64(bytes); ++element) {
    // Writing part of an element keeps the rest.
    const ValueId rest = std::cmp_less(bytes, size) ? read(pointer, bytes, lane) : 0;
    const ValueId whole = rest == 0 ? origin : combine(rest, origin, ValueGraph::Other);
    graph_.places.push_back(
        {buffer->second, timeline_ != nullptr ? timeline_->step() : 0, element, block_, true});
    elements_[buffer->second][element] = add({.a = whole, .place = u32(graph_.places.size() - 1)});
  }
}

// Every lane reads before any writes.
void FlowTracker::copy(const Node& node, Lanes lanes) {
  graph_.is_cut |= node.bits * lanes.size() > ValueGraph::kMostNodes;
  if (graph_.is_cut) return;
  const Held& to = held(*node.a);
  const Held& from = held(*node.b);
  std::vector<std::tuple<u64, u64, u32, ValueId>> pieces;
  for (const u32 lane : lanes) {
    u64 piece = scalarIn(node.site->type)->size();
    for (const u64 pointer : {to.value(lane), from.value(lane)}) {
      if (const auto buffer = buffer_of_.find(allocationOf(pointer)); buffer != buffer_of_.end())
        piece = std::max<u64>(piece, launch_.buffers[buffer->second].element_bytes);
    }
    for (u64 at = 0; at < node.bits; at += piece)
      pieces.emplace_back(to.value(lane) + at, std::min(piece, node.bits - at), lane,
                          read(from.value(lane) + at, std::min(piece, node.bits - at), lane));
  }
  for (const auto& [pointer, bytes, lane, origin] : pieces) write(pointer, bytes, lane, origin);
}

void FlowTracker::callNative(const Node& node, Lanes lanes, Held& result) {
  const lang::Native native = node.function->native;
  const u8 operation = operationOf(native);
  const auto argument = [&](size_t i) -> const Held& { return held(*node.list[i]); };
  if (isAtomic(native)) {
    const u64 bytes = node.function->type->element->size();
    return set(result, lanes, [&](u32 lane) {
      const ValueId before = read(argument(0).value(lane), bytes, lane);
      const ValueId given = argument(node.list.size() - 1).origin(lane);
      write(argument(0).value(lane), bytes, lane,
            native == lang::Native::AtomicExch ? given : combine(before, given, operation));
      return before;
    });
  }
  if (isShuffle(native))
    return set(result, lanes, [&](u32 lane) { return argument(1).origin(shuffled_from_[lane]); });
  if (isReduce(native)) {
    std::map<std::pair<u32, u32>, ValueId> totals;  // by warp and mask
    const auto groupOf = [&](u32 lane) { return std::pair(lane / kWarpSize, u32(argument(0).value(lane))); };
    for (const u32 lane : lanes)
      totals[groupOf(lane)] = combine(totals[groupOf(lane)], argument(1).origin(lane), operation);
    return set(result, lanes, [&](u32 lane) { return totals[groupOf(lane)]; });
  }
  if (!isPure(native)) {
    for (size_t i = 0; i < node.list.size(); ++i) markUsed(argument(i), lanes);
    return;
  }
  set(result, lanes, [&](u32 lane) {
    ValueId all = argument(0).origin(lane);
    for (size_t i = 1; i < node.list.size(); ++i) all = combine(all, argument(i).origin(lane), operation);
    return node.list.size() == 1 ? combine(all, 0, operation) : all;
  });
}

void FlowTracker::computed(const Node& node, Lanes lanes, Value value) {
  if (graph_.is_cut) return;
  Held& result = held(node);
  result.origins.clear();
  result.uniform = value.each == nullptr ? value.bits : 0;
  result.values.resize(value.each == nullptr ? 0 : lanes_);
  for (size_t i = 0; i < lanes.size() && value.each != nullptr; ++i) result.values[lanes[i]] = value.each[i];
  static const Held nothing;
  const Held& a = node.a != nullptr ? held(*node.a) : nothing;
  const Held& b = node.b != nullptr ? held(*node.b) : nothing;
  const Held& c = node.c != nullptr ? held(*node.c) : nothing;
  switch (node.op) {
    case Op::Get: result.origins = frames_[depth_].variables[node.variable->slot].origins; break;
    case Op::Declare:
    case Op::Set:
      set(frames_[depth_].variables[node.variable->slot], lanes, [&](u32 lane) { return a.origin(lane); });
      [[fallthrough]];
    case Op::Convert:
    case Op::Widen:
    case Op::Narrow:
    case Op::Note: result.origins = a.origins; break;
    case Op::Load:
      markUsed(a, lanes);
      set(result, lanes, [&](u32 lane) { return read(a.value(lane), lang::sizeOf(node.scalar), lane); });
      break;
    case Op::Store:
      markUsed(a, lanes);
      for (const u32 lane : lanes) write(a.value(lane), lang::sizeOf(node.scalar), lane, b.origin(lane));
      result.origins = b.origins;
      break;
    case Op::Copy: copy(node, lanes); break;
    case Op::Clear:
      for (const u32 lane : lanes) write(a.value(lane), node.bits, lane, 0);
      break;
    case Op::Offset:
      markUsed(a, lanes);
      markUsed(b, lanes);
      break;
    case Op::Binary: {
      const u8 operation =
          node.arithmetic <= lang::Arithmetic::Divide ? u8(node.arithmetic) : u8(ValueGraph::Other);
      if (!a.origins.empty() || !b.origins.empty())
        set(result, lanes, [&](u32 lane) { return combine(a.origin(lane), b.origin(lane), operation); });
      break;
    }
    case Op::MultiplyAdd:
      set(result, lanes, [&](u32 lane) {
        return combine(combine(a.origin(lane), b.origin(lane), ValueGraph::Multiply), c.origin(lane),
                       ValueGraph::Add);
      });
      break;
    case Op::Choose:
      markUsed(a, lanes);
      set(result, lanes, [&](u32 lane) { return (a.value(lane) != 0 ? b : c).origin(lane); });
      break;
    case Op::Sequence:
      if (!node.list.empty()) result.origins = held(*node.list.back()).origins;
      break;
    case Op::Call:
      if (const std::optional<Held> returned = std::exchange(returned_, std::nullopt))
        result.origins = returned->origins;
      else if (node.function != nullptr && node.function->is_library)
        callNative(node, lanes, result);
      break;
    default: break;
  }
}

void FlowTracker::entered(const Node& call, const lang::Function& function) {
  if (frames_.size() == depth_ + 1) frames_.emplace_back();
  std::map<u32, Held>& variables = frames_[depth_ + 1].variables;
  variables.clear();
  for (size_t i = 0; i < std::min(call.list.size(), function.parameters.size()); ++i)
    variables[function.parameters[i]->slot].origins = held(*call.list[i]).origins;
  ++depth_;
}

void FlowTracker::left(const lang::Function& function) {
  returned_ = function.result != nullptr ? frames_[depth_].variables[function.result->slot] : Held{};
  --depth_;
}

}  // namespace gridscope::trace
