// Watches a launch's threads, and keeps its counts and findings.
#pragma once

#include "app/trace/device/detail_recorder.hpp"
#include "app/trace/device/global_shadow.hpp"
#include "app/trace/device/launcher.hpp"
#include "app/trace/device/row_guess.hpp"
#include "app/trace/device/shared_shadow.hpp"
#include "app/trace/device/timeline_recorder.hpp"
#include "app/trace/engine/costs.hpp"

namespace gridscope::trace {

// A thread did what ends the whole kernel on a GPU.
struct KernelFault : std::exception {};

class Monitor : public Surroundings {
 public:
  Monitor(Run& run, const Machine& machine, const LaunchPlan& plan, LaunchReport report,
          const std::vector<Binding>& bindings);

  [[nodiscard]] std::optional<u64> focusedBlock() const {
    return detail_ ? detail_->focusedBlock() : std::nullopt;
  }
  // Gives the lane to watch.
  std::optional<u32> startBlock(u64 block);
  // False if no more blocks can be told apart.
  bool endBlock();
  LaunchOutcome finish();

  u64 addressOf(const lang::Variable& variable) override;
  void accessing(const Access& access) override;
  u64 call(const lang::Function& function, Arguments arguments, u32 lane) override;
  void cutShort(Span loop) override;
  void readUnset(const lang::Variable& variable, u32 lane) override;
  void branched(const lang::Site& site, const LaneSet& reached, const LaneSet& taken) override;
  void barrier(Span where, const LaneSet& reached, u32 count) override;
  void syncedWarps(const LaneSet& reached) override;
  void mayBeOrdered() override { may_be_ordered_ = true; }
  void lostTrack() override { is_lost_ = was_lost_ = true; }
  void startedStatement() override;
  void ran(Span where, const LaneSet& lanes) override;
  void sawValue(const lang::Variable* variable, Span where, const lang::Type& type, u64 bits,
                Use use) override;

 private:
  // A kernel may reach thousands through a table of pointers. All are checked, but only the first are listed.
  static constexpr size_t kMostListedBuffers = 64;

  struct Buffer {
    u32 index = 0;
    Allocation* allocation = nullptr;
    const lang::Type* item = nullptr;
    BufferReport report;
    std::unique_ptr<GlobalShadow> global;
    std::unique_ptr<SharedShadow> shared;
    bool is_used = false;
    bool has_atomics = false;

    std::optional<Finding> first_store;
    RowGuess rows;
  };

  struct Tally {
    AccessReport report;
    CostCache cache;
    // Its costliest request.
    ThreadPlace worst;
    Cost worst_cost;
  };

  // monitor.cpp
  Buffer& addBuffer(Allocation& allocation, std::string name, const lang::Type* pointee);
  Buffer& bufferFor(const Access& access);
  void endInterval();
  void flag(ThreadPlace thread, u8 marks);
  // Null if that is already known, or may come from skipped work.
  Finding* find(FindingKind kind, Span where, ThreadPlace witness, const std::string& buffer = {});
  [[nodiscard]] ThreadName nameOf(ThreadPlace thread) const;
  [[nodiscard]] std::string spoken(ThreadPlace thread) const;
  static std::string spoken(const Buffer& buffer, i64 element) {
    return elementName(*buffer.allocation, buffer.report, element);
  }

  // monitor_access.cpp
  void refuseForeign(const Access& access);
  void checkAddresses(const Access& access, Buffer& buffer);
  void reportOutside(const Access& access, size_t position, const Buffer& buffer);
  void countTraffic(const Access& access, const Buffer& buffer);
  u32 tally(const Access& access, const Buffer& buffer);
  void checkWrite(const Access& access, Buffer& buffer);
  void checkShared(const Access& access, Buffer& buffer);

  // monitor_verdict.cpp
  void judgeCosts(const Tally& tally);
  void judgeIdleBlocks();
  void noteUnreached(const BufferReport& buffer);
  void finishBuffer(Buffer& buffer);
  void finishOutOfBounds(Finding& finding);
  void writeCaveat();
  std::vector<u32> listAccesses();

  Run& run_;
  const Machine& machine_;
  const LaunchPlan& plan_;
  const std::vector<Binding>& bindings_;
  LaunchOutcome outcome_;
  std::optional<DetailRecorder> detail_;
  std::optional<TimelineRecorder> timeline_;  // while a replay runs its focused block
  std::optional<Timeline> recorded_time_;
  u32 lanes_;

  std::deque<Buffer> buffers_;
  std::map<u32, Buffer*> buffer_of_;  // by allocation
  std::vector<Buffer*> shared_buffers_;
  u64 dynamic_shared_ = 0;
  std::deque<Tally> tallies_;
  std::map<std::tuple<u32, u32, Use>, u32> tally_of_;  // by site and buffer
  std::map<u32, BranchReport> branches_;
  std::vector<SharedShadow::Race> races_;

  u64 block_ = 0;
  BlockClock clock_;
  std::vector<u64> block_of_interval_{0};  // only intervals with a global write get a number
  bool interval_has_number_ = false;
  u32 synced_warps_ = 0;  // in this interval
  bool block_is_busy_ = false;
  bool may_be_ordered_ = false;
  bool is_lost_ = false;  // in this block: nothing that it does from here on is judged
  bool was_lost_ = false;
  std::optional<Span> cut_loop_;
  std::optional<u64> first_idle_block_;
};

}  // namespace gridscope::trace
