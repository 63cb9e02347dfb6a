// Whether one access must come before another in every run of a launch. Three things order two threads: a
// barrier, a chain of __syncwarp, and a signal. A thread sends a signal with a fence and then an atomic or a
// volatile store. Another gets it by reading that location. Whatever the sender did before its fence then
// comes before all that the receiver does next. A fence or an atomic by itself orders nothing.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "app/engine/execution_events.hpp"

namespace gridscope::checks {

using namespace engine;

// A launch's clock. It moves on at each barrier, __syncwarp and fence, and when another block runs.
using Tick = u32;

struct Moment {
  u64 block = 0;
  Tick tick = 0;
  u32 lane = 0;
};

// How an access can race.
enum class Sharing : u8 {
  Read,    // with writes and atomics
  Seed,    // only with writes, since it just leads up to an atomic
  Write,   // with everything above and below, except a Poll or a Signal
  Atomic,  // with reads and writes
  Poll,    // with nothing: it looks at a flag
  Signal,  // with nothing: it sets a flag, or opens a lock
};

// The signals that a thread has got, directly or through others.
class KnownSignals {
 public:
  // Signals are numbered as they are sent. One that is read brings all that were sent to its location before.
  void add(u32 location, u32 signal);
  void add(const KnownSignals& other);
  [[nodiscard]] bool has(u32 location, u32 signal) const;
  [[nodiscard]] bool isEmpty() const { return latest_.empty(); }
  void clear() { latest_.clear(), all_up_to_ = 0; }

 private:
  struct Latest {
    u32 location = 0;
    u32 signal = 0;
  };

  std::vector<Latest> latest_;
  // A chain through every block would make the list grow without end. So its oldest entries are dropped, and
  // every signal up to theirs counts as known. That can hide a race, but never invents one.
  u32 all_up_to_ = 0;
};

class ThreadOrder {
 public:
  // The latest fence of any scope, and the latest that reaches other blocks. 0 if there is none.
  struct Fences {
    Tick in_block = 0;
    Tick on_device = 0;

    bool operator==(const Fences&) const = default;
  };

  // All that belongs to one block, which is kept while that waits.
  struct Block {
    struct WarpSync {
      Tick tick = 0;
      u32 mask = 0;
    };
    struct Warp {
      Tick all_synced = 0;            // the last __syncwarp of all its lanes
      std::vector<WarpSync> partial;  // those since
    };
    struct Lane {
      Fences fences;
      KnownSignals known;  // since the last barrier
    };

    u64 number = 0;
    Tick started = 0;  // no access has this tick
    Tick barrier = 0;  // the first tick since the last barrier
    Fences fences;     // by any lane
    KnownSignals known;
    std::vector<Warp> warps;  // these two stay empty until they are needed
    std::vector<Lane> lanes;
  };

  ThreadOrder(Budget& budget, u32 lanes, bool has_fences)
      : budget_(budget), lanes_(lanes), has_fences_(has_fences) {}

  [[nodiscard]] Tick now() const { return now_; }
  [[nodiscard]] const Block& block() const { return block_; }
  void startBlock(u64 number);
  Block pauseBlock() { return std::move(block_); }
  void resumeBlock(Block block) { block_ = std::move(block), ++now_; }

  void barrier();
  void gridBarrier() { grid_barrier_ = ++now_; }
  void warpOperation(const WarpOperation& operation);
  void fence(const LaneSet& lanes, bool for_the_block_only);

  [[nodiscard]] Sharing sharingOf(const Access& access) const;
  // Sends and gets the signals of an access, after it has been judged.
  void pass(const Access& access, Sharing sharing);
  // Whether threads have waited on a flag or taken a lock, with or without the fence that this needs.
  [[nodiscard]] bool usesFlags() const { return uses_flags_; }
  // Whether threads have used an atomic's result.
  [[nodiscard]] bool takesTickets() const { return takes_tickets_; }
  [[nodiscard]] bool hasFences() const { return has_fences_; }

  // Whether what happened then comes before what this lane of the running block does now.
  [[nodiscard]] bool orders(Moment earlier, u32 lane) const {
    if (earlier.block == block_.number && (earlier.lane == lane || earlier.tick < block_.barrier))
      return true;
    return earlier.tick < grid_barrier_ || isSyncedInWarp(earlier, lane) || isSignaled(earlier, lane);
  }

 private:
  struct Location {
    u32 number = 0;
    u32 last_signal = 0;
    KnownSignals known;  // to those who sent there
  };

  // A signal that covers what some threads did before these ticks.
  struct Sent {
    Fences covers;
    u32 location = 0;
    u32 signal = 0;
  };

  [[nodiscard]] bool isSyncedInWarp(Moment earlier, u32 lane) const;
  [[nodiscard]] bool isSignaled(Moment earlier, u32 lane) const;
  [[nodiscard]] u64 keyOf(const Access& access, size_t position) const;
  void syncWarp(u32 warp, u32 mask);
  void send(u64 key, u32 lane);
  void receive(u64 key, u32 lane);
  Block::Lane& laneAt(u32 lane);

  Budget& budget_;
  u32 lanes_;
  bool has_fences_;  // in its code
  Tick now_ = 0;
  Tick grid_barrier_ = 0;
  Block block_;
  bool uses_flags_ = false;
  bool takes_tickets_ = false;
  std::unordered_set<u64> flags_;  // the locations that a thread has waited on
  std::unordered_map<u64, Location> locations_;
  std::unordered_map<u64, std::vector<Sent>> sent_;  // by the thread, the warp or the block that they cover
  u32 signals_ = 0;
};

}  // namespace gridscope::checks
