#include "app/render/recording.hpp"

namespace gridscope {

void Recording::chooseRecorder(const GpuSearch& search, std::optional<Backend> forced) {
  window_ = {};
  recorders_.choose(search, forced);
}

void Recording::update(const Picture& picture) {
  const u64 budget = recorders_.budget();
  const RecordWindow wanted = planRecording(picture, budget);
  if (wanted == window_) return;
  window_ = recorders_.record([&](u64 now) { return now == budget ? wanted : planRecording(picture, now); });
  ++generation_;
}

bool Recording::canMeasure(const Launch& launch) const {
  // The recording kernel does not opt in to more shared memory, so its order would be that of another launch.
  return recorders_.gpu() && launch.shared_bytes <= launch.arch->limits.shared_bytes &&
         volume(launch.extent()) <= recorders_.budget() && volume(launch.grid) <= kMostScheduledBlocks;
}

std::shared_ptr<const Schedule> Recording::measureSchedule(const Launch& launch) {
  std::vector<BlockRun> runs;
  window_ = recorders_.record(
      [&](u64) { return windowOf(launch, {}, canMeasure(launch) ? launch.grid : Dim3{}); }, &runs);
  ++generation_;
  const auto gpu = recorders_.gpu();
  if (runs.empty() || !gpu) return nullptr;
  return std::make_shared<Schedule>(
      Schedule{gpu->name, launch.grid, launch.block, launch.shared_bytes, std::move(runs)});
}

std::vector<ThreadRecord> Recording::lookUp(const Launch& launch, std::span<const Dim3> globals) {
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
  if (slots.empty()) return threads;
  const RecordCodec codec(window_);
  const std::vector<Record> records = buffer_.gather(slots);
  for (size_t i = 0; i < records.size(); ++i) threads[recorded[i]] = codec.decode(records[i]);
  return threads;
}

}  // namespace gridscope
