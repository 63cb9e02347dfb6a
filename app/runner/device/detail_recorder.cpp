#include "app/runner/device/detail_recorder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridscope::runner {
namespace {

constexpr u64 kMostMarkedThreads = 1 << 24;
constexpr size_t kMostBlocks = 1 << 18;

void markLanes(std::vector<u8>& by_lane, Lanes lanes, u8 marks) {
  if (lanes.back() + 1U - lanes.front() == lanes.size()) {
    for (u8& own : std::span(by_lane).subspan(lanes.front(), lanes.size())) own |= marks;
  } else {
    for (const u32 lane : lanes) by_lane[lane] |= marks;
  }
}

u8 marksOf(Use use) {
  return use == Use::Load ? mark::kRead : use == Use::Store ? mark::kWritten : mark::kRead | mark::kWritten;
}

}  // namespace

DetailRecorder::DetailRecorder(const Run& run, Dim3 grid, Dim3 block, u64 most_global_cells)
    : run_(run),
      focus_(*run.request.focus),
      lanes_(volume<u32>(block)),
      most_global_cells_(most_global_cells) {
  if (focus_.thread && inside(*focus_.thread, grid * block)) {
    thread_ = {flatten<u64>(*focus_.thread / block, grid), flatten<u32>(*focus_.thread % block, block)};
  }
}

void DetailRecorder::addBuffer(const BufferReport& report) {
  BufferDetail& buffer = detail_.buffers.emplace_back();
  buffers_.push_back({report});
  const u64 cells =
      std::min(report.elements, report.space == Space::Shared ? kMostCells : most_global_cells_);
  const auto first = focus_.first_elements.find(report.name);
  if (first != focus_.first_elements.end()) buffer.first = std::min(first->second, report.elements - cells);
  buffer.cells.resize(size_t(cells));
  if (cells < report.elements) buffer.overview.resize(kOverviewParts);
}

std::optional<u32> DetailRecorder::startBlock(u64 block) {
  block_ = block;
  current_ = nullptr;
  visits_ = {};
  const bool is_focused = block == focusedBlock();
  if (const auto known = place_of_block_.find(block); known != place_of_block_.end()) {
    current_ = &detail_.blocks[known->second];  // after a barrier of the grid
  } else if (is_focused || (detail_.blocks.size() < kMostBlocks &&
                            u64{lanes_} * detail_.blocks.size() < kMostMarkedThreads)) {
    place_of_block_[block] = detail_.blocks.size();
    current_ = &detail_.blocks.emplace_back(BlockDetail{block, std::vector<u8>(lanes_)});
  }
  return is_focused ? std::optional(thread_->place) : std::nullopt;
}

void DetailRecorder::flag(ThreadPlace thread, u8 marks) {
  const auto found = place_of_block_.find(thread.block);
  if (found != place_of_block_.end()) detail_.blocks[found->second].marks[thread.place] |= marks;
  const bool is_fault = (marks & (mark::kContested | mark::kFaulty)) != 0;
  if (is_fault && thread == thread_ && thread.block == block_ && !detail_.events.empty() &&
      detail_.events.back().value.empty()) {
    detail_.events.back().faulty = true;
  }
}

void DetailRecorder::flag(u32 buffer, i64 element, u8 marks) {
  if (buffer >= buffers_.size() || (buffers_[buffer].report.space == Space::Shared && !showsSharedOf(block_)))
    return;
  BufferDetail& shown = detail_.buffers[buffer];
  const u64 elements = buffers_[buffer].report.elements;
  if (u64(element) - shown.first < shown.cells.size())
    shown.cells[size_t(u64(element) - shown.first)].marks |= marks;
  if (!shown.overview.empty() && element >= 0 && std::cmp_less(element, elements))
    shown.overview[size_t(u64(element) * kOverviewParts / elements)] |= marks;
}

void DetailRecorder::touch(u32 buffer, const Touch& touch, Use use) {
  BufferDetail& shown = detail_.buffers[buffer];
  Buffer& own = buffers_[buffer];
  if (u64(touch.element) - shown.first < shown.cells.size()) {
    Cell& cell = shown.cells[size_t(u64(touch.element) - shown.first)];
    if (use != Use::Store && (cell.marks & mark::kRead) == 0) cell.reader = touch.thread;
    if (use != Use::Load) cell.writer = touch.thread;
  } else if ((touch.element < 0 || std::cmp_greater_equal(touch.element, own.report.elements)) &&
             shown.strays.size() < kMostListed && own.strays.insert(touch.element).second) {
    shown.strays.push_back(touch);
  }
  flag(buffer, touch.element, marksOf(use));
  if (touch.element == focus_.element && own.report.name == focus_.buffer &&
      ++detail_.touch_count <= kMostListed) {
    detail_.touches.push_back(touch);
  }
}

void DetailRecorder::label(const Access& access, u32 index, u32 element_bytes) {
  const u32 rank = access.site == focus_.access                  ? 4
                   : access.use == Use::Load                     ? 1
                   : access.allocation->region == Region::Shared ? 2
                                                                 : 3;
  if (rank > label_rank_) {
    label_rank_ = rank;
    detail_.labeled_access = index;
    for (BlockDetail& block : detail_.blocks) block.elements.clear();
  }
  const bool has_room = u64{lanes_} * detail_.blocks.size() <= kMostCells || block_ == focusedBlock();
  if (index != detail_.labeled_access || current_ == nullptr || !has_room) return;
  current_->elements.resize(lanes_, kNoElement);
  for (size_t i = 0; i < access.lanes.size(); ++i) {
    const u32 warp = access.lanes[i] / kWarpSize;
    if (i == 0 || access.lanes[i - 1] / kWarpSize != warp) {
      if (access.site == focus_.access && ++visits_[warp] <= focus_.visit + 1) {
        const auto lanes = std::span(current_->elements).subspan(size_t{warp} * kWarpSize);
        std::ranges::fill(lanes.first(std::min<size_t>(lanes.size(), kWarpSize)), kNoElement);
      }
    }
    i64& element = current_->elements[access.lanes[i]];
    // A warp that comes less often shows its last visit, as its lanes do.
    if (access.site == focus_.access ? visits_[warp] <= focus_.visit + 1 : element == kNoElement)
      element = access.offsets[i] >> std::countr_zero(element_bytes);
  }
}

// For an access inside its buffer.
void DetailRecorder::markCells(const Access& access, u32 buffer) {
  BufferDetail& shown = detail_.buffers[buffer];
  const int shift = std::countr_zero(buffers_[buffer].report.element_bytes);
  const std::span cells(shown.cells);
  const u64 first = shown.first;
  const u64 more = (access.bytes - 1) >> shift;  // elements for each lane, after its first
  if (u64(access.lowest) >> shift >= first + cells.size() || (u64(access.highest) >> shift) + more < first)
    return;
  const Use use = access.use;
  const u8 marks = marksOf(use);
  ThreadPlace thread{block_};
  for (size_t i = 0; i < access.lanes.size(); ++i) {
    thread.place = access.lanes[i];
    const u64 own = (u64(access.offsets[i]) >> shift) - first;
    for (u64 place = own; place != own + more + 1; ++place) {
      if (place >= cells.size()) continue;
      Cell& cell = cells[size_t(place)];
      if (use != Use::Store && (cell.marks & mark::kRead) == 0) cell.reader = thread;
      if (use != Use::Load) cell.writer = thread;
      cell.marks |= marks;
    }
  }
}

void DetailRecorder::markOverview(const Access& access, u32 buffer, u8 marks) {
  std::vector<u8>& overview = detail_.buffers[buffer].overview;
  const BufferReport& report = buffers_[buffer].report;
  const auto partOf = [&](i64 offset) {
    return size_t(u64(offset) / report.element_bytes * kOverviewParts / report.elements);
  };
  const size_t first = partOf(access.lowest);
  const size_t last = partOf(access.highest + i64(access.bytes) - 1);
  // Lanes that add nothing new need not be looked at.
  if (std::ranges::all_of(std::span(overview).subspan(first, last + 1 - first),
                          [&](u8 own) { return (own & marks) == marks; }))
    return;
  for (const i64 offset : std::span(access.offsets, last <= first + 1 ? 0 : access.lanes.size()))
    overview[partOf(offset)] |= marks;
  overview[first] |= marks;
  overview[last] |= marks;
}

// For the focused thread.
void DetailRecorder::noteAccess(const Access& access, size_t position, u32 index, u32 buffer) {
  if (detail_.events_cut) return;
  const BufferReport& report = buffers_[buffer].report;
  const i64 element = access.offsets[position] >> std::countr_zero(report.element_bytes);
  const bool is_outside = !access.allocation->holds(access.offsets[position], access.bytes);
  const char* value = access.type->isScalar() || is_outside ? "" : "{...}";
  happened(thread_->place,
           {Event::Kind::Access, access.where, elementName(*access.allocation, report, element), value, index,
            element, is_outside});
}

void DetailRecorder::accessed(const Access& access, u32 index, u32 buffer) {
  if (buffer >= buffers_.size()) return;
  const BufferReport& report = buffers_[buffer].report;
  const int shift = std::countr_zero(report.element_bytes);
  const bool is_shown = report.space != Space::Shared || showsSharedOf(block_);
  const u8 marks = marksOf(access.use);
  label(access, index, report.element_bytes);
  if (current_ != nullptr) markLanes(current_->marks, access.lanes, marks);
  if (block_ == focusedBlock()) {
    const auto own = std::ranges::lower_bound(access.lanes, thread_->place);
    if (own != access.lanes.end() && *own == thread_->place)
      noteAccess(access, size_t(own - access.lanes.begin()), index, buffer);
  }
  const bool may_touch_the_pick = focus_.element >= access.lowest >> shift &&
                                  focus_.element <= (access.highest + i64(access.bytes) - 1) >> shift &&
                                  report.name == focus_.buffer;
  if (access.is_regular && !may_touch_the_pick && access.bytes <= access.type->alignment()) {
    if (is_shown) markCells(access, buffer);
    if (is_shown && !detail_.buffers[buffer].overview.empty()) markOverview(access, buffer, marks);
    return;
  }
  for (size_t i = 0; i < access.lanes.size(); ++i) {
    const u32 lane = access.lanes[i];
    const bool is_outside = !access.is_regular && !access.allocation->holds(access.offsets[i], access.bytes);
    if (current_ != nullptr && is_outside) current_->marks[lane] |= mark::kOutOfBounds;
    const i64 last = (access.offsets[i] + i64(access.bytes) - 1) >> shift;
    for (i64 element = access.offsets[i] >> shift; element <= last && (is_shown || is_outside); ++element)
      touch(buffer, {{block_, lane}, index, element}, access.use);
  }
}

void DetailRecorder::requested(Lanes warp, const i64* offsets, u32 index, u32 cost, u32 ideal) {
  if (block_ != focusedBlock() || warp[0] / kWarpSize != thread_->place / kWarpSize ||
      ++request_counts_[index] > 16)
    return;
  WarpRequest& request =
      detail_.requests.emplace_back(WarpRequest{index, std::vector<i64>(kWarpSize, kNoElement), cost, ideal});
  for (size_t i = 0; i < warp.size(); ++i) request.offsets[warp[i] % kWarpSize] = offsets[i];
}

void DetailRecorder::branched(const lang::Site& site, const LaneSet& reached, const LaneSet& taken) {
  for (u32 warp = 0; current_ != nullptr && warp * kWarpSize < lanes_; ++warp) {
    if (taken.warps[warp] == 0 || taken.warps[warp] == reached.warps[warp]) continue;
    current_->split_warps |= 1U << warp;
    if (site.id == focus_.branch) current_->split_at_pick |= 1U << warp;
  }
  for (u32 lane = 0; site.id == focus_.branch && current_ != nullptr && lane < lanes_; ++lane) {
    if (reached.has(lane)) current_->marks[lane] |= taken.has(lane) ? mark::kTaken : mark::kNotTaken;
  }
  if (block_ != focusedBlock() || !reached.has(thread_->place) || detail_.events_cut) return;
  happened(thread_->place, {Event::Kind::Branch, site.where, run_.text(site.where),
                            taken.has(thread_->place) ? "true" : "false"});
}

void DetailRecorder::happened(u32 lane, Event event) {
  if (ThreadPlace{block_, lane} != thread_) return;
  if (detail_.events.size() < kMostListed)
    detail_.events.push_back(std::move(event));
  else
    detail_.events_cut = true;
}

void DetailRecorder::sawValue(Span where, Use use, std::string value, bool is_variable, std::string subject) {
  Event* last = detail_.events.empty() ? nullptr : &detail_.events.back();
  if (!is_variable && last != nullptr && last->kind == Event::Kind::Access && last->where == where &&
      last->value.empty()) {
    const bool is_inside = !last->faulty || (current_->marks[thread_->place] & mark::kOutOfBounds) == 0;
    if (is_inside) last->value = std::move(value);
  } else if (use == Use::Store) {
    happened(thread_->place, {Event::Kind::Assignment, where, std::move(subject), std::move(value)});
  }
}

void DetailRecorder::readValues(u32 buffer, Allocation& allocation, lang::Scalar scalar) {
  if (buffer >= buffers_.size()) return;
  BufferDetail& shown = detail_.buffers[buffer];
  for (size_t i = 0; i < shown.cells.size(); ++i) {
    shown.cells[i].value =
        lang::toDouble(allocation.bytes.load((shown.first + i) * lang::sizeOf(scalar), scalar), scalar);
  }
}

Detail DetailRecorder::finish(const std::vector<u32>& places) {
  std::ranges::sort(detail_.blocks, {}, &BlockDetail::block);
  moveAccesses(detail_, places);
  return std::move(detail_);
}

void markGaps(BufferDetail& shown, const BufferReport& buffer, const Coverage& coverage, u64 item_bytes,
              Rows rows) {
  const auto marksAt = [&](u64 element) {
    const u64 offset = element * buffer.element_bytes;
    const bool is_padding = rows.pitch != 0 && offset % rows.pitch >= rows.width;
    return is_padding || coverage.anySet(offset - offset % item_bytes, item_bytes) ? u8{0} : mark::kUnwritten;
  };
  for (size_t i = 0; i < shown.cells.size(); ++i) shown.cells[i].marks |= marksAt(shown.first + i);
  // An overview is judged by an even sample of its elements.
  const u64 samples = std::min<u64>(buffer.elements, 1 << 20);
  for (u64 i = 0; i < samples && !shown.overview.empty(); ++i) {
    const auto element = u64(Wide(i + 1) * buffer.elements / samples - 1);
    shown.overview[size_t(element * kOverviewParts / buffer.elements)] |= marksAt(element);
  }
}

void moveAccesses(Detail& detail, const std::vector<u32>& places) {
  const auto move = [&](auto& things) {
    std::erase_if(things, [&](const auto& thing) { return places[thing.access] == UINT32_MAX; });
    for (auto& thing : things) thing.access = places[thing.access];
  };
  if (detail.labeled_access) detail.labeled_access = places[*detail.labeled_access];
  if (detail.labeled_access == UINT32_MAX) detail.labeled_access.reset();
  for (BufferDetail& buffer : detail.buffers) move(buffer.strays);
  move(detail.touches);
  move(detail.requests);
  for (Event& event : detail.events) {
    if (event.kind == Event::Kind::Access) event.access = places[event.access];
  }
  std::erase_if(detail.events, [](const Event& event) { return event.access == UINT32_MAX; });
}

}  // namespace gridscope::runner
