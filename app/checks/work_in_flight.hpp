// The device's work that the host has not waited for, with the bytes that each piece reads and writes.
#pragma once

#include "app/checks/watched_launch.hpp"
#include "app/engine/host/events.hpp"

namespace gridscope::checks {

// What one piece of work does to one allocation.
struct Footing {
  using Runs = std::vector<std::pair<u64, u64>>;  // of bytes, sorted

  // The first byte that both touch and one changes.
  [[nodiscard]] std::optional<u64> clashWith(const Footing& other) const;

  Runs read;
  Runs written;
  bool is_atomic = false;
  std::string name;  // the kernel's for it
  u32 element_bytes = 1;
};

struct Flight {
  explicit Flight(const Transfer& transfer);
  // Only for the allocations that are wanted.
  Flight(const WatchedLaunch& watched, const std::function<bool(const Allocation&)>& is_wanted);

  Work work;
  Span where;
  std::string what;  // "the kernel scale", or "the copy"
  std::optional<u32> launch;
  std::map<u32, Footing> footings;  // by allocation
};

}  // namespace gridscope::checks
