// Runs one launch, whole or sampled, with every check on.
#pragma once

#include <bitset>

#include "app/trace/device/footprints.hpp"
#include "app/trace/engine/machine.hpp"
#include "app/trace/run.hpp"

namespace gridscope::trace {

// A pointer that a kernel is given, by itself or in a struct.
struct Binding {
  std::string name;
  u64 pointer = 0;
  const lang::Type* pointee = nullptr;
};

class TimelineRecorder;

class ReplayOnlooker : public Onlooker {
 public:
  // `timeline` is null but in the focused block.
  virtual void startBlock(u64 block, const TimelineRecorder* timeline) = 0;
  virtual void named(const Allocation& allocation, const std::string& name) = 0;
};

// What to run of a launch that has run before.
struct PartialRun {
  const LaunchReport* original = nullptr;
  std::optional<std::vector<u64>> blocks;  // if not all
  ReplayOnlooker* onlooker = nullptr;
};

struct LaunchPlan {
  const lang::Function* kernel = nullptr;
  Span where;
  Dim3 grid;
  Dim3 block;
  u64 shared_bytes = 0;
  u64 most_shared_bytes = 0;  // if the kernel opted in to more
  std::vector<Argument> arguments;
  bool is_doubtful = false;  // its shape, or that it runs at all
  bool is_chosen = false;
  // Without main: buffers are made up, so what a kernel reads from one counts as put there by a copy.
  std::function<void(Allocation&, Use)> on_first_use;
  const PartialRun* again = nullptr;
};

// A buffer that a launch left with gaps, which something later may still fill.
struct PartlyWritten {
  u32 allocation = 0;
  u32 buffer = 0;
  u64 item_bytes = 0;  // a whole struct, if it holds structs
  Finding finding;     // all but its message
};

struct LaunchOutcome {
  LaunchReport report;
  std::optional<Detail> detail;
  std::vector<Printed> output;
  std::vector<PartlyWritten> partly_written;
  u32 error = 0;          // CUDA's code for a kernel that faulted
  Footprints footprints;  // with the detail
};

// What its code shows, whatever the launch.
struct KernelFacts {
  u64 shared_bytes = 0;       // static
  std::bitset<12> built_ins;  // that it reads, numbered as for Op::BuiltIn
  int axes = 1;
};

class Launcher {
 public:
  Launcher(Run& run, const lang::Program& program)
      : run_(run), machine_(program, run.memory, run.budget, true) {}

  // Throws CodeError.
  LaunchOutcome launch(const LaunchPlan& plan);
  // Its scalar arguments and the sizes of its buffers.
  std::vector<Parameter> describe(const LaunchPlan& plan, std::vector<Binding>& bindings);
  const KernelFacts& factsOf(const lang::Function& kernel);

 private:
  Run& run_;
  Machine machine_;
  std::map<const lang::Function*, KernelFacts> facts_;
};

}  // namespace gridscope::trace
