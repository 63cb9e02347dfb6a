// Which parts of a global buffer a launch has read and written, and who wrote each last.
#pragma once

#include "app/engine/execution_events.hpp"

namespace gridscope::checks {

using namespace engine;

// A stamp is an epoch and a lane. An epoch numbers, from 1, a tick at which a block used global memory.
constexpr u32 kMostEpochs = UINT32_MAX / kMostLanes;
constexpr u32 stampOf(u32 epoch, u32 lane) { return epoch * kMostLanes + lane; }

class GlobalShadow {
 public:
  struct Counts {
    u64 read = 0;
    u64 written = 0;
    u64 contested = 0;
  };

  GlobalShadow(Budget& budget, u64 size, u32 element_bytes);

  // For all but plain stores. True if it took only one pass over a run of elements.
  bool mark(const Access& access, u8 bits);

  // collides(position, offset, the earlier stamp) is asked when another stamp is in the way.
  template <class Collides>
  void write(const Access& access, u32 epoch, Collides collides) {
    fit(access);
    if (isOneRun(access) && writeFresh(access, epoch)) return;
    spellOutRuns(access);
    Marks::Cursor marks(marks_);
    Stamps::Cursor stamps(stamps_);
    forEachGrain(access, [&, lanes = access.lanes](size_t position, u64 grain) {
      const u32 stamp = stampOf(epoch, lanes[position]);
      const u32 earlier = std::exchange(stamps[grain], stamp);
      const bool contested = earlier != 0 && earlier != stamp && collides(position, grain << shift_, earlier);
      marks[grain] |= contested ? mark::kWritten | mark::kContested : mark::kWritten;
    });
  }

  // In elements.
  [[nodiscard]] Counts count() const;
  // Sets in `coverage` what has any of these marks.
  void cover(Coverage& coverage, u8 bits) const;
  // The stamp of the last write before this offset, or else of the first after it.
  [[nodiscard]] u32 stampNear(u64 offset) const;
  // Both need an offset inside the buffer.
  [[nodiscard]] u32 stampAt(i64 offset) const {
    const u64 grain = u64(offset) >> shift_;
    const u32 first = runs_.get(grain / kRun);
    return first != 0 ? first + u32(grain % kRun) : stamps_.get(grain);
  }
  [[nodiscard]] u8 marksAt(i64 offset) const { return marks_.get(u64(offset) >> shift_); }
  // visit(first byte, end) for each run of what has any of these marks.
  void forEachRun(u8 bits, const std::function<void(u64, u64)>& visit) const;
  [[nodiscard]] bool readsItsInput() const { return reads_input_; }

 private:
  using Marks = Sparse<u8, 256>;
  using Stamps = Sparse<u32, 128>;

  static constexpr u64 kRun = kWarpSize;

  void spellOut(u64 run);
  void spellOutRuns(const Access& access);
  void fit(const Access& access);
  bool writeFresh(const Access& access, u32 epoch);
  [[nodiscard]] bool isOneRun(const Access& access) const;

  template <class Visit>
  void forEachGrain(const Access& access, Visit visit) {
    const u32 shift = shift_;
    if (access.is_regular && access.bytes <= u64{1} << shift) {
      const std::span offsets(access.offsets, access.lanes.size());
      for (size_t i = 0; i < offsets.size(); ++i) visit(i, u64(offsets[i]) >> shift);
      return;
    }
    for (size_t i = 0; i < access.lanes.size(); ++i) {
      const i64 offset = access.offsets[i];
      if (access.type->isScalar() && !access.allocation->holds(offset, access.bytes)) continue;
      const i64 end = std::min(offset + i64(access.bytes), i64(size_));
      for (i64 grain = std::max<i64>(offset, 0) >> shift; grain << shift < end; ++grain) visit(i, u64(grain));
    }
  }

  Budget& budget_;
  u64 size_;
  u32 element_shift_;
  u32 shift_;  // a grain starts as an element, and is split when threads write less
  bool reads_input_ = false;
  Marks marks_;
  Stamps stamps_;
  // Most kernels write each element once, by the next lane. So for each kRun grains that were written that
  // way, only the first stamp is kept, here and not above.
  Stamps runs_;
};

}  // namespace gridscope::checks
