#include "app/recording/device/launch_starts.hpp"

#include <algorithm>

namespace gridscope::trace {

const std::shared_ptr<const KeptAllocation::Page>* KeptAllocation::pageAt(u64 offset) const {
  const auto found = std::ranges::lower_bound(pages, offset, {}, [](const auto& page) { return page.first; });
  return found != pages.end() && found->first == offset ? &found->second : nullptr;
}

void LaunchStart::restore(Run& run) const {
  const auto freeUpTo = [&](u32 id) {
    while (run.memory.count() < id) run.memory.allocate(Region::Freed, 0);
  };
  for (const std::shared_ptr<const KeptAllocation>& kept : allocations) {
    freeUpTo(kept->id);
    Allocation& allocation = run.memory.allocate(kept->region, kept->size);
    allocation.is_doubtful = kept->is_doubtful;
    allocation.rows = kept->rows;
    allocation.variable = kept->variable;
    allocation.coverage.setAll();
    allocation.bytes.fillLazily([kept](std::span<u8> bytes, u64 first) {
      for (size_t at = 0; at < bytes.size(); at += Bytes::kPage) {
        const std::span<u8> part = bytes.subspan(at, std::min<size_t>(Bytes::kPage, bytes.size() - at));
        if (const auto* page = kept->pageAt(first + at))
          std::copy_n((*page)->begin(), part.size(), part.begin());
        else if (kept->filler)
          kept->filler(part, first + at);
      }
    });
  }
  freeUpTo(allocation_count);
  run.addresses = addresses;
}

std::shared_ptr<const KeptAllocation> LaunchStarts::copyOf(const Allocation& allocation) {
  auto kept = std::make_shared<KeptAllocation>(
      KeptAllocation{allocation.id, allocation.region, allocation.size, allocation.is_doubtful,
                     allocation.rows, allocation.variable, allocation.bytes.filler()});
  std::shared_ptr<const KeptAllocation>& latest = latest_[allocation.id];
  bytes_ += sizeof(KeptAllocation);
  allocation.bytes.forEachPage([&](u64 first, std::span<const u8> bytes) {
    if (bytes_ > kMostKeptBytes) return;
    compared_bytes_ += bytes.size();
    bytes_ += sizeof(kept->pages[0]);
    const auto* before = latest ? latest->pageAt(first) : nullptr;
    if (before != nullptr && std::equal(bytes.begin(), bytes.end(), (*before)->begin())) {
      kept->pages.emplace_back(first, *before);
      return;
    }
    auto page = std::make_shared<KeptAllocation::Page>();
    std::ranges::copy(bytes, page->begin());
    kept->pages.emplace_back(first, std::move(page));
    bytes_ += Bytes::kPage + 32;
  });
  return latest = std::move(kept);
}

bool LaunchStarts::add(u32 index, const LaunchPlan& plan, Run& run) {
  LaunchStart start{plan, run.budget.work, run.memory.count(), {}, run.addresses};
  std::set<u32> objects;  // that are passed by value
  for (size_t i = 0; i < plan.arguments.size(); ++i) {
    if (plan.kernel->parameters[i]->type->is(lang::Kind::Struct))
      objects.insert(allocationOf(plan.arguments[i].bits));
  }
  compared_bytes_ += u64{64} * start.allocation_count;
  for (u32 id = 0; id < start.allocation_count && bytes_ <= kMostKeptBytes; ++id) {
    const Allocation& allocation = run.memory.find(pointerTo(id));
    const bool lasts = allocation.isOnDevice() && allocation.region < Region::Shared;
    if (lasts || (allocation.region == Region::Host && objects.contains(id)))
      start.allocations.push_back(copyOf(allocation));
  }
  if (bytes_ <= kMostKeptBytes) starts_[index] = std::move(start);
  return bytes_ <= kMostKeptBytes;
}

void LaunchStarts::keep(u32 index, const LaunchPlan& plan, Run& run) {
  constexpr u64 kMostComparedBytes = 8 * kMostKeptBytes;
  starts_.erase(index);
  is_full_ = is_full_ || compared_bytes_ > kMostComparedBytes || !add(index, plan, run);
  if (!is_full_) return;
  if (plan.is_chosen) {
    starts_.clear();
    latest_.clear();
    bytes_ = 0;
    add(index, plan, run);
  }
  latest_.clear();
}

void LaunchStarts::keepGaps(u32 index, const PartlyWritten& buffer, const Allocation& allocation) {
  if (LaunchStart* start = find(index))
    start->gaps.push_back({buffer.buffer, buffer.item_bytes, allocation.rows,
                           std::make_shared<Coverage>(budget_, allocation.coverage)});
}

LaunchStart* LaunchStarts::find(u32 index) {
  const auto found = starts_.find(index);
  return found == starts_.end() ? nullptr : &found->second;
}

}  // namespace gridscope::trace
