// All the memory that the user's program can name. A pointer is an allocation's number and an offset,
// so however wrong it is, it stays with its allocation and can never reach gridscope's own memory.
#pragma once

#include <deque>

#include "app/engine/bytes.hpp"
#include "app/engine/coverage.hpp"
#include "app/lang/program.hpp"

namespace gridscope::trace {

constexpr u32 kOffsetBits = 44;
constexpr u64 kOffsetBias = u64{1} << (kOffsetBits - 1);

constexpr u32 allocationOf(u64 pointer) { return u32(pointer >> kOffsetBits); }
constexpr i64 offsetOf(u64 pointer) { return i64(pointer % (2 * kOffsetBias) - kOffsetBias); }
constexpr u64 pointerTo(u32 allocation) { return (u64{allocation} << kOffsetBits) + kOffsetBias; }

// A step too far for the offset's bits ends far out of bounds, but in the same allocation.
constexpr u64 moved(u64 pointer, u64 bytes) {
  const u64 result = pointer + bytes;
  if (allocationOf(result) == allocationOf(pointer)) return result;
  return pointerTo(allocationOf(pointer)) + (i64(bytes) < 0 ? 0 - kOffsetBias / 2 : kOffsetBias / 2);
}

// The first four can be used by the host, and from Literal on by the device. Each thread has its own Local.
enum class Region : u8 {
  Host,
  Literal,
  Pinned,
  Managed,
  Device,
  Constant,
  Shared,
  Local,
  Argument,
  Freed,
  Nowhere
};

constexpr u64 kPointerBytes = 8;

// A size in bytes that was worked out with no sizeof, or from sizeof(pointer).
struct SuspectSize {
  Cause cause;
  bool is_a_pointers = false;

  // `fits_a_count` is whether the size, taken as a count of elements, would have been enough.
  void blame(Finding& finding, bool fits_a_count) const {
    if (is_a_pointers || fits_a_count) finding.causes.push_back(cause);
  }
};

struct Allocation {
  Allocation(Budget& budget, Region where_it_is, u64 byte_count, u32 copies)
      : region(where_it_is),
        size(byte_count),
        bytes(budget, byte_count * copies),
        coverage(budget, byte_count) {}

  Region region;
  bool is_doubtful = false;    // it may hold results of work that was skipped
  bool awaits_kernel = false;  // one wrote to it, and the host has not waited for that
  bool is_dynamic = false;     // from malloc or cudaMalloc
  u32 id = 0;
  u64 size;
  Bytes bytes;
  Coverage coverage;
  Rows rows;
  const lang::Variable* variable = nullptr;
  std::optional<SuspectSize> suspect_size;

  [[nodiscard]] bool isOnHost() const { return region <= Region::Managed; }
  [[nodiscard]] bool isOnDevice() const { return region >= Region::Literal && region < Region::Freed; }
  [[nodiscard]] bool holds(i64 offset, u64 count) const {
    const auto start = u64(offset);  // huge if it is negative
    return start <= size && count <= size - start;
  }
  // Where a lane's bytes start.
  [[nodiscard]] u64 baseFor(u32 lane) const { return region == Region::Local ? lane * size : 0; }
};

class Memory {
 public:
  explicit Memory(Budget& budget);

  // Throws CodeError past the limits.
  Allocation& allocate(Region region, u64 size, u32 copies = 1);
  void free(Allocation& allocation);
  // A null or made-up pointer leads Nowhere.
  Allocation& find(u64 pointer) {
    return *all_[allocationOf(pointer) < all_.size() ? allocationOf(pointer) : 0];
  }
  [[nodiscard]] u32 count() const { return u32(all_.size()); }
  // Up to its zero or the end of its allocation.
  std::string text(u64 pointer, u32 lane = 0, size_t most = SIZE_MAX);

 private:
  Budget& budget_;
  std::vector<std::unique_ptr<Allocation>> all_;
  std::deque<u32> freed_;  // numbers are reused late, so that a stale pointer is recognized
};

}  // namespace gridscope::trace
