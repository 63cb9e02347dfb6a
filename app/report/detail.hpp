// One launch, thread by thread and element by element: what the Code tab draws.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/report/flow.hpp"
#include "app/report/timeline.hpp"

namespace gridscope {

constexpr u64 kMostCells = 1 << 16;  // of one buffer
constexpr u64 kOverviewParts = 1024;
constexpr size_t kMostListed = 2000;  // events, touches and strays

// Bits that say what a thread did or what happened to an element.
namespace mark {
constexpr u8 kRead = 1;
constexpr u8 kWritten = 2;
constexpr u8 kOutOfBounds = 4;
constexpr u8 kContested = 8;  // a write collision or a shared race
constexpr u8 kFaulty = 16;    // any other error
// Threads only.
constexpr u8 kTaken = 32;  // the picked branch; a loop may give both
constexpr u8 kNotTaken = 64;
constexpr u8 kPrinted = 128;
// Elements only.
constexpr u8 kUnwritten = 32;  // one that an `unwritten` finding counts
}  // namespace mark

struct ThreadName {
  Dim3 block_idx;
  Dim3 thread_idx;

  bool operator==(const ThreadName&) const = default;
};

// Smaller than a ThreadName, for where there are many.
struct ThreadPlace {
  u64 block = 0;  // blockIdx flattened
  u32 place = 0;  // threadIdx flattened

  bool operator==(const ThreadPlace&) const = default;
};

constexpr i64 kNoElement = INT64_MIN;

struct BlockDetail {
  u64 block = 0;          // blockIdx flattened
  std::vector<u8> marks;  // for each thread
  // What each thread touched at Detail::labeled_access, or kNoElement: first, or at the picked visit. Given
  // for the focused block and some others, and empty elsewhere.
  std::vector<i64> elements;
  u32 split_warps = 0;  // a bit for each warp whose lanes went both ways at a branch
  u32 split_at_pick = 0;
};

struct Cell {
  u8 marks = 0;
  ThreadPlace reader;  // the first, if kRead
  ThreadPlace writer;  // the last, if kWritten
  double value = 0;    // after the launch
};

struct Touch {
  ThreadPlace thread;
  u32 access = 0;  // in LaunchReport::accesses
  i64 element = 0;
};

// A shared buffer is shown as the focused thread's block left it, or else the first block.
struct BufferDetail {
  u64 first = 0;
  std::vector<Cell> cells;    // at most kMostCells, from element `first` on
  std::vector<u8> overview;   // if that is not all: the marks in each of kOverviewParts equal parts
  std::vector<Touch> strays;  // one for each element out of bounds
};

// One thing that the focused thread did.
struct Event {
  enum class Kind : u8 { Assignment, Branch, Access, Barrier, Print };

  Kind kind = Kind::Assignment;
  Span where;
  std::string subject;  // "row", "x < width", "out[37]"
  std::string value;    // "4", "true", "1.5"; empty for a barrier or an access out of bounds
  u32 access = 0;       // for Kind::Access, as is `element`
  i64 element = 0;
  bool faulty = false;
};

// The focused thread's warp executing one access.
struct WarpRequest {
  u32 access = 0;
  std::vector<i64> offsets;  // for each of 32 lanes, bytes from the buffer's start, or kNoElement
  u32 cost = 0;              // sectors, or wavefronts for shared memory
  u32 ideal = 0;
};

struct Detail {
  std::vector<BlockDetail> blocks;    // those that ran, sorted; none past the first 2^24 threads
  std::optional<u32> labeled_access;  // the picked one, else the first store to run, else the first load
  std::vector<BufferDetail> buffers;  // one for each of LaunchReport::buffers
  std::vector<Event> events;
  bool events_cut = false;
  std::vector<Touch> touches;  // of the picked element
  u64 touch_count = 0;
  std::vector<WarpRequest> requests;  // the first 16 of each access
  std::optional<Timeline> timeline;   // of the focused block
  std::optional<Flow> flow;           // of the picked element
};

}  // namespace gridscope
