// Runs a program's nodes for a whole block of threads in step, or for the host's one thread.
// At a branch, each side runs for its own lanes in turn; lanes that jump wait at their label for the rest.
#pragma once

#include <map>

#include "app/engine/host_code.hpp"
#include "app/engine/loop_shape.hpp"
#include "app/engine/math.hpp"
#include "app/engine/onlooker.hpp"
#include "app/engine/surroundings.hpp"
#include "app/lang/errors.hpp"

namespace gridscope::trace {

class Machine {
 public:
  Machine(const lang::Program& program, Memory& memory, Budget& budget, bool on_device);

  // Forgets the last launch, with its threads' variables.
  void prepare(Surroundings& surroundings, Dim3 grid = {1, 1, 1}, Dim3 block = {1, 1, 1},
               Onlooker* onlooker = nullptr, Turns turns = Turns::Together);
  // Throws CodeError if the code runs away, and whatever the surroundings throw.
  u64 run(const lang::Function& function, Arguments arguments, Dim3 block_idx = {},
          std::optional<u32> watched = {});

  // For a cooperative launch: as far as the next barrier of the grid, from the start or from the last one.
  // Null once the block has ended.
  struct Pause;
  std::shared_ptr<Pause> runToGridBarrier(const lang::Function& kernel, Arguments arguments, Dim3 block_idx,
                                          std::optional<u32> watched, Pause* last);

  // Doubt spreads from work that was skipped to all that is computed from it.
  [[nodiscard]] Doubt isInDoubt() const { return doubt_; }
  [[nodiscard]] bool hasBranchedInDoubt() const { return doubtful_branches_ > 0; }
  void addDoubt(Doubt doubt) { doubt_ |= doubt; }
  // The value that this lane is computing is undefined.
  void stain(u32 lane, Stain stain);
  [[nodiscard]] bool isRepeating() const { return loops_ > 0; }
  // Since `prepare`, on the device.
  [[nodiscard]] u64 flops() const { return flops_; }
  // The user's call that is being run.
  [[nodiscard]] Span callSite() const { return call_site_ != nullptr ? call_site_->where : Span{}; }

 private:
  using Node = lang::Node;
  using Buffer = Slot::Buffer;
  using Stains = Slot::Stains;

  struct Waiting {
    bool any = false;
    LaneSet lanes;
  };

  struct LoopRun {
    u64 started = 0;
    u64 doubtful_branches = 0;
    u64 turns = 0;
  };

  // While it lives, an expression's stains are its own. Then they join those of the expression around it.
  class StainsApart {
   public:
    explicit StainsApart(Machine& machine) : machine_(machine) {
      if (!machine.stains_.empty()) outer_.swap(machine.stains_);
    }
    StainsApart(const StainsApart&) = delete;
    StainsApart& operator=(const StainsApart&) = delete;
    ~StainsApart() {
      if (!outer_.empty()) machine_.restoreStains(outer_);
    }

   private:
    Machine& machine_;
    Stains outer_;
  };

  // One way of a branch whose lanes may meet those of another at a warp operation.
  struct Way {
    const Node* node = nullptr;
    LaneSet lanes;
    std::vector<std::vector<u64>> journal;  // all that it has got from memory and from other lanes
    size_t replayed = 0;
    bool is_done = false;
    bool stops_waiting = false;
    lang::Native waits_at = lang::Native::None;
    LaneSet arrived;
  };

  // Of a statement, and all that it calls.
  struct Waits {
    bool for_block = false;
    bool for_warp = false;
  };

  struct GridWait : std::exception {
    explicit GridWait(const Node& barrier) : calls{&barrier} {}
    std::vector<const Node*> calls;  // from the barrier out to the kernel
  };

  // A compiled loop of the host, while it runs.
  struct HostLoop {
    LoopRun run;
    bool control_doubt = false;  // around it
  };

  // machine.cpp
  [[nodiscard]] Lanes lanes() const { return {list_.data(), count_}; }
  void activate(const LaneSet& set);
  void join(LaneSet set);
  void wait(u32 label, const LaneSet& set);
  void resume(u32 label);
  u32 split(Value test, LaneSet& yes, LaneSet& no, const lang::Site* site);
  u64* fresh();
  Value kept(Value value);
  Value byPosition(const Buffer& values, const Buffer* drift);
  void assign(Slot& slot, Value value);
  void show(const lang::Variable* variable, Span where, const lang::Type* type, Value value, Use use);

  // host_thread.cpp
  [[gnu::always_inline]] u64 compute(const Node& node) {
    using enum lang::Op;
    if (node.op == Get) {
      const Slot& slot = frame_[node.variable->slot];
      doubt_ |= slot.is_doubtful;
      return slot.bits;
    }
    if (node.op == Constant) return node.bits;
    budget_.work += 8;
    if (node.op == Binary) return hostBinary(node);
    if (node.op == Load) return hostLoad(node);
    return node.op == Set ? hostSet(node) : hostOther(node);
  }
  u64 hostBinary(const Node& node);
  u64 hostAddress(const Node& node);
  u64 hostLoad(const Node& node);
  u64 hostStore(const Node& node);
  u64 hostSet(const Node& node);
  u64 hostCall(const Node& node);
  u64 hostOther(const Node& node);
  bool isAllowedOnHost(const lang::Site& site, Use use, u64 bytes, Allocation& allocation, i64 offset);
  // Null if the access may not go ahead.
  [[gnu::always_inline]] Allocation* onHost(const lang::Site& site, Use use, u64 bytes, u64 pointer) {
    Allocation& allocation = memory_.find(pointer);
    const i64 offset = offsetOf(pointer);
    if (!allocation.isPlain() || !allocation.holds(offset, bytes)) [[unlikely]] {
      if (!isAllowedOnHost(site, use, bytes, allocation, offset)) return nullptr;
    }
    if (use == Use::Load)
      doubt_ |= allocation.is_doubtful;
    else
      allocation.is_doubtful.replace(doubt_, bytes == allocation.size);
    return &allocation;
  }

  // host_loops.cpp
  void runHostLoop(const Node& node);
  void runHostCode(const HostCode& code);
  void runWithHelp(const HostCode::Step& step);
  template <bool kCarriesDoubt>
  const HostCode::Step* runPlainSteps(const HostCode::Step* steps, const HostCode::Step* step,
                                      HostLoop* loops);
  const HostCode::Step* runSlowly(const HostCode& code, const HostCode::Step& step);
  const HostCode::Step* afterJump(const HostCode& code, const HostCode::Step& step,
                                  const HostCode::Step* otherwise);

  // evaluate.cpp
  [[gnu::always_inline]] Value evaluate(const Node& node) {
    return on_device_ ? evaluateLanes(node) : Value::uniform(compute(node));
  }
  Value evaluateLanes(const Node& node) {
    return onlooker_ == nullptr ? evaluateQuietly(node) : evaluateAloud(node);
  }
  Value evaluateAloud(const Node& node);
  Value evaluateQuietly(const Node& node) {
    if (node.op == lang::Op::Constant) return Value::uniform(node.bits);
    if (node.op != lang::Op::Get) {
      budget_.work += 5;
      return kEvaluators[size_t(node.op)](*this, node);
    }
    const Slot& slot = frame_[node.variable->slot];
    doubt_ |= slot.is_doubtful;
    if (!slot.stains.empty()) [[unlikely]]
      takeStains(slot.stains);
    return slot.varies ? byPosition(*slot.values, slot.drifts ? slot.drift.get() : nullptr)
                       : Value::uniform(slot.bits);
  }
  Value evaluateBefore(const Node& node, const Node& later) {
    const Value value = evaluate(node);
    return value.each != nullptr && later.has_effects ? kept(value) : value;
  }
  Value evaluateApart(const Node& node, Doubt& is_doubtful);
  Value evaluateTest(const Node& node);
  Value getUnset(const Node& node);
  Value set(const Node& node);
  Value address(const Node& node);
  Value builtIn(const Node& node);
  Value offset(const Node& node);
  void checkRow(const Node& node, Value row, Value index);
  Value binary(const Node& node);
  Value drifting(const Node& node, Value a, Value b);
  Value multiplyAdd(const Node& node);
  Value convert(const Node& node);
  Value widen(const Node& node);
  Value narrow(const Node& node);
  Value choose(const Node& node);
  Value sequence(const Node& node);
  Value note(const Node& node);
  Value unknown(const Node& node);

  // access.cpp
  template <class Visit>
  void forEachAllocation(const lang::Site& site, Use use, bool reads, u64 bytes, Value pointers, Visit visit,
                         const Node* source = nullptr, Value stored = {});
  Value evaluateAddress(const Node& node, Span where);

  Value load(const Node& node);
  Value store(const Node& node);
  Value copy(const Node& node);
  Value clear(const Node& node);
  Value atomic(const Node& node, std::span<const Value> arguments);

  // execute.cpp
  void execute(const Node& node) {
    const size_t mark = top_;
    doubt_ = control_doubt_;
    stains_.clear();
    unused_ = &node;
    if (tells_statements_) surroundings_->startedStatement();
    evaluate(node);
    top_ = mark;
  }
  Value block(const Node& node);
  Value blockWithLabels(const Node& node);
  Value branch(const Node& node);
  Value loop(const Node& node);
  void repeat(const Node& node, bool tests_first);
  bool mustEnd(const Node& node, LoopRun& run);
  bool reachesItsBound(const Counter& counter);
  Value dispatch(const Node& node);
  Value jump(const Node& node);
  Value label(const Node& node);
  Value finally(const Node& node);

  // calls.cpp
  Slot* reserveSlots(u32 count);
  Value enter(const lang::Function& function, Slot* frame, bool is_used = false);
  Value enterFrom(const Node& call, const lang::Function& function, Slot* frame, bool is_used);
  const lang::Function& calleeOf(const Node& node);
  Value call(const Node& node);
  Value callNative(const Node& node);
  Value callPure(const Node& node, std::span<const Value> arguments);
  Value launch(const Node& node);

  // cooperate.cpp
  [[nodiscard]] LaneSet gone() const;
  Value cooperate(const Node& node, std::span<const Value> arguments);
  Value warpOperation(const Node& node, std::span<const Value> arguments);
  void shuffle(const Node& node, const LaneSet& present);
  void vote(const Node& node, const LaneSet& present);

  // meeting.cpp
  Waits waitsOf(const Node& node);
  [[nodiscard]] bool isReplaying() const { return way_ != nullptr && way_->replayed < way_->journal.size(); }
  void journal(u64* values, size_t count);
  void runWays(const Node& branch, const LaneSet& yes, LaneSet no);
  LaneSet runWay(Way& way);
  LaneSet meet(lang::Native native);

  // pauses.cpp
  std::shared_ptr<Pause> pauseAt(const lang::Function& kernel, const GridWait& wait);
  void reenter();

  // turns.cpp
  void takeTurns(std::span<Node* const> steps);

  // stains.cpp
  void takeStains(const Stains& from);
  void giveStains(Stains& to) const;
  void restoreStains(const Stains& outer);
  void useStains(StainUse use, Span where);
  void loadStains(const Allocation& allocation, u32 first, std::span<const i64> offsets, u64 bytes);
  void storeStains(Allocation& allocation, u32 first, std::span<const i64> offsets, u64 bytes);

  template <Value (Machine::*kMethod)(const Node&)>
  static Value through(Machine& machine, const Node& node) {
    return (machine.*kMethod)(node);
  }
  using Evaluator = Value (*)(Machine&, const Node&);
  static const Evaluator kEvaluators[];

  const lang::Program& program_;
  Memory& memory_;
  Budget& budget_;
  const bool on_device_;
  Surroundings* surroundings_ = nullptr;
  Onlooker* onlooker_ = nullptr;
  u64 flops_ = 0;

  std::array<Dim3, 5> built_ins_;
  std::vector<Buffer> thread_idx_{3};
  u32 block_lanes_ = 1;
  u32 warps_ = 1;
  std::optional<u32> watched_;
  bool tells_statements_ = false;  // in the watched block, outside the library

  LaneSet running_;  // stale while count_ is 0
  std::array<u16, kMostLanes> list_{};
  u32 count_ = 0;

  std::vector<std::unique_ptr<Buffer>> temporaries_;
  size_t top_ = 0;
  std::vector<Slot> slots_;
  size_t slots_used_ = 0;
  Slot* frame_ = nullptr;
  std::vector<Waiting> waiting_;
  size_t first_label_ = 0;
  size_t labels_used_ = 0;
  u32 stack_depth_ = 0;
  u32 loops_ = 0;  // and recursive calls
  const lang::Site* call_site_ = nullptr;
  const Node* unused_ = nullptr;   // the expression that is a statement
  bool result_is_used_ = false;    // of the library function being run
  bool has_parked_lanes_ = false;  // which may still need a variable that others declare again
  bool is_starting_ = false;
  bool is_in_library_ = false;

  LaneSet all_lanes_;
  Turns turns_ = Turns::Together;  // Together while one turn lasts
  std::vector<Way> ways_;
  Way* way_ = nullptr;
  Surroundings* listener_ = nullptr;  // whom surroundings_ stands for, while a way is replayed
  std::vector<Buffer> exchange_;      // by lane: a warp operation's arguments, sources and results
  std::map<const Node*, Waits> waits_;

  Stains stains_;
  Doubt doubt_;
  bool control_doubt_ = false;
  u64 doubtful_branches_ = 0;

  std::vector<u64> addresses_;                 // of variables outside frames, by id
  std::vector<std::vector<u64>> locals_;       // by id, then by depth of recursion
  std::vector<u32> recursions_;                // by function
  std::vector<const lang::Variable*> placed_;  // in either of the first two
  std::vector<PureFunction> pure_;             // by function, once it has been called
  std::vector<Value> values_;
  std::vector<Argument> arguments_;
  std::vector<i64> offsets_;
  std::map<const Node*, LoopShape> loop_shapes_;
  std::map<std::tuple<const Node*, Slot*, Slot*>, HostCode> host_code_;  // by loop, frame and first register
  std::vector<HostLoop> host_loops_;
  std::vector<const Node*> path_;  // what is left of the way back to a barrier of the grid, from its end
};

}  // namespace gridscope::trace
