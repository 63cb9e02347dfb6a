#include "app/checks/shared_shadow.hpp"

namespace gridscope::trace {

void SharedShadow::splitWords() {
  const auto split = [](auto& each) {
    each.resize(2 * each.size());
    for (size_t i = each.size(); i-- > 1;) each[i] = each[i / 2];
  };
  split(words_);
  split(readers_);
  --shift_;
}

// An atomic counts as a read: it is safe beside reads and other atomics, and races with a plain write.
template <bool kEveryReader>
void SharedShadow::useAs(const Access& access, const BlockClock& clock, std::vector<Race>& races) {
  while (u64{1} << shift_ > access.type->alignment()) splitWords();
  const u32 shift = shift_;
  const u32 interval = clock.interval;
  const auto grains = size_t(access.bytes >> shift);
  for (size_t i = 0; i < access.lanes.size(); ++i) {
    const i64 offset = access.offsets[i];
    if (!access.is_regular && !access.allocation->holds(offset, access.bytes)) continue;
    const u32 lane = access.lanes[i];
    const u32 warp = lane / kWarpSize;
    const SharedUse mine{interval, clock.warp_syncs[warp], access.where.line, lane};
    const auto isBefore = [&](u32 other, u32 syncs) {
      return other == lane || (syncs != mine.warp_syncs && clock.leads(other, lane, syncs));
    };
    Word* first = &words_[size_t(offset >> shift)];
    for (Word* word = first; word != first + grains; ++word) {
      if (word->write.interval == interval && !isBefore(word->write.lane, word->write.warp_syncs)) {
        races.push_back({lane, offset, word->write, true});
      }
      const bool was_read = word->read.interval == interval;
      LaneSet* readers = kEveryReader ? &readers_[size_t(word - words_.data())] : nullptr;
      if (access.use == Use::Store) {
        const size_t known = races.size();
        for (const u32 reader : {word->read.lane, word->other_reader}) {
          if (was_read && !isBefore(reader, word->read.warp_syncs))
            races.push_back({lane, offset, {interval, 0, word->read.line, reader}, false});
        }
        // The word's first write races with all of its readers, but for those that __syncwarp may have
        // ordered.
        if (kEveryReader && races.size() > known && word->write.interval != interval) {
          readers->forEach([&](u32 reader) {
            if (!isBefore(reader, 0))
              races.push_back({lane, offset, {interval, 0, word->read.line, reader}, false});
          });
        }
        word->write = mine;
        continue;
      }
      if (word->write.interval < clock.first_interval) {
        // Only the start of a struct is judged, as its padding is never written.
        if (!was_read && access.reads && word == first)
          early_.push_back({access.site, access.where, lane, offset});
        if (!access.reads) word->write.interval = clock.first_interval;
      }
      const u32 last = word->read.lane;
      const bool one_warp = last / kWarpSize == warp && word->other_reader / kWarpSize == warp;
      if (!was_read || (one_warp && word->read.warp_syncs != mine.warp_syncs))
        word->other_reader = lane;
      else if (last / kWarpSize != warp || (one_warp && last != lane))
        word->other_reader = last;
      word->read = mine;
      if (!kEveryReader) continue;
      if (!was_read) *readers = {};
      readers->add(lane);
    }
  }
}

void SharedShadow::use(const Access& access, const BlockClock& clock, std::vector<Race>& races) {
  readers_.empty() ? useAs<false>(access, clock, races) : useAs<true>(access, clock, races);
}

std::vector<SharedShadow::EarlyRead> SharedShadow::takeUninitialized(const BlockClock& clock) {
  // If another thread wrote it in the same interval, the fault is a race.
  std::erase_if(early_, [&](const EarlyRead& read) {
    const SharedUse& write = words_[size_t(read.offset >> shift_)].write;
    return write.interval == clock.interval && write.lane != read.lane;
  });
  return std::exchange(early_, {});
}

std::vector<u32> SharedShadow::readersOfUnset(const EarlyRead& read, const BlockClock& clock) const {
  const auto word = size_t(read.offset >> shift_);
  // Once it has been written, the others may have come after that.
  if (words_[word].write.interval >= clock.first_interval) return {read.lane};
  std::vector<u32> lanes;
  readers_[word].forEach([&](u32 lane) { lanes.push_back(lane); });
  return lanes;
}

}  // namespace gridscope::trace
