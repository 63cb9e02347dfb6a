// A launch as the checks see it: its buffers and counts so far, the events to listen to, and a place for
// findings.
#pragma once

#include "app/checks/global_shadow.hpp"
#include "app/checks/launch_plan.hpp"
#include "app/checks/shared_shadow.hpp"
#include "app/engine/costs.hpp"
#include "app/engine/run.hpp"

namespace gridscope::trace {

// A kernel may reach thousands through a table of pointers. All are checked, but only the first are listed.
constexpr u32 kMostListedBuffers = 64;
constexpr u32 kLocalArray = UINT32_MAX;  // in the place of a buffer's index

struct Buffer {
  struct FirstStore {
    Span where;
    u32 site = 0;
    ThreadPlace thread;
  };

  // "out[37]"
  [[nodiscard]] std::string spoken(i64 element) const { return elementName(*allocation, report, element); }

  u32 index = 0;
  Allocation* allocation = nullptr;
  const lang::Type* item = nullptr;
  BufferReport report;
  std::unique_ptr<GlobalShadow> global;
  std::unique_ptr<SharedShadow> shared;
  bool is_used = false;
  bool has_atomics = false;
  std::optional<FirstStore> first_store;
};

// All that one access in the code has cost.
struct Tally {
  AccessReport report;
  CostCache cache;
  // Its costliest request.
  ThreadPlace worst;
  Cost worst_cost;
};

// Two writes to one global element that nothing orders.
struct Collision {
  ThreadPlace thread;
  ThreadPlace earlier;
  i64 element = 0;
  bool is_first = false;  // of its access
};

// A buffer that a launch left with gaps, which something later may still fill.
struct PartlyWritten {
  u32 allocation = 0;
  u32 buffer = 0;
  u64 item_bytes = 0;  // a whole struct, if it holds structs
  Finding finding;     // all but its message
};

template <class... Values>
class Signal {
 public:
  void listen(std::function<void(Values...)> listener) { listeners_.push_back(std::move(listener)); }
  void operator()(Values... values) const {
    for (const auto& listener : listeners_) listener(values...);
  }

 private:
  std::vector<std::function<void(Values...)>> listeners_;
};

struct WatchedLaunch {
  // Null if that is already known, or may come from skipped work.
  Finding* find(FindingKind kind, Span where, ThreadPlace witness, const std::string& buffer = {});
  [[nodiscard]] ThreadName nameOf(ThreadPlace thread) const;
  // "60 of block 5", or "(2,1) of block (1,0)"
  [[nodiscard]] std::string spoken(ThreadPlace thread) const;
  [[nodiscard]] ThreadPlace writerOf(u32 stamp) const {
    return {block_of_interval[stamp / kMostLanes], stamp % kMostLanes};
  }

  Run& run;
  const LaunchPlan& plan;
  const KernelFacts& facts;
  const std::vector<Binding>& bindings;
  LaunchReport report;
  u32 lanes = volume<u32>(plan.block);
  bool is_drawn = false;  // so that every thread and element with a fault should be marked
  std::deque<Buffer> buffers;
  std::deque<Tally> tallies;
  u64 dynamic_shared = 0;
  std::vector<PartlyWritten> partly_written;
  u32 error = 0;  // CUDA's code for a kernel that faulted

  u64 block = 0;
  BlockClock clock;
  std::vector<u64> block_of_interval{0};  // only intervals with a global write get a number
  std::optional<u64> first_idle_block;
  bool is_lost = false;  // in this block: nothing that it does from here on is judged

  // What happens, in the block that is running.
  Signal<const Access&> on_foreign_access;  // to memory that is not the device's
  Signal<const Access&, Buffer&>
      on_irregular_access;  // outside its buffer, misaligned, or at a wrapped index
  Signal<const Access&, const Buffer&, const Collision&> on_collision;
  Signal<const Access&, const Buffer&, std::span<const SharedShadow::Race>, bool> on_races;  // true in a loop
  Signal<const Buffer&, const SharedShadow::EarlyRead&> on_early_read;
  Signal<Span, const LaneSet&, u32> on_partial_barrier;
  Signal<const lang::Variable&, u32> on_unset_read;
  Signal<Span, const std::string&, u32> on_failed_assertion;
  Signal<> on_end;  // once the counts are final

  // What the checks say back, for the picture.
  Signal<ThreadPlace, u8> mark_thread;
  Signal<u32, i64, u8> mark_element;
};

// "reads", "writes" or "updates"
const char* verbFor(Use use);

}  // namespace gridscope::trace
