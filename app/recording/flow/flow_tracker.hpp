// Follows every value of a replay through variables, calls, shuffles and memory.
#pragma once

#include <unordered_map>

#include "app/recording/device/launcher.hpp"
#include "app/recording/flow/value_graph.hpp"

namespace gridscope::trace {

class FlowTracker : public ReplayOnlooker {
 public:
  // Buffers are numbered as in `launch`.
  FlowTracker(const LaunchReport& launch, Memory& memory);

  void startBlock(u64 block, const TimelineRecorder* timeline) override;
  void named(const Allocation& allocation, const std::string& name) override;
  void computed(const lang::Node& node, Lanes lanes, Value value) override;
  void decided(const lang::Node& test, Lanes lanes) override { markUsed(held(test), lanes); }
  void entered(const lang::Node& call, const lang::Function& function) override;
  void left(const lang::Function& function) override;
  void gaveUp() override { graph_.is_cut = true; }
  void exchanged(u32 lane, u32 from) override { shuffled_from_[lane] = from; }

  // What the element holds now. 0 if no thread has touched it.
  [[nodiscard]] ValueId originOf(u32 buffer, i64 element) const;
  [[nodiscard]] const ValueGraph& graph() const { return graph_; }

 private:
  // An expression's latest result, or a variable. Both lists go by lane, and are empty if they say nothing.
  struct Held {
    std::vector<ValueId> origins;
    std::vector<u64> values;
    u64 uniform = 0;

    [[nodiscard]] ValueId origin(u32 lane) const { return origins.empty() ? 0 : origins[lane]; }
    [[nodiscard]] u64 value(u32 lane) const { return values.empty() ? uniform : values[lane]; }
  };

  struct Frame {
    std::unordered_map<const lang::Node*, Held> results;
    std::map<u32, Held> variables;
  };

  Held& held(const lang::Node& node) { return frames_[depth_].results[&node]; }
  void set(Held& target, Lanes lanes, const auto& origin_of);
  void markUsed(const Held& value, Lanes lanes);
  ValueId add(ValueGraph::Node node);
  ValueId combine(ValueId a, ValueId b, u8 operation);
  ValueId read(u64 pointer, u64 bytes, u32 lane);
  void write(u64 pointer, u64 bytes, u32 lane, ValueId origin);
  void copy(const lang::Node& node, Lanes lanes);
  void callNative(const lang::Node& node, Lanes lanes, Held& result);

  const LaunchReport& launch_;
  Memory& memory_;
  u32 lanes_;
  ValueGraph graph_;
  std::map<u32, u32> buffer_of_;                            // by allocation
  std::vector<std::unordered_map<i64, ValueId>> elements_;  // by buffer
  std::map<u64, ValueId> locals_;                           // by address, with the lane in it
  std::deque<Frame> frames_{1};
  size_t depth_ = 0;
  std::optional<Held> returned_;
  std::vector<u32> shuffled_from_;
  u64 block_ = 0;
  const TimelineRecorder* timeline_ = nullptr;
};

}  // namespace gridscope::trace
