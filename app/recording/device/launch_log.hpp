// Puts launches into the report, and holds `unwritten` findings back until nothing can fill the gaps any
// more.
#pragma once

#include "app/recording/device/launcher.hpp"

namespace gridscope::trace {

class LaunchLog {
 public:
  explicit LaunchLog(Run& run) : run_(run) {}

  // Gives its place in the report. Past a limit, one that shows nothing new gets none.
  std::optional<u32> add(LaunchOutcome& outcome);
  // Before it is freed.
  void judge(const Allocation& allocation);
  void judgeAll();
  // Work was skipped that might have filled any gap.
  void forgetGaps() { pending_.clear(); }

 private:
  struct Pending {
    u32 launch = 0;
    PartlyWritten buffer;
  };

  Run& run_;
  std::map<u32, Pending> pending_;  // by allocation
};

// Marks the elements of which nothing was ever set.
void markGaps(BufferDetail& shown, const BufferReport& buffer, const Coverage& coverage, u64 item_bytes,
              Rows rows);

}  // namespace gridscope::trace
