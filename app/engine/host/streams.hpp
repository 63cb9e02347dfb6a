// What orders the device's work, and what the host knows to have finished. Each is a vector clock.
#pragma once

#include <map>
#include <vector>

#include "app/report/source.hpp"

namespace gridscope::trace {

// For each stream, how many of its pieces of work.
using StreamCounts = std::vector<u64>;

// A launch, a copy or a memset.
struct Work {
  size_t stream = 0;
  StreamCounts after;  // all that must finish first, and itself

  [[nodiscard]] bool isIn(const StreamCounts& counts) const {
    return after.empty() || (stream < counts.size() && counts[stream] >= after[stream]);
  }
};

class Streams {
 public:
  // Gives its handle. A blocking one is ordered with the default stream.
  u64 create(bool is_blocking);
  Work issue(u64 handle);
  void record(u64 event, u64 handle);
  void makeWait(u64 handle, u64 event);

  void waitForStream(u64 handle);
  void waitForEvent(u64 event);
  void waitForAll();

  [[nodiscard]] const StreamCounts& finished() const { return finished_; }
  [[nodiscard]] size_t count() const { return streams_.size(); }
  // Whether any but the default one has been made or used.
  [[nodiscard]] bool areSeveral() const { return streams_.size() > 2 || !streams_[1].issued.empty(); }

 private:
  struct Stream {
    bool is_blocking = true;
    StreamCounts issued;
  };

  [[nodiscard]] size_t indexOf(u64 handle) const;
  // All that new work in it would have to wait for.
  [[nodiscard]] StreamCounts ahead(size_t index) const;

  std::vector<Stream> streams_{2};  // the default one, and cudaStreamPerThread
  std::map<u64, StreamCounts> events_;
  StreamCounts finished_;
};

}  // namespace gridscope::trace
