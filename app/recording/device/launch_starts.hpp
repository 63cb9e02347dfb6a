// Each launch's arguments, and the device's memory as it began: enough to run any of its blocks again.
#pragma once

#include "app/recording/device/launcher.hpp"

namespace gridscope::trace {

constexpr u64 kMostKeptBytes = u64{256} << 20;

// An allocation at one moment. Those of later launches share the pages that have not changed.
struct KeptAllocation {
  using Page = std::array<u8, Bytes::kPage>;

  u32 id = 0;
  Region region = Region::Device;
  u64 size = 0;
  bool is_doubtful = false;
  Rows rows;
  const lang::Variable* variable = nullptr;
  Bytes::Filler filler;  // for the pages that are not here
  std::vector<std::pair<u64, std::shared_ptr<const Page>>> pages;

  [[nodiscard]] const std::shared_ptr<const Page>* pageAt(u64 offset) const;
};

struct LaunchStart {
  // What the program left unwritten in the end.
  struct Gaps {
    u32 buffer = 0;
    u64 item_bytes = 0;
    Rows rows;
    std::shared_ptr<const Coverage> coverage;
  };

  // Makes a fresh run's memory what it was. Pages are copied only when they are touched.
  void restore(Run& run) const;

  LaunchPlan plan;
  u64 work = 0;
  u32 allocation_count = 0;
  std::vector<std::shared_ptr<const KeptAllocation>> allocations;
  Run::Addresses addresses;
  std::vector<Gaps> gaps;
  Footprints footprints;  // once it has run with its detail
};

class LaunchStarts {
 public:
  // Past kMostKeptBytes, only the chosen launch is kept, in the place of the others.
  void keep(u32 index, const LaunchPlan& plan, Run& run);
  void keepGaps(u32 index, const PartlyWritten& buffer, const Allocation& allocation);
  // Null if it was left out.
  LaunchStart* find(u32 index);
  [[nodiscard]] bool isFull() const { return is_full_; }

 private:
  bool add(u32 index, const LaunchPlan& plan, Run& run);
  std::shared_ptr<const KeptAllocation> copyOf(const Allocation& allocation);

  KeepGoing never_asked_;
  Budget budget_{never_asked_};  // of the gaps
  std::map<u32, LaunchStart> starts_;
  std::map<u32, std::shared_ptr<const KeptAllocation>> latest_;
  u64 bytes_ = 0;
  u64 compared_bytes_ = 0;
  bool is_full_ = false;
};

}  // namespace gridscope::trace
