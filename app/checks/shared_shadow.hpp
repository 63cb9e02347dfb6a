// Who has used each word of a shared array since the last barrier.
#pragma once

#include "app/engine/surroundings.hpp"

namespace gridscope::trace {

// Where a block has got to. Intervals are numbered on through all blocks, so nothing has to be cleared.
struct BlockClock {
  u32 first_interval = 0;
  u32 interval = 0;
  std::array<u32, kMostLanes / kWarpSize> warp_syncs{};
  std::array<std::array<u32, 16>, kMostLanes / kWarpSize> masks{};  // of each warp's last few

  void syncWarp(u32 warp, u32 mask) { masks[warp][warp_syncs[warp]++ % masks[warp].size()] = mask; }
  // Whether a chain of __syncwarp, since that many, leads from one lane of a warp to another.
  [[nodiscard]] bool leads(u32 from, u32 to, u32 since) const {
    const u32 warp = from / kWarpSize;
    if (to / kWarpSize != warp) return false;
    if (warp_syncs[warp] - since > masks[warp].size()) return true;
    u32 reached = 1U << from % kWarpSize;
    for (; since != warp_syncs[warp]; ++since) {
      if (const u32 mask = masks[warp][since % masks[warp].size()]; (mask & reached) != 0) reached |= mask;
    }
    return (reached >> to % kWarpSize & 1) != 0;
  }
};

// One thread's use of one word.
struct SharedUse {
  u32 interval = 0;
  u32 warp_syncs = 0;
  u32 line = 0;
  u32 lane = 0;
};

class SharedShadow {
 public:
  struct Race {
    u32 lane = 0;
    i64 offset = 0;
    SharedUse other;
    bool other_writes = false;
  };

  struct EarlyRead {
    u32 site = 0;
    Span where;
    u32 lane = 0;  // the first to read it
    i64 offset = 0;
  };

  // One witness is enough for a finding. A picture needs `every_reader`, which costs time and memory.
  SharedShadow(u64 size, bool every_reader)
      : words_(size_t(size + 3) / 4), readers_(every_reader ? words_.size() : 0) {}

  void use(const Access& access, const BlockClock& clock, std::vector<Race>& races);
  // At a barrier or the end of the block: the reads since the last one of words that nobody wrote.
  std::vector<EarlyRead> takeUninitialized(const BlockClock& clock);
  // All who made such a read. Needs every reader.
  [[nodiscard]] std::vector<u32> readersOfUnset(const EarlyRead& read, const BlockClock& clock) const;

 private:
  template <bool kEveryReader>
  void useAs(const Access& access, const BlockClock& clock, std::vector<Race>& races);
  void splitWords();

  struct Word {
    SharedUse write;
    SharedUse read;
    u32 other_reader = 0;  // in another warp if there is one, else in another lane if there is one
  };

  u32 shift_ = 2;  // words are split when threads use less
  std::vector<Word> words_;
  std::vector<LaneSet> readers_;  // of each word
  std::vector<EarlyRead> early_;
};

}  // namespace gridscope::trace
