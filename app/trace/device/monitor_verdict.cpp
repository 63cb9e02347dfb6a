// What can be said only once a launch has ended.
#include <algorithm>
#include <numeric>

#include "app/launch/numbers.hpp"
#include "app/trace/device/monitor.hpp"

namespace gridscope::trace {

void Monitor::judgeCosts(const Tally& tally) {
  const AccessReport& access = tally.report;
  if (access.use == Use::Atomic || access.buffer == kMostListedBuffers) return;
  const BufferReport& buffer = buffers_[access.buffer].report;
  const bool conflicts = buffer.space == Space::Shared && access.cost > access.ideal;
  const bool scatters =
      buffer.space == Space::Global && access.cost >= 2 * access.ideal && access.cost >= 8 * access.requests;
  Finding* finding = conflicts || scatters
                         ? find(conflicts ? FindingKind::BankConflict : FindingKind::Uncoalesced,
                                access.where, tally.worst, buffer.name)
                         : nullptr;
  if (finding == nullptr) return;
  finding->site = access.site;
  finding->message = conflicts
                         ? fmt::format(
                               "Threads of one warp use different words in the same bank at {}, so "
                               "they take turns: up to {} wavefronts where {} would do. {}",
                               access.text, tally.worst_cost.actual, tally.worst_cost.ideal,
                               buffer.row_elements > 0 ? "Padding each row by one element often cures this."
                                                       : "Let neighboring threads use neighboring words.")
                         : fmt::format(
                               "Neighboring threads touch elements that lie far apart at {}, so a warp "
                               "needs up to {} sectors of 32 bytes where {} would do. "
                               "Let threadIdx.x choose neighboring elements.",
                               access.text, tally.worst_cost.actual, tally.worst_cost.ideal);
}

void Monitor::judgeIdleBlocks() {
  const LaunchReport& report = outcome_.report;
  if (!first_idle_block_) return;
  if (report.idle_blocks == report.blocks_run) {
    if (report.complete && !bindings_.empty())
      run_.note(fmt::format("{} touches none of its buffers.", report.kernel));
    return;
  }
  Finding* finding = find(FindingKind::IdleBlocks, plan_.where, {*first_idle_block_, 0});
  if (finding == nullptr) return;
  finding->message =
      fmt::format("{}{} of the {} blocks {} nothing: no thread there touches memory or prints. {}",
                  report.complete ? "" : "At least ", grouped(report.idle_blocks),
                  grouped(volume(plan_.grid)), report.idle_blocks == 1 ? "does" : "do",
                  *first_idle_block_ * plan_.block.x > INT32_MAX && plan_.grid.x == volume(plan_.grid)
                      ? "Either the grid is larger than the work needs, or an int index overflows there."
                      : "Unless that is meant, the grid is larger than the work needs.");
}

// A copy set the rest, so it is no finding. But a grid that is too small looks just like this.
void Monitor::noteUnreached(const BufferReport& buffer) {
  const LaunchReport& report = outcome_.report;
  const bool is_what_if = plan_.is_chosen && run_.request.what_if;
  const auto is_its_size = [&](const Parameter& parameter) {
    return !parameter.is_buffer && parameter.value == std::to_string(buffer.elements);
  };
  if (!report.complete || buffer.written_elements >= buffer.elements ||
      buffer.written_elements != volume(plan_.grid * plan_.block) ||
      (!is_what_if && std::ranges::none_of(report.parameters, is_its_size)))
    return;
  run_.note(
      fmt::format("{} writes only {} of the {} elements of {}, one for each thread. If it should write all, "
                  "the grid is too small.",
                  report.kernel, grouped(buffer.written_elements), grouped(buffer.elements), buffer.name));
}

void Monitor::finishBuffer(Buffer& buffer) {
  Allocation& allocation = *buffer.allocation;
  buffer.report.indexed_row = buffer.rows.rowBytes(allocation.size) / buffer.report.element_bytes;
  if (!buffer.global) return;
  const GlobalShadow::Counts counts = buffer.global->count();
  buffer.report.read_elements = counts.read;
  buffer.report.written_elements = counts.written;
  buffer.report.multi_writer_elements = counts.contested;
  if (buffer.report.space == Space::Global && !buffer.has_atomics)
    outcome_.report.traffic.distinct_bytes += counts.read * buffer.report.element_bytes;
  if (detail_) {
    outcome_.footprints.allocations[buffer.report.name] = allocation.id;
    if (!buffer.is_used && plan_.on_first_use) plan_.on_first_use(allocation, Use::Store);
    const lang::Scoped for_free(run_.budget.work, run_.budget.work);
    detail_->readValues(buffer.index, allocation, scalarIn(buffer.item)->scalar);
  }
  // What was skipped may have written anywhere in a buffer that is not plainly an input.
  const bool is_input = buffer.item->is_const || allocation.region == Region::Constant ||
                        (buffer.is_used && !buffer.first_store);
  if ((!outcome_.report.complete || was_lost_) && !is_input) allocation.is_doubtful = true;
  if ((!outcome_.report.complete || was_lost_ || outcome_.error != 0) && !is_input)
    allocation.coverage.setAll();
  if (buffer.global->readsItsInput() && allocation.is_dynamic && allocation.coverage.isEmpty() &&
      !allocation.is_doubtful && run_.report.complete) {
    run_.note(
        fmt::format("{} reads {}, which nothing has set. Here it holds zeros, but on a GPU it may hold "
                    "anything. Copy to it, or clear it with cudaMemset.",
                    outcome_.report.kernel, buffer.report.name));
  }
  if (counts.written == 0) return;
  if (allocation.isOnHost()) {
    allocation.awaits_kernel = true;
    run_.awaited.insert(allocation.id);
  }
  const bool made_up = plan_.on_first_use != nullptr;
  if (made_up && buffer.has_atomics) allocation.coverage.setAll();
  buffer.global->cover(allocation.coverage, made_up && buffer.global->readsItsInput()
                                                ? mark::kWritten | mark::kRead
                                                : mark::kWritten);
  if (allocation.coverage.isAllSet()) return noteUnreached(buffer.report);
  if (buffer.index >= kMostListedBuffers) return;
  PartlyWritten partly{allocation.id, buffer.index, std::max<u64>(buffer.item->size(), 1),
                       *buffer.first_store};
  const u32 stamp =
      buffer.global->stampNear(allocation.coverage.gaps(partly.item_bytes, allocation.rows).first);
  if (stamp != 0)
    partly.finding.witness = nameOf({block_of_interval_[stamp / kMostLanes], stamp % kMostLanes});
  outcome_.partly_written.push_back(std::move(partly));
}

void Monitor::finishOutOfBounds(Finding& finding) {
  const auto buffer =
      std::ranges::find(buffers_, finding.buffer, [](const Buffer& one) { return one.report.name; });
  const u64 count = buffer == buffers_.end() ? 0 : buffer->report.oob_reads + buffer->report.oob_writes;
  if (count > 1)
    finding.message += fmt::format(" {}{} accesses fall outside it.",
                                   outcome_.report.complete ? "" : "At least ", grouped(count));
  const Allocation* allocation = count > 0 ? buffer->allocation : nullptr;
  const u64 item = count > 0 ? std::max<u64>(buffer->item->size(), 1) : 1;
  const u64 reached =
      count > 0 ? ceilDiv(buffer->report.reached_elements * buffer->report.element_bytes, item) : 0;
  if (allocation != nullptr && pointerTo(allocation->id) == dynamic_shared_) {
    finding.message += fmt::format(" Its size is the third value in <<< >>>, in bytes, and that is {}.",
                                   grouped(plan_.shared_bytes));
    if (item > 1 && reached == plan_.shared_bytes) {
      finding.causes.push_back({plan_.where,
                                "The shared size is a count of elements, where bytes are wanted.",
                                fmt::format("Multiply it by sizeof({}).", buffer->item->name)});
    }
    return;
  }
  finding.message += " Check the index formula, and guard the access with an if.";
  if (allocation == nullptr || !allocation->suspect_size) return;
  // With its size taken as a count, the kernel would have stayed inside, give or take a block.

  allocation->suspect_size->blame(
      finding, item > 1 && 2 * reached > allocation->size && reached <= allocation->size + lanes_);
}

void Monitor::writeCaveat() {
  LaunchReport& report = outcome_.report;
  const Wide blocks = volume(plan_.grid);
  std::vector<std::string> sentences;
  if (outcome_.error == 710) {
    sentences.emplace_back("The kernel stopped at its assertion.");
  } else if (report.blocks_run < blocks) {
    sentences.push_back(
        fmt::format("Too large to run whole: {} of its {} blocks ran, the first, last and edge blocks among "
                    "them. Counts cover only those.",
                    grouped(report.blocks_run), grouped(blocks)));
  }
  if (cut_loop_) {
    sentences.push_back(
        fmt::format("The loop on line {} is too long to run whole, so it was cut short.", cut_loop_->line));
  } else if (was_lost_) {
    sentences.emplace_back(
        "What it does depends on earlier work that was skipped, so only part of it was checked.");
  }
  for (const std::string& sentence : sentences)
    report.caveat += (report.caveat.empty() ? "" : " ") + sentence;
}

// Puts them in source order, and says where each went.
std::vector<u32> Monitor::listAccesses() {
  std::vector<u32> order(tallies_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](u32 index) {
    const AccessReport& access = tallies_[index].report;
    return std::tuple(access.where.file, access.where.begin, index);
  });
  std::vector<u32> places(order.size(), UINT32_MAX);
  for (const u32 index : order) {
    if (tallies_[index].report.buffer == kMostListedBuffers) continue;
    places[index] = u32(outcome_.report.accesses.size());
    outcome_.report.accesses.push_back(tallies_[index].report);
  }
  return places;
}

LaunchOutcome Monitor::finish() {
  LaunchReport& report = outcome_.report;
  report.complete = report.blocks_run == volume(plan_.grid) && !was_lost_;
  is_lost_ = false;
  for (const Tally& tally : tallies_) judgeCosts(tally);
  judgeIdleBlocks();
  for (Buffer& buffer : buffers_) finishBuffer(buffer);
  for (Finding& finding : report.findings) {
    if (finding.kind == FindingKind::OutOfBounds) finishOutOfBounds(finding);
  }
  writeCaveat();
  for (auto& [site, branch] : branches_) {
    branch.text = run_.text(branch.where);
    report.branches.push_back(std::move(branch));
  }
  const std::vector<u32> places = listAccesses();
  report.traffic.flops = machine_.flops();
  if (detail_) {
    outcome_.detail = detail_->finish(places);
    outcome_.detail->timeline = std::move(recorded_time_);
  }
  for (size_t i = 0; i < std::min(buffers_.size(), kMostListedBuffers); ++i)
    report.buffers.push_back(buffers_[i].report);
  // Two parameters in one allocation share its counts.
  for (const Binding& binding : bindings_) {
    const auto found = buffer_of_.find(allocationOf(binding.pointer));
    if (found == buffer_of_.end() || found->second->report.name == binding.name ||
        found->second->index >= kMostListedBuffers)
      continue;
    report.buffers.emplace_back(found->second->report).name = binding.name;
    if (detail_) outcome_.detail->buffers.push_back(outcome_.detail->buffers[found->second->index]);
  }
  for (Buffer* buffer : shared_buffers_) run_.memory.free(*buffer->allocation);
  return std::move(outcome_);
}

}  // namespace gridscope::trace
