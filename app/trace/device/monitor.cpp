// Blocks, barriers, branches and calls.
#include "app/trace/device/monitor.hpp"

#include <algorithm>

#include "app/launch/numbers.hpp"
#include "app/trace/format.hpp"

namespace gridscope::trace {

using namespace lang;

Monitor::Monitor(Run& run, const Machine& machine, const LaunchPlan& plan, LaunchReport report,
                 const std::vector<Binding>& bindings)
    : run_(run),
      machine_(machine),
      plan_(plan),
      bindings_(bindings),
      outcome_{std::move(report)},
      lanes_(volume<u32>(plan.block)) {
  if (plan.is_chosen && run.request.focus)
    detail_.emplace(run, plan.grid, plan.block, plan.again != nullptr && plan.again->blocks ? 1 : kMostCells);
  for (const Binding& binding : bindings) {
    Allocation& allocation = run.memory.find(binding.pointer);
    if (allocation.isOnDevice() && !buffer_of_.contains(allocation.id))
      addBuffer(allocation, binding.name, binding.pointee).report.is_parameter = true;
  }
}

Monitor::Buffer& Monitor::addBuffer(Allocation& allocation, std::string name, const Type* pointee) {
  const Type* scalar = scalarIn(pointee);
  const Space space = allocation.region == Region::Shared     ? Space::Shared
                      : allocation.region == Region::Constant ? Space::Constant
                                                              : Space::Global;
  Buffer& buffer = buffers_.emplace_back(Buffer{u32(buffers_.size()), &allocation, pointee->innermost()});
  BufferReport& report = buffer.report = {
      std::move(name), scalar->name, space, false, u32(scalar->size()), allocation.size / scalar->size()};
  const Type* row = pointee;
  while (row->is(Kind::Array) && row->element->is(Kind::Array)) row = row->element;
  report.row_elements = (row->is(Kind::Array) ? row->size() : allocation.rows.pitch) / report.element_bytes;
  if (space == Space::Shared) {
    buffer.shared = std::make_unique<SharedShadow>(allocation.size, bool(detail_));
    shared_buffers_.push_back(&buffer);
    run_.budget.work += 4 * allocation.size;
  } else {
    buffer.global = std::make_unique<GlobalShadow>(run_.budget, allocation.size, report.element_bytes);
  }
  if (detail_ && buffers_.size() <= kMostListedBuffers) detail_->addBuffer(report);
  if (plan_.again != nullptr && plan_.again->onlooker != nullptr)
    plan_.again->onlooker->named(allocation, report.name);
  return *(buffer_of_[allocation.id] = &buffer);
}

Monitor::Buffer& Monitor::bufferFor(const Access& access) {
  Allocation& allocation = *access.allocation;
  if (const auto found = buffer_of_.find(allocation.id); found != buffer_of_.end()) return *found->second;
  if (const Variable* variable = allocation.variable) {
    return addBuffer(allocation, std::string(variable->name),
                     variable->type->is(Kind::Array) ? variable->type->element : variable->type);
  }
  const std::string text = run_.text(access.where);
  return addBuffer(allocation, text.substr(0, text.rfind('[')), access.type);
}

u64 Monitor::addressOf(const Variable& variable) {
  const bool is_dynamic = variable.storage == Storage::ExternShared;
  if (!is_dynamic && variable.storage != Storage::Shared) return run_.addressOf(variable);
  if (is_dynamic && dynamic_shared_ != 0) return dynamic_shared_;
  const u64 size = is_dynamic ? plan_.shared_bytes : variable.type->size();
  if (size > u64{1} << 20)
    overLimit(variable.where, "{} is larger than any GPU's shared memory", variable.name);
  Allocation& allocation = run_.memory.allocate(Region::Shared, size);
  allocation.variable = &variable;
  bufferFor({.allocation = &allocation});
  if (is_dynamic) dynamic_shared_ = pointerTo(allocation.id);
  return pointerTo(allocation.id);
}

std::optional<u32> Monitor::startBlock(u64 block) {
  block_ = block;
  clock_.first_interval = ++clock_.interval;
  ++clock_.interval;  // the first stands for "written, by no one in particular"
  block_is_busy_ = may_be_ordered_ = is_lost_ = false;
  if (plan_.is_doubtful) lostTrack();
  for (Buffer* buffer : shared_buffers_) buffer->allocation->is_doubtful = false;
  run_.budget.work += 150;
  if (plan_.again != nullptr && plan_.again->blocks) {
    if (block == focusedBlock()) timeline_.emplace(*plan_.again->original, block);
    if (plan_.again->onlooker != nullptr)
      plan_.again->onlooker->startBlock(block, timeline_ ? &*timeline_ : nullptr);
  }
  if (!detail_) return std::nullopt;
  outcome_.footprints.startBlock(block);
  return detail_->startBlock(block);
}

bool Monitor::endBlock() {
  endInterval();
  LaunchReport& report = outcome_.report;
  ++report.blocks_run;
  if (timeline_) recorded_time_ = timeline_->finish();
  timeline_.reset();
  if (!block_is_busy_ && !is_lost_ && report.idle_blocks++ == 0) first_idle_block_ = block_;
  if (detail_ && detail_->showsSharedOf(block_)) {
    for (Buffer* buffer : shared_buffers_)
      detail_->readValues(buffer->index, *buffer->allocation, scalarIn(buffer->item)->scalar);
  }
  return block_of_interval_.size() < kMostIntervals;
}

void Monitor::endInterval() {
  for (Buffer* buffer : shared_buffers_) {
    const std::string& name = buffer->report.name;
    for (const SharedShadow::EarlyRead& read : buffer->shared->takeUninitialized(clock_)) {
      if (is_lost_) break;
      const i64 element = read.offset / buffer->report.element_bytes;
      if (detail_) {
        detail_->flag(buffer->index, element, mark::kFaulty);
        for (const u32 lane : buffer->shared->readersOfUnset(read, clock_))
          flag({block_, lane}, mark::kFaulty);
      }
      Finding* finding = find(FindingKind::UninitializedShared, read.where, {block_, read.lane}, name);
      if (finding == nullptr) continue;
      finding->element = element;
      finding->site = read.site;
      finding->message = fmt::format(
          "Thread {} reads {}, which no thread of its block has written. Shared memory does not start as "
          "zeros: it holds garbage.",
          spoken({block_, read.lane}), spoken(*buffer, element));
    }
  }
  ++clock_.interval;
  interval_has_number_ = false;
  synced_warps_ = 0;
}

void Monitor::startedStatement() {
  if (timeline_) timeline_->startStatement();
}

void Monitor::ran(Span where, const LaneSet& lanes) {
  if (timeline_) timeline_->ran(where, lanes);
}

void Monitor::barrier(Span where, const LaneSet& reached, u32 count) {
  if (timeline_) timeline_->barrier(where, reached);
  for (u32 lane = 0; lane < lanes_ && (detail_ || count < lanes_) && !is_lost_; ++lane) {
    if (reached.has(lane)) {
      if (block_ == focusedBlock())
        detail_->happened(lane, {Event::Kind::Barrier, where, run_.text(where), "", 0, 0, count < lanes_});
      continue;
    }
    flag({block_, lane}, mark::kFaulty);
    run_.budget.work += 5;
    Finding* finding = find(FindingKind::DivergentBarrier, where, {block_, lane});
    if (finding == nullptr) continue;
    finding->message = fmt::format(
        "Thread {} never reaches this barrier, though {} of its block's {} threads do. Every thread of a "
        "block must reach each "
        "__syncthreads(), so keep it out of an if, and do not return before it.",
        spoken({block_, lane}), grouped(count), grouped(lanes_));
  }
  endInterval();
}

void Monitor::syncedWarps(const LaneSet& reached) {
  for (u32 warp = 0; warp < reached.warps.size(); ++warp) {
    if (reached.warps[warp] == 0 || warp * kWarpSize >= lanes_) continue;
    ++clock_.warp_syncs[warp];
    synced_warps_ |= 1U << warp;
  }
}

void Monitor::branched(const Site& site, const LaneSet& reached, const LaneSet& taken) {
  if (is_lost_ || site.where.line == 0) return;
  BranchReport& branch = branches_.try_emplace(site.id, site.id, site.where).first->second;
  for (u32 warp = 0; warp * kWarpSize < lanes_; ++warp) {
    branch.warps += u64(reached.warps[warp] != 0);
    branch.split += u64(taken.warps[warp] != 0 && taken.warps[warp] != reached.warps[warp]);
  }
  if (detail_) detail_->branched(site, reached, taken);
  if (!timeline_) return;
  timeline_->ran(site.where, reached);
  if (const u32 lane = detail_->focusedLane(); reached.has(lane))
    timeline_->note("", Timeline::Noted::Kind::Condition, taken.has(lane) ? 1 : 0);
}

void Monitor::cutShort(Span loop) {
  if (!cut_loop_) cut_loop_ = loop;
  lostTrack();
}

void Monitor::readUnset(const Variable& variable, u32 lane) {
  run_.budget.work += 20;
  if (Finding* finding = find(FindingKind::UnsetVariable, variable.where, {block_, lane}))
    finding->message = fmt::format("Thread {} {}", spoken({block_, lane}), readsUnset(variable));
}

u64 Monitor::call(const Function& function, Arguments arguments, u32 lane) {
  const Span where = machine_.callSite();
  if (function.name == "__nanoseconds") return run_.budget.work;
  if (function.name == "__assert_failed") {
    if (is_lost_ || machine_.isInDoubt()) return 0;
    flag({block_, lane}, mark::kFaulty);
    if (Finding* finding = find(FindingKind::Assertion, where, {block_, lane})) {
      finding->message = fmt::format("The assertion {} fails in thread {}, which stops the kernel.",
                                     run_.memory.text(arguments[0].bits), spoken({block_, lane}));
    }
    outcome_.error = 710;
    throw KernelFault();
  }
  if (function.name != "printf")
    mistake(where, "{} is a host function, but device code reached it", function.name);
  block_is_busy_ = true;
  if (timeline_) {
    LaneSet one;
    one.add(lane);
    timeline_->ran(where, one);
  }
  flag({block_, lane}, mark::kPrinted);
  run_.budget.work += 30;
  if (run_.mayPrint(16)) {
    std::string text = formatted(run_, arguments, lane, where);
    run_.mayPrint(text.size());
    if (detail_) detail_->happened(lane, {Event::Kind::Print, where, "printf", text});
    outcome_.output.push_back({std::move(text), nameOf({block_, lane}), 0, is_lost_ || machine_.isInDoubt()});
  }
  return arguments.size() - 1;
}

void Monitor::sawValue(const Variable* variable, Span where, const Type& type, u64 bits, Use use) {
  if (timeline_ && variable != nullptr && !type.is(Kind::Pointer)) {
    timeline_->note(std::string(variable->name),
                    isFloating(type.scalar) ? Timeline::Noted::Kind::Real : Timeline::Noted::Kind::Whole,
                    lang::toDouble(canonical(bits, type.scalar), type.scalar));
  }
  std::string value = valueText(bits, type);
  if (type.is(Kind::Pointer)) {
    const auto found = buffer_of_.find(allocationOf(bits));
    const BufferReport* target = found == buffer_of_.end() ? nullptr : &found->second->report;
    value = bits == 0 ? "null"
            : target == nullptr
                ? "a pointer"
                : fmt::format("&{}[{}]", target->name, offsetOf(bits) / i64(target->element_bytes));
  }
  detail_->sawValue(where, use, std::move(value), variable != nullptr,
                    variable != nullptr ? std::string(variable->name) : run_.text(where));
}

void Monitor::flag(ThreadPlace thread, u8 marks) {
  if (detail_) detail_->flag(thread, marks);
}

Finding* Monitor::find(FindingKind kind, Span where, ThreadPlace witness, const std::string& buffer) {
  std::vector<Finding>& findings = outcome_.report.findings;
  const auto is_same = [&](const Finding& known) {
    return known.kind == kind && known.where.line == where.line && known.where.file == where.file &&
           known.buffer == buffer;
  };
  if (is_lost_ || findings.size() >= 100 || std::ranges::any_of(findings, is_same)) return nullptr;
  return &findings.emplace_back(
      Finding{kind, where.line != 0 ? where : plan_.kernel->where, "", nameOf(witness), buffer});
}

ThreadName Monitor::nameOf(ThreadPlace thread) const {
  return {unflatten(thread.block, plan_.grid), unflatten(thread.place, plan_.block)};
}

// "60 of block 5", or "(2,1) of block (1,0)"
std::string Monitor::spoken(ThreadPlace thread) const {
  const auto part = [](Dim3 index, Dim3 size) {
    return size.y * size.z == 1 ? std::to_string(index.x) : tuple(index, size.z > 1 ? 3 : 2, ",");
  };
  const ThreadName name = nameOf(thread);
  return fmt::format("{} of block {}", part(name.thread_idx, plan_.block), part(name.block_idx, plan_.grid));
}

}  // namespace gridscope::trace
