#include "app/render/recorded_lattice.hpp"

#include <numeric>

namespace gridscope {

void RecordedLattice::chooseRecorder(const GpuSearch& search, std::optional<Backend> forced) {
  window_ = {};
  recorders_.choose(search, forced);
}

void RecordedLattice::changed() {
  ++generation_;
  ahead_slots_.clear();
  ahead_.clear();
}

void RecordedLattice::update(const Picture& picture) {
  const u64 budget = recorders_.budget();
  const RecordWindow wanted = planRecording(picture, budget);
  if (wanted == window_) return;
  window_ = recorders_.record([&](u64 now) { return now == budget ? wanted : planRecording(picture, now); });
  changed();
}

bool RecordedLattice::canMeasure(const Launch& launch) const {
  // The recording kernel does not opt in to more shared memory, so its order would be that of another launch.
  return recorders_.gpu() && launch.shared_bytes <= launch.arch->limits.shared_bytes &&
         volume(launch.extent()) <= recorders_.budget() && volume(launch.grid) <= kMostScheduledBlocks;
}

std::shared_ptr<const Schedule> RecordedLattice::measureSchedule(const Launch& launch) {
  std::vector<BlockRun> runs;
  window_ = recorders_.record(
      [&](u64) { return windowOf(launch, {}, canMeasure(launch) ? launch.grid : Dim3{}); }, &runs);
  changed();
  const auto gpu = recorders_.gpu();
  if (runs.empty() || !gpu) return nullptr;
  return std::make_shared<Schedule>(
      Schedule{gpu->name, launch.grid, launch.block, launch.shared_bytes, std::move(runs)});
}

void RecordedLattice::readAhead(const Launch& launch, std::optional<Dim3> block_idx, Dim3 global) {
  ahead_slots_.clear();
  ahead_.clear();
  if (window_ != windowOf(launch, window_.origin, window_.blocks)) return;
  if (block_idx && window_.contains(*block_idx)) {
    ahead_slots_.resize(volume<u32>(launch.block));
    std::iota(ahead_slots_.begin(), ahead_slots_.end(), window_.slot(*block_idx - window_.origin, {}));
  }
  if (!launch.hasThread(global) || !window_.contains(global / launch.block)) return;
  const u32 slot = window_.slot(global / launch.block - window_.origin, global % launch.block);
  ahead_slots_.insert(std::ranges::lower_bound(ahead_slots_, slot), slot);
}

std::vector<Record> RecordedLattice::fetch(std::vector<u32> slots) {
  const size_t wanted = slots.size();
  const auto is_ahead = [&](u32 slot) { return std::ranges::binary_search(ahead_slots_, slot); };
  std::vector<Record> records;
  if (!ahead_.empty() && std::ranges::all_of(slots, is_ahead)) {
    for (const u32 slot : slots)
      records.push_back(ahead_[size_t(std::ranges::lower_bound(ahead_slots_, slot) - ahead_slots_.begin())]);
    return records;
  }
  slots.insert(slots.end(), ahead_slots_.begin(), ahead_slots_.end());
  records = buffer_.gather(slots);
  ahead_.assign(records.begin() + std::ptrdiff_t(wanted), records.end());
  records.resize(wanted);
  return records;
}

std::vector<ThreadRecord> RecordedLattice::lookUp(const Launch& launch, std::span<const Dim3> globals) {
  std::vector<ThreadRecord> threads;
  threads.reserve(globals.size());
  std::vector<size_t> recorded;
  std::vector<u32> slots;
  const bool current = window_ == windowOf(launch, window_.origin, window_.blocks);
  for (const Dim3& global : globals) {
    const ThreadRecord& thread = threads.emplace_back(threadAt(launch, global));
    if (!current || !window_.contains(thread.block_idx)) continue;
    recorded.push_back(threads.size() - 1);
    slots.push_back(window_.slot(thread.block_idx - window_.origin, thread.thread_idx));
  }
  if (slots.empty() && ahead_slots_.empty()) return threads;
  const RecordCodec codec(window_);
  const std::vector<Record> records = fetch(std::move(slots));
  for (size_t i = 0; i < records.size(); ++i) threads[recorded[i]] = codec.decode(records[i]);
  return threads;
}

}  // namespace gridscope
