// Between which addresses each block of a launch read and wrote. That tells which blocks a question needs.
#pragma once

#include "app/engine/execution_events.hpp"

namespace gridscope::runner {

using namespace engine;

class Footprints {
 public:
  void startBlock(u64 block);
  void add(const Access& access);

  // The blocks that may have touched these bytes.
  [[nodiscard]] std::vector<u64> near(const std::string& buffer, i64 offset, u64 bytes) const;
  // The same for a buffer that is only read, less the blocks that read just what an earlier one did.
  [[nodiscard]] std::vector<u64> firstReaders(const std::string& buffer, i64 offset, u64 bytes) const;
  // In the order in which they ran, with every earlier block whose writes they may have read.
  [[nodiscard]] std::vector<u64> withEarlier(const std::vector<u64>& blocks) const;
  // False if there were too many blocks to tell of all.
  [[nodiscard]] bool isComplete() const { return prints_.size() < kMostPrints; }

  std::map<std::string, u32> allocations;  // by buffer
  bool blocks_take_turns = false;  // since some waited for others. Then none can run again without the rest

 private:
  static constexpr size_t kMostPrints = 1 << 20;

  struct Range {
    i64 first = INT64_MAX;
    i64 end = INT64_MIN;

    void include(Range other) { *this = {std::min(first, other.first), std::max(end, other.end)}; }
    [[nodiscard]] bool overlaps(Range other) const { return first < other.end && other.first < end; }
  };

  struct Print {
    u64 block = 0;
    u32 allocation = 0;
    Range read;
    Range written;
    u64 hash = 0;  // of its accesses
  };

  [[nodiscard]] std::vector<const Print*> printsNear(const std::string& buffer, i64 offset, u64 bytes) const;

  std::vector<Print> prints_;
  size_t first_of_block_ = 0;
  u64 block_ = 0;
};

}  // namespace gridscope::runner
