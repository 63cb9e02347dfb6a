#include "app/runner/device/footprints.hpp"

#include <algorithm>
#include <set>

namespace gridscope::runner {

void Footprints::startBlock(u64 block) {
  block_ = block;
  first_of_block_ = prints_.size();
}

void Footprints::add(const Access& access) {
  if (access.allocation->region == Region::Shared || !isComplete()) return;
  const std::span own = std::span(prints_).subspan(first_of_block_);
  const auto found = std::ranges::find(own, access.allocation->id, &Print::allocation);
  Print& print = found != own.end() ? *found : prints_.emplace_back(Print{block_, access.allocation->id});
  const i64 least = access.lowest;
  const i64 most = access.highest;
  if (access.use != Use::Store) print.read.include({least, most + i64(access.bytes)});
  if (access.use != Use::Load) print.written.include({least, most + i64(access.bytes)});
  // With a pattern, these few numbers tell every address. Without one, the block counts as unlike all others.
  const u64 shape = access.pattern != nullptr ? std::bit_cast<std::uintptr_t>(access.pattern) : ~block_;
  for (const u64 part :
       {shape, u64(access.base), u64{access.lanes.front()}, u64{access.lanes.size()}, access.bytes})
    print.hash = (std::rotl(print.hash, 23) ^ part) * 0x9E37'79B9'7F4A'7C15;
}

std::vector<const Footprints::Print*> Footprints::printsNear(const std::string& buffer, i64 offset,
                                                             u64 bytes) const {
  const auto allocation = allocations.find(buffer);
  const Range range{offset, offset + i64(bytes)};
  std::vector<const Print*> found;
  for (const Print& print : prints_) {
    if (allocation != allocations.end() && print.allocation == allocation->second &&
        (print.read.overlaps(range) || print.written.overlaps(range)))
      found.push_back(&print);
  }
  return found;
}

std::vector<u64> Footprints::near(const std::string& buffer, i64 offset, u64 bytes) const {
  std::vector<u64> blocks;
  for (const Print* print : printsNear(buffer, offset, bytes)) blocks.push_back(print->block);
  return blocks;
}

std::vector<u64> Footprints::firstReaders(const std::string& buffer, i64 offset, u64 bytes) const {
  std::set<u64> seen;
  std::vector<u64> blocks;
  for (const Print* print : printsNear(buffer, offset, bytes)) {
    if (seen.insert(print->hash).second) blocks.push_back(print->block);
  }
  return blocks;
}

std::vector<u64> Footprints::withEarlier(const std::vector<u64>& blocks) const {
  std::set<u64> left(blocks.begin(), blocks.end());
  std::map<u32, Range> read;  // by the later blocks that are needed
  std::vector<u64> needed;
  for (size_t end = prints_.size(), first = end; end > 0; end = first) {
    const u64 block = prints_[end - 1].block;
    while (first > 0 && prints_[first - 1].block == block) --first;
    const std::span own = std::span(prints_).subspan(first, end - first);
    const auto is_read = [&](const Print& print) { return print.written.overlaps(read[print.allocation]); };
    if (left.erase(block) == 0 && std::ranges::none_of(own, is_read)) continue;
    needed.push_back(block);
    for (const Print& print : own) read[print.allocation].include(print.read);
  }
  std::ranges::reverse(needed);
  needed.insert(needed.end(), left.begin(), left.end());  // they touched nothing, or never ran
  return needed;
}

}  // namespace gridscope::runner
