#include "app/runner/device/launch_starts.hpp"

#include <algorithm>
#include <cstring>

namespace gridscope::runner {
namespace {

// As a conservative garbage collector does, this takes any word that looks like a pointer for one.
void addTargets(std::span<const u8> bytes, u32 allocation_count, std::vector<u32>& targets) {
  constexpr i64 kFurthest = i64{1} << 39;
  for (size_t at = 0; at + kPointerBytes <= bytes.size(); at += kPointerBytes) {
    u64 word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    if (allocationOf(word) < allocation_count && offsetOf(word) > -kFurthest && offsetOf(word) < kFurthest &&
        (targets.empty() || targets.back() != allocationOf(word)))
      targets.push_back(allocationOf(word));
  }
}

}  // namespace

const std::shared_ptr<const KeptAllocation::Page>* KeptAllocation::pageAt(u64 offset) const {
  const auto found = std::ranges::lower_bound(pages, offset, {}, [](const auto& page) { return page.first; });
  return found != pages.end() && found->first == offset ? &found->second : nullptr;
}

void LaunchStart::restore(Run& run) const {
  const auto freeUpTo = [&](u32 id) {
    while (run.memory.count() < id) run.memory.allocate(Region::Freed, 0);
  };
  std::map<u32, std::shared_ptr<const KeptAllocation>> latest;
  for (const auto& version : std::span(*versions).first(version_count)) latest[version->id] = version;
  for (const auto& entry : latest) {
    const std::shared_ptr<const KeptAllocation>& kept = entry.second;
    freeUpTo(kept->id);
    Allocation& allocation = run.memory.allocate(kept->region, kept->size);
    allocation.is_from_skipped = kept->is_from_skipped;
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
  run.addresses = *addresses;
}

const KeptAllocation& LaunchStarts::append(KeptAllocation version) {
  bytes_ +=
      sizeof version + version.pages.size() * sizeof version.pages[0] + version.targets.size() * sizeof(u32);
  const auto& kept = versions_->emplace_back(std::make_shared<const KeptAllocation>(std::move(version)));
  return *(latest_[kept->id] = kept);
}

const KeptAllocation& LaunchStarts::update(const Allocation& allocation, u32 allocation_count) {
  const auto found = latest_.find(allocation.id);
  static const KeptAllocation none{0, Region::Freed};
  const KeptAllocation& latest = found != latest_.end() ? *found->second : none;
  KeptAllocation kept{
      allocation.id,   allocation.region,   allocation.size,          allocation.is_from_skipped,
      allocation.rows, allocation.variable, allocation.bytes.filler()};
  const auto traits = [](const KeptAllocation& own) {
    return std::tuple(own.region, own.size, own.is_from_skipped, own.rows.pitch, own.rows.width,
                      own.variable);
  };
  // Fillers cannot be compared.
  const bool is_alike = traits(kept) == traits(latest) && !kept.filler && !latest.filler;
  allocation.bytes.forEachPage([&](u64 first, std::span<const u8> bytes) {
    if (bytes_ > kMostKeptBytes) return;
    compared_bytes_ += bytes.size();
    const auto* before = latest.pageAt(first);
    if (before != nullptr && std::equal(bytes.begin(), bytes.end(), (*before)->begin())) {
      kept.pages.emplace_back(first, *before);
      return;
    }
    auto page = std::make_shared<KeptAllocation::Page>();
    std::ranges::copy(bytes, page->begin());
    kept.pages.emplace_back(first, std::move(page));
    addTargets(bytes, allocation_count, kept.targets);
    bytes_ += Bytes::kPage + 32;
  });
  if (is_alike && kept.pages == latest.pages) return latest;
  kept.targets.insert(kept.targets.end(), latest.targets.begin(), latest.targets.end());
  std::ranges::sort(kept.targets);
  kept.targets.erase(std::ranges::unique(kept.targets).begin(), kept.targets.end());
  return append(std::move(kept));
}

bool LaunchStarts::add(u32 index, const LaunchPlan& plan, Run& run) {
  std::vector<u32> pending;
  std::set<u32> objects;  // that are passed by value
  for (size_t i = 0; i < plan.arguments.size(); ++i) {
    pending.push_back(allocationOf(plan.arguments[i].bits));
    if (plan.kernel->parameters[i]->type->is(lang::Kind::Struct)) objects.insert(pending.back());
  }
  // Addresses are only ever added.
  if (!addresses_ || addresses_->size() != run.addresses.size()) {
    addresses_ = std::make_shared<const Run::Addresses>(run.addresses);
    bytes_ += u64{96} * run.addresses.size();
  }
  for (const auto& [name, address] : run.addresses) {
    const bool is_kept_literal =
        run.memory.find(address).region == Region::Literal && latest_.contains(allocationOf(address));
    if (!is_kept_literal) pending.push_back(allocationOf(address));
  }
  for (std::set<u32> seen; !pending.empty() && bytes_ <= kMostKeptBytes;) {
    const u32 id = pending.back();
    pending.pop_back();
    compared_bytes_ += 64;
    if (id >= run.memory.count() || !seen.insert(id).second) continue;
    const Allocation& allocation = run.memory.find(pointerTo(id));
    const bool lasts = allocation.isOnDevice() && allocation.region < Region::Shared;
    if (lasts || (allocation.region == Region::Host && objects.contains(id))) {
      const KeptAllocation& kept = update(allocation, run.memory.count());
      pending.insert(pending.end(), kept.targets.begin(), kept.targets.end());
    } else if (latest_.contains(id) && latest_[id]->region != Region::Freed) {
      append({id, Region::Freed});
    }
  }
  if (bytes_ > kMostKeptBytes) return false;
  starts_[index] = {plan, run.budget.work, run.memory.count(), versions_, versions_->size(), addresses_};
  return true;
}

void LaunchStarts::keep(u32 index, const LaunchPlan& plan, Run& run) {
  constexpr u64 kMostComparedBytes = 8 * kMostKeptBytes;
  starts_.erase(index);
  is_full_ = is_full_ || compared_bytes_ > kMostComparedBytes || !add(index, plan, run);
  if (!is_full_) return;
  if (plan.is_chosen) {
    starts_.clear();
    latest_.clear();
    versions_ = std::make_shared<KeptVersions>();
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

}  // namespace gridscope::runner
