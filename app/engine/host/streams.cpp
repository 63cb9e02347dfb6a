#include "app/engine/host/streams.hpp"

#include <algorithm>

#include "app/lang/errors.hpp"

namespace gridscope::trace {
namespace {

void include(StreamCounts& counts, const StreamCounts& more) {
  counts.resize(std::max(counts.size(), more.size()));
  for (size_t i = 0; i < more.size(); ++i) counts[i] = std::max(counts[i], more[i]);
}

}  // namespace

// As in CUDA, 0 and 1 are the default stream, and 2 is cudaStreamPerThread.
size_t Streams::indexOf(u64 handle) const { return handle - 1 < streams_.size() ? size_t(handle - 1) : 0; }

u64 Streams::create(bool is_blocking) {
  if (streams_.size() >= 2002) lang::overLimit({}, "the program is over the limit of 2,000 streams");
  streams_.push_back({is_blocking});
  return streams_.size();
}

StreamCounts Streams::ahead(size_t index) const {
  StreamCounts counts = finished_;
  include(counts, streams_[index].issued);
  for (size_t other = 0; other < (index == 0 ? streams_.size() : 1) && streams_[index].is_blocking; ++other) {
    if (streams_[other].is_blocking) include(counts, streams_[other].issued);
  }
  return counts;
}

Work Streams::issue(u64 handle) {
  Work work{indexOf(handle), ahead(indexOf(handle))};
  work.after.resize(std::max(work.after.size(), work.stream + 1));
  ++work.after[work.stream];
  streams_[work.stream].issued = work.after;
  return work;
}

void Streams::record(u64 event, u64 handle) { events_[event] = issue(handle).after; }

void Streams::makeWait(u64 handle, u64 event) { include(streams_[indexOf(handle)].issued, events_[event]); }

void Streams::waitForStream(u64 handle) {
  include(finished_, indexOf(handle) == 0 ? ahead(0) : streams_[indexOf(handle)].issued);
}

void Streams::waitForEvent(u64 event) { include(finished_, events_[event]); }

void Streams::waitForAll() {
  for (const Stream& stream : streams_) include(finished_, stream.issued);
}

}  // namespace gridscope::trace
