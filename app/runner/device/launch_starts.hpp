// Each launch's arguments, and the device's memory as it began: enough to run any of its blocks again.
#pragma once

#include "app/runner/device/launcher.hpp"

namespace gridscope::runner {

constexpr u64 kMostKeptBytes = u64{256} << 20;

// An allocation at one moment. A later version shares the pages that have not changed.
struct KeptAllocation {
  using Page = std::array<u8, Bytes::kPage>;

  u32 id = 0;
  Region region = Region::Device;
  u64 size = 0;
  bool is_from_skipped = false;
  Rows rows;
  const lang::Variable* variable = nullptr;
  Bytes::Filler filler;  // for the pages that are not here
  std::vector<std::pair<u64, std::shared_ptr<const Page>>> pages;
  std::vector<u32> targets;  // the allocations that it may point to, sorted

  [[nodiscard]] const std::shared_ptr<const Page>* pageAt(u64 offset) const;
};

// Each version of an allocation, in the order in which launches came upon them.
using KeptVersions = std::vector<std::shared_ptr<const KeptAllocation>>;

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
  std::shared_ptr<const KeptVersions> versions;
  size_t version_count = 0;  // those up to this launch
  std::shared_ptr<const Run::Addresses> addresses;
  std::vector<Gaps> gaps;
  bool is_endless = false;  // so running it again would only take as long to say so
  Footprints footprints;    // once it has run with its detail
};

// A launch adds only what it can reach, and of that only what has changed.
class LaunchStarts {
 public:
  // Past kMostKeptBytes, only the chosen launch is kept, in the place of the others.
  void keep(u32 index, const LaunchPlan& plan, Run& run);
  void keepGaps(u32 index, const PartlyWritten& buffer, const Allocation& allocation);
  // Null if it was left out.
  LaunchStart* find(u32 index);
  [[nodiscard]] bool isFull() const { return is_full_; }
  [[nodiscard]] u64 bytes() const { return bytes_; }

 private:
  bool add(u32 index, const LaunchPlan& plan, Run& run);
  const KeptAllocation& update(const Allocation& allocation, u32 allocation_count);
  const KeptAllocation& append(KeptAllocation version);

  KeepGoing never_asked_;
  Budget budget_{never_asked_};  // of the gaps
  std::map<u32, LaunchStart> starts_;
  std::map<u32, std::shared_ptr<const KeptAllocation>> latest_;
  std::shared_ptr<KeptVersions> versions_ = std::make_shared<KeptVersions>();
  std::shared_ptr<const Run::Addresses> addresses_;
  u64 bytes_ = 0;
  u64 compared_bytes_ = 0;
  bool is_full_ = false;
};

}  // namespace gridscope::runner
