// A thread reads a global element that another changes in the same launch, with nothing to order them.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"

namespace gridscope::trace {
namespace {

class RaceWatch {
 public:
  RaceWatch(WatchedLaunch& launch, const Buffer& buffer)
      : launch_(launch), buffer_(buffer), readers_(launch.run.budget), unchanged_(launch.run.budget) {}

  // An atomic counts as a read: it is safe beside reads and other atomics, and races with a plain write.
  void read(const Access& access) {
    Readers::Cursor readers(readers_);
    has_readers_ = true;
    (access.use == Use::Atomic ? atomic_line_ : read_line_) = access.where.line;
    launch_.run.budget.work += 4 * access.lanes.size();
    const u32 interval = launch_.intervalNumber();
    for (size_t i = 0; i < access.lanes.size(); ++i) {
      const u32 lane = access.lanes[i];
      const u64 element = elementAt(access, i);
      const u32 writer = write_line_ != 0 ? buffer_.global->stampAt(access.offsets[i]) : 0;
      if (writer != 0 && !launch_.isOrdered(writer, lane) && unchanged_.get(element) == 0)
        add(access, i, writer, write_line_);
      // One that a barrier has left behind races with no later write that the new one does not.
      std::array<u32, 2>& known = readers[element];
      if (known[0] == 0 || launch_.isOrdered(known[0], lane))
        known[0] = stampOf(interval, lane);
      else
        known[1] = stampOf(interval, lane);
    }
  }

  void write(const Access& access) {
    if (write_line_ == 0 && access.source != nullptr && readers_.get(elementAt(access, 0))[0] != 0)
      flag_ = access.storedAt(0);
    write_line_ = access.where.line;
    for (size_t i = 0; i < access.lanes.size() && has_readers_; ++i) {
      if (flag_ && (access.source == nullptr || access.storedAt(i) != flag_)) flag_.reset();
      const std::array<u32, 2>* known = readers_.find(elementAt(access, i));
      if (known == nullptr || (*known)[0] == 0) continue;
      const bool changes =
          access.source == nullptr ||
          access.storedAt(i) != access.allocation->bytes.load(u64(access.offsets[i]), access.type->scalar);
      if (!changes && buffer_.global->stampAt(access.offsets[i]) == 0) unchanged_[elementAt(access, i)] = 1;
      if (!changes) continue;
      if (u8* was = unchanged_.find(elementAt(access, i))) *was = 0;
      for (const u32 reader : *known) {
        if (reader != 0 && !launch_.isOrdered(reader, access.lanes[i]))
          add(access, i, reader, std::max(read_line_, atomic_line_));
      }
    }
  }

  void report() const {
    // Threads that test an element and set it to one value, as in a search, get the same in any order. And
    // the one whose ticket is the last may reset the counter.
    if (!first_ || launch_.has_fenced || (flag_ && atomic_line_ == 0) ||
        (atomic_line_ != 0 && launch_.takes_tickets))
      return;
    for (const Race& race : races_) {
      launch_.mark_thread(race.thread, mark::kContested);
      launch_.mark_thread(race.other, mark::kContested);
      launch_.mark_element(buffer_.index, race.element, mark::kContested);
    }
    const Race& race = races_.front();
    Finding* finding = launch_.find(FindingKind::GlobalRace, first_->where, race.thread, buffer_.report.name);
    if (finding == nullptr) return;
    finding->element = race.element;
    finding->site = first_->site;
    const char* advice =
        spans_blocks_ && atomic_line_ != 0
            ? "Blocks run in any order, so set it before the launch, as with cudaMemset."
        : spans_blocks_
            ? "Blocks run in any order, and __syncthreads() orders only one block. Write the results "
              "to a second buffer, or read them in a second launch."
            : "Put __syncthreads() between the two, or write the results to a second buffer.";
    finding->message =
        fmt::format("Thread {} {} {}, which thread {} {} on line {}, and nothing says which goes first. {}",
                    launch_.spoken(race.thread), verbFor(first_->use),
                    launch_.quoted(first_->where, buffer_.spoken(race.element)), launch_.spoken(race.other),
                    first_->use != Use::Store ? "writes"
                    : atomic_line_ != 0       ? "uses"
                                              : "reads",
                    other_line_, advice);
  }

 private:
  using Readers = Sparse<std::array<u32, 2>, 64>;  // two stamps for each element

  struct Race {
    ThreadPlace thread;
    ThreadPlace other;
    i64 element = 0;
  };

  [[nodiscard]] u64 elementAt(const Access& access, size_t position) const {
    return u64(access.offsets[position]) >> std::countr_zero(buffer_.report.element_bytes);
  }

  void add(const Access& access, size_t position, u32 stamp, u32 line) {
    const Race race{
        {launch_.block, access.lanes[position]}, launch_.writerOf(stamp), i64(elementAt(access, position))};
    spans_blocks_ |= race.other.block != race.thread.block;
    if (races_.size() < (launch_.is_drawn ? 4 * kMostCells : 1)) races_.push_back(race);
    if (first_) return;
    first_ = access;
    other_line_ = line;
  }

  WatchedLaunch& launch_;
  const Buffer& buffer_;
  Readers readers_;
  Sparse<u8, 256> unchanged_;  // elements that were written with what they held
  bool has_readers_ = false;
  std::optional<u64>
      flag_;           // the one value that is written, if that began with an element that had been read
  u32 read_line_ = 0;  // these three are the latest
  u32 atomic_line_ = 0;
  u32 write_line_ = 0;
  std::optional<Access> first_;  // of which only the place and the use still hold
  u32 other_line_ = 0;
  bool spans_blocks_ = false;
  std::vector<Race> races_;
};

}  // namespace

void checkGlobalRaces(WatchedLaunch& launch) {
  auto& watches = launch.keep<std::map<u32, RaceWatch>>();  // by buffer
  launch.on_access.listen([&](const Access& access, const Buffer& buffer) {
    if (!buffer.global || !buffer.may_be_written || launch.has_fenced || !access.is_regular ||
        access.bytes < buffer.report.element_bytes || launch.intervalNumber() > kMostIntervals)
      return;
    RaceWatch& watch = watches.try_emplace(buffer.index, launch, buffer).first->second;
    access.use == Use::Store ? watch.write(access) : watch.read(access);
  });
  launch.on_end.listen([&]() {
    for (const auto& [index, watch] : watches) watch.report();
  });
}

}  // namespace gridscope::trace
