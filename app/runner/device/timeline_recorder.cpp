#include "app/runner/device/timeline_recorder.hpp"

#include <algorithm>
#include <cmath>

namespace gridscope::runner {

TimelineRecorder::TimelineRecorder(const LaunchReport& launch, u64 block)
    : launch_(launch), arrays_(launch.buffers.size()) {
  timeline_.block = block;
  timeline_.first_values.resize(arrays_.size());
}

double TimelineRecorder::Array::at(i64 element) const {
  if (element < 0 || std::cmp_greater_equal(element, elements) ||
      (!is_set.empty() && !is_set[size_t(element)]))
    return NAN;
  return lang::toDouble(allocation->bytes.load(u64(element) * lang::sizeOf(scalar), scalar), scalar);
}

bool TimelineRecorder::hasRoom(u64 bytes) {
  bytes_ += bytes;
  timeline_.is_cut = bytes_ > kMostTimelineBytes;
  return !timeline_.is_cut;
}

u32 TimelineRecorder::numberOf(const LaneBits& lanes) {
  const auto [found, is_new] = lane_sets_.try_emplace(lanes, u32(lane_sets_.size()));
  if (is_new) timeline_.lane_sets.push_back(lanes);
  bytes_ += is_new ? 3 * sizeof lanes : 0;
  return found->second;
}

void TimelineRecorder::readValues() {
  for (size_t i = timeline_.values.size(); i < timeline_.elements.size(); ++i)
    timeline_.values.push_back(arrays_[timeline_.accesses.back().buffer].at(timeline_.elements[i]));
}

void TimelineRecorder::ran(Span where, const LaneSet& lanes) {
  std::vector<Timeline::Step>& steps = timeline_.steps;
  if (timeline_.is_cut || (where.line == 0 && !steps.empty() && !steps.back().is_barrier)) return;
  const bool goes_on = !std::exchange(statement_is_new_, false) && !steps.empty() &&
                       !steps.back().is_barrier && steps.back().where.line == where.line &&
                       steps.back().where.file == where.file;
  if (!goes_on) {
    if (hasRoom(sizeof(Timeline::Step)))
      steps.push_back({where, numberOf(lanes.warps), u32(timeline_.accesses.size())});
    return;
  }
  LaneBits all = timeline_.lane_sets[steps.back().lanes];
  for (size_t warp = 0; warp < all.size(); ++warp) all[warp] |= lanes.warps[warp];
  if (all != timeline_.lane_sets[steps.back().lanes]) steps.back().lanes = numberOf(all);
}

void TimelineRecorder::accessing(const Access& access, const BufferReport& buffer, lang::Scalar scalar) {
  readValues();
  const auto index =
      size_t(std::ranges::find(launch_.buffers, buffer.name, &BufferReport::name) - launch_.buffers.begin());
  if (timeline_.is_cut || index == arrays_.size()) return;
  Array& array = arrays_[index];
  if (array.allocation == nullptr) {
    const bool is_shared = buffer.space == Space::Shared;
    array = {access.allocation, scalar, buffer.elements,
             std::vector<bool>(is_shared ? size_t(buffer.elements) : 0)};
    for (u64 i = 0; i < buffer.elements && buffer.elements <= kMostFirstValues && !is_shared; ++i)
      timeline_.first_values[index].push_back(array.at(i64(i)));
  }
  LaneSet lanes;
  for (const u32 lane : access.lanes) lanes.add(lane);
  ran(access.where, lanes);
  const u64 touches = access.lanes.size() * std::max<u64>(access.bytes / buffer.element_bytes, 1);
  if (array.allocation != access.allocation || !hasRoom(sizeof(Timeline::Access) + 18 * touches)) return;
  timeline_.accesses.push_back({u32(index), u32(timeline_.lanes.size()), access.use});
  const int shift = std::countr_zero(buffer.element_bytes);
  for (size_t i = 0; i < access.lanes.size(); ++i) {
    for (i64 element = access.offsets[i] >> shift;
         element <= (access.offsets[i] + i64(access.bytes) - 1) >> shift; ++element) {
      timeline_.lanes.push_back(access.lanes[i]);
      timeline_.elements.push_back(element);
      if (access.use != Use::Load && u64(element) < array.is_set.size()) array.is_set[size_t(element)] = true;
    }
  }
}

void TimelineRecorder::barrier(Span where, const LaneSet& reached) {
  if (!hasRoom(sizeof(Timeline::Step) + sizeof(u32))) return;
  timeline_.steps.push_back({where, numberOf(reached.warps), u32(timeline_.accesses.size()), true});
  timeline_.phases.push_back(u32(timeline_.steps.size()));
}

void TimelineRecorder::note(const std::string& name, Timeline::Noted::Kind kind, double value) {
  if (timeline_.steps.empty() || !hasRoom(sizeof(Timeline::Noted))) return;
  const auto [found, is_new] = names_.try_emplace(name, u32(names_.size()));
  if (is_new) timeline_.names.push_back(name);
  timeline_.noted.push_back({step(), found->second, kind, value});
}

Timeline TimelineRecorder::finish() {
  readValues();
  return std::move(timeline_);
}

}  // namespace gridscope::runner
