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
}

std::vector<u64> Footprints::near(const std::string& buffer, i64 offset, u64 bytes) const {
  const auto allocation = allocations.find(buffer);
  const Range range{offset, offset + i64(bytes)};
  std::vector<u64> blocks;
  for (const Print& print : prints_) {
    if (allocation != allocations.end() && print.allocation == allocation->second &&
        (print.read.overlaps(range) || print.written.overlaps(range)))
      blocks.push_back(print.block);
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
