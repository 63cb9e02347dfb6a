// At a barrier of the whole grid, a block is set aside while the others catch up. The interpreter's own stack
// cannot be, so the block's values are kept, and it later walks straight back down to that barrier.
#include <algorithm>

#include "app/engine/machine.hpp"

namespace gridscope::trace {

using namespace lang;

struct Machine::Pause {
  struct KeptSlot {
    u64 bits = 0;
    u32 scope = 0;
    Doubt doubt;
    std::vector<u64> values;  // if it varies
  };

  explicit Pause(Budget& its_budget) : budget(its_budget) {}
  Pause(const Pause&) = delete;
  Pause& operator=(const Pause&) = delete;
  ~Pause() { budget.giveBack(bytes); }

  Budget& budget;
  u64 bytes = 0;
  std::vector<const Node*> path;
  std::vector<KeptSlot> slots;
  std::vector<Waiting> waiting;
  LaneSet running;
  std::map<u64, Bytes> locals;  // by address
};

namespace {

// Appends the nodes from the target up to this one, if only statements lie between them.
bool findPath(const Node& node, const Node* target, std::vector<const Node*>& path) {
  const auto leads = [&](const Node* part) { return part != nullptr && findPath(*part, target, path); };
  const auto is_goto_label = [](const Node* step) { return step->op == Op::Label && step->where.line != 0; };
  const bool is_list =
      node.op == Op::Sequence || (node.op == Op::Block && std::ranges::none_of(node.list, is_goto_label));
  const bool found = &node == target || (is_list && std::ranges::any_of(node.list, leads)) ||
                     ((node.op == Op::If || node.op == Op::Loop) && leads(node.b)) ||
                     (node.op == Op::If && leads(node.c)) || (node.op == Op::Finally && leads(node.a));
  if (found) path.push_back(&node);
  return found;
}

}  // namespace

std::shared_ptr<Machine::Pause> Machine::pauseAt(const Function& kernel, const GridWait& wait) {
  const auto pause = std::make_shared<Pause>(budget_);
  for (size_t i = 0; i < wait.calls.size(); ++i) {
    const Function* around = i + 1 < wait.calls.size() ? wait.calls[i + 1]->function : &kernel;
    if (around == nullptr || !findPath(*around->body, wait.calls[i], pause->path))
      unsupported(wait.calls.back()->where, "a barrier of the grid inside an expression, a switch or a goto");
  }
  for (const Slot& slot : std::span(slots_).first(slots_used_)) {
    Pause::KeptSlot& kept =
        pause->slots.emplace_back(Pause::KeptSlot{slot.bits, slot.scope, slot.is_doubtful});
    if (slot.varies) kept.values.assign(slot.values->begin(), slot.values->begin() + block_lanes_);
    pause->bytes += sizeof kept + kept.values.size() * sizeof(u64);
  }
  budget_.take(pause->bytes);
  for (const Variable* variable : placed_) {
    for (const u64 address : locals_[variable->id]) {
      Allocation& home = memory_.find(address);
      const u64 size = home.size * block_lanes_;
      if (!home.is_gone)
        pause->locals.try_emplace(address, budget_, size).first->second.copy(0, home.bytes, 0, size);
    }
  }
  pause->waiting = std::exchange(waiting_, {});
  pause->running = running_;
  std::ranges::fill(recursions_, 0);
  if (onlooker_ != nullptr) std::exchange(onlooker_, nullptr)->gaveUp();
  budget_.work += 10'000;
  return pause;
}

std::shared_ptr<Machine::Pause> Machine::runToGridBarrier(const Function& kernel, Arguments arguments,
                                                          Dim3 block_idx, std::optional<u32> watched,
                                                          Pause* last) {
  try {
    if (last == nullptr) return run(kernel, arguments, block_idx, watched), nullptr;
    built_ins_[1] = block_idx;
    watched_ = watched;
    top_ = labels_used_ = 0;
    activate(last->running);
    for (size_t i = 0; i < last->slots.size(); ++i) {
      const Pause::KeptSlot& kept = last->slots[i];
      Slot& slot = slots_[i];
      std::tie(slot.bits, slot.scope, slot.is_doubtful) = std::tie(kept.bits, kept.scope, kept.doubt);
      slot.varies = !kept.values.empty();
      slot.drifts = false;
      slot.stains.clear();
      if (slot.varies) std::ranges::copy(kept.values, slot.values->begin());
    }
    for (auto& [address, bytes] : last->locals) {
      Allocation& home = memory_.find(address);
      home.bytes.copy(0, bytes, 0, home.size * block_lanes_);
    }
    waiting_ = last->waiting;
    path_ = last->path;
    slots_used_ = kernel.slot_count;
    enter(kernel, slots_.data());
    return nullptr;
  } catch (const GridWait& wait) {
    return pauseAt(kernel, wait);
  }
}

// Finishes the outermost node of the path, which was left at the next one.
void Machine::reenter() {
  const Node& node = *path_.back();
  path_.pop_back();
  if (path_.empty()) return;
  const Node* inner = path_.back();
  const LaneSet all = running_;
  if (node.op == Op::Call) {
    const Scoped site(call_site_, node.where.line != 0 ? node.site : call_site_);
    Slot* frame = slots_.data() + std::exchange(slots_used_, slots_used_ + node.function->slot_count);
    enterFrom(node, *node.function, frame, false);
    return;
  }
  reenter();
  if (node.op == Op::Loop) {
    resume(node.label + 1);
    if (count_ > 0 && node.c != nullptr) execute(*node.c);
    count_ > 0 ? repeat(node, true) : resume(node.label);
  } else if (node.op == Op::Finally) {
    const LaneSet went_on = count_ > 0 ? running_ : LaneSet{};
    activate(all);
    execute(*node.b);
    activate(went_on);
  } else if (node.op != Op::If) {
    for (const Node* step : std::span(std::ranges::find(node.list, inner) + 1, node.list.end())) {
      if (count_ > 0 || step->op == Op::Label) execute(*step);
    }
  }
}

}  // namespace gridscope::trace
