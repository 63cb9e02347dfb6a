#include "app/engine/host/streams.hpp"

#include <algorithm>

#include "app/lang/errors.hpp"

namespace gridscope::engine {
namespace {

constexpr u64 kEventBytes = 128;

bool isBlocking(const Streams::Stream& stream) {
  constexpr u32 kNonBlocking = 1;
  return (stream.flags & kNonBlocking) == 0;
}

}  // namespace

Streams::Streams(Budget& budget) : budget_(budget), streams_{{1, {.clock = 0}}, {2, {.clock = 1}}} {}

void Streams::include(StreamCounts& counts, const StreamCounts& more) {
  budget_.work += 10 + more.size();
  counts.resize(std::max(counts.size(), more.size()));
  for (size_t i = 0; i < more.size(); ++i) counts[i] = std::max(counts[i], more[i]);
}

bool Streams::isFinished(const StreamCounts& work) {
  budget_.work += work.size();
  finished_.resize(std::max(finished_.size(), work.size()));
  return std::equal(work.begin(), work.end(), finished_.begin(), std::less_equal());
}

// A new stream takes over the clock of a destroyed one, so that clocks stay short. If that one is still at
// work, the two then count as ordered, which can hide a race but never invents one.
size_t Streams::freeClock() {
  constexpr size_t kMostRetired = 64;
  constexpr size_t kMostStreams = 2000;
  if (!retired_.empty() && (retired_.size() >= kMostRetired || isFinished(clocks_[retired_.front()]))) {
    const size_t clock = retired_.front();
    retired_.pop_front();
    return clock;
  }
  if (streams_.size() - 2 >= kMostStreams)
    lang::overLimit({}, "the program is over the limit of 2,000 streams at a time");
  clocks_.emplace_back();
  return clocks_.size() - 1;
}

u64 Streams::createStream(u32 flags, i32 priority) {
  budget_.work += 100;
  const size_t clock = freeClock();
  streams_[next_handle_] = {clock, flags, priority};
  return next_handle_++;
}

u64 Streams::createEvent(u32 flags) {
  budget_.take(kEventBytes);
  events_[next_handle_] = {flags};
  return next_handle_++;
}

void Streams::destroyStream(u64 handle) { retired_.push_back(streams_.extract(handle).mapped().clock); }

void Streams::destroyEvent(u64 handle) {
  budget_.giveBack(kEventBytes + sizeof(u64) * events_.extract(handle).mapped().record.after.size());
}

Streams::Stream* Streams::findStream(u64 handle) {
  const auto found = streams_.find(std::max<u64>(handle, 1));
  return found == streams_.end() ? nullptr : &found->second;
}

Streams::Event* Streams::findEvent(u64 handle) {
  const auto found = events_.find(handle);
  return found == events_.end() ? nullptr : &found->second;
}

StreamCounts Streams::ahead(const Stream& stream) {
  StreamCounts counts = workIn(stream);
  include(counts, finished_);
  if (isBlocking(stream)) include(counts, clocks_[0]);
  return counts;
}

StreamCounts Streams::workIn(const Stream& stream) {
  StreamCounts counts;
  include(counts, stream.clock == 0 ? blocking_ : clocks_[stream.clock]);
  return counts;
}

void Streams::advance(const Stream& stream, const StreamCounts& counts) {
  include(clocks_[stream.clock], counts);
  include(issued_, counts);
  if (isBlocking(stream)) include(blocking_, counts);
}

Work Streams::issue(const Stream& stream) {
  Work work{stream.clock, ahead(stream)};
  work.after.resize(std::max(work.after.size(), work.stream + 1));
  ++work.after[work.stream];
  advance(stream, work.after);
  return work;
}

void Streams::record(Event& event, const Stream& stream) {
  budget_.giveBack(sizeof(u64) * event.record.after.size());
  event.record = issue(stream);
  budget_.take(sizeof(u64) * event.record.after.size());
}

void Streams::makeWait(const Stream& stream, const Event& event) { advance(stream, event.record.after); }

bool Streams::poll(const StreamCounts& work, StreamCounts& polled) {
  if (isFinished(work) || !isFinished(polled)) {
    waitFor(work);
    return true;
  }
  polled = work;
  return false;
}

}  // namespace gridscope::engine
