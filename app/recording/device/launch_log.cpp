#include "app/recording/device/launch_log.hpp"

#include <algorithm>
#include <cstdlib>

#include "app/launch/numbers.hpp"
#include "app/recording/device/launch_starts.hpp"

namespace gridscope::trace {
namespace {

constexpr size_t kMostLaunches = 1000;

bool namesPitch(const std::string& name) {
  const std::string lower = lowercase(name);
  return lower.find("pitch") != std::string::npos || lower.find("stride") != std::string::npos ||
         (lower.starts_with("ld") && lower.size() <= 3);
}

// Rows that the program padded itself: the kernel is told a pitch, and a width at which the first gap starts.
Rows paddedRows(const Allocation& allocation, const LaunchReport& launch, u64 item_bytes, u64 first_gap) {
  const auto valueOf = [](const Parameter& parameter) {
    return parameter.is_buffer ? 0 : u64{std::strtoull(parameter.value.c_str(), nullptr, 10)};
  };
  const auto is_width = [&](const Parameter& parameter) {
    return valueOf(parameter) * item_bytes == first_gap;
  };
  if (first_gap == 0 || std::ranges::none_of(launch.parameters, is_width)) return {};
  for (const Parameter& parameter : launch.parameters) {
    for (const u64 pitch : {valueOf(parameter), valueOf(parameter) * item_bytes}) {
      const bool fits = namesPitch(parameter.name) && pitch > first_gap && allocation.size % pitch == 0;
      if (fits && allocation.coverage.gaps(item_bytes, {pitch, first_gap}).count == 0)
        return {pitch, first_gap};
    }
  }
  return {};
}

}  // namespace

std::optional<u32> LaunchLog::add(LaunchOutcome& outcome) {
  Report& report = run_.report;
  report.complete = report.complete && outcome.report.complete;
  const auto is_new = [&](const Finding& finding) {
    return std::ranges::none_of(report.launches, [&](const LaunchReport& launch) {
      return std::ranges::any_of(launch.findings, [&](const Finding& known) {
        return known.kind == finding.kind && known.where == finding.where;
      });
    });
  };
  const bool is_listed =
      report.launches.size() < kMostLaunches || std::ranges::any_of(outcome.report.findings, is_new);
  if (is_listed) report.launches.push_back(std::move(outcome.report));
  const auto index = u32(report.launches.size() - 1);
  for (Printed& printed : outcome.output) printed.launch = index;
  if (!is_listed) {
    run_.note("Past the first 1,000 launches, only those with a new finding are listed.");
    return std::nullopt;
  }
  if (outcome.detail) report.detail = std::move(outcome.detail);
  for (PartlyWritten& buffer : outcome.partly_written) pending_[buffer.allocation] = {index, buffer};
  return index;
}

void LaunchLog::judge(const Allocation& allocation) {
  auto entry = pending_.extract(allocation.id);
  if (entry.empty()) return;
  const Pending& pending = entry.mapped();
  LaunchReport& launch = run_.report.launches[pending.launch];
  const u64 item_bytes = pending.buffer.item_bytes;
  const Rows rows = allocation.rows;
  const Coverage::Gaps gaps = allocation.coverage.gaps(item_bytes, rows);
  // Rows that overrun their buffer are not the rows that it was made for.
  const bool may_be_padded = launch.buffers[pending.buffer.buffer].oob_writes == 0;
  if (gaps.count == 0 || (may_be_padded && paddedRows(allocation, launch, item_bytes, gaps.first).pitch != 0))
    return;
  Finding finding = pending.buffer.finding;
  finding.element = i64(gaps.first / launch.buffers[pending.buffer.buffer].element_bytes);
  const u64 total = rows.pitch == 0 ? allocation.size / item_bytes
                                    : allocation.size / rows.pitch * (rows.width / item_bytes);
  finding.message = fmt::format(
      "{} of the {} elements of {} {} never written, starting with {}[{}]. Check that the launch has enough "
      "threads, and the index formula.",
      grouped(gaps.count), grouped(total), finding.buffer, gaps.count == 1 ? "is" : "are", finding.buffer,
      gaps.first / item_bytes);
  launch.findings.push_back(std::move(finding));
  if (run_.starts != nullptr) run_.starts->keepGaps(pending.launch, pending.buffer, allocation);
  if (run_.report.detail && (pending.launch == run_.request.chosen_launch || !run_.request.runs_main)) {
    markGaps(run_.report.detail->buffers[pending.buffer.buffer], launch.buffers[pending.buffer.buffer],
             allocation.coverage, item_bytes, rows);
  }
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

void LaunchLog::judgeAll() {
  while (!pending_.empty()) judge(run_.memory.find(pointerTo(pending_.begin()->first)));
  for (LaunchReport& launch : run_.report.launches) {
    std::ranges::stable_sort(launch.findings, {}, [](const Finding& finding) {
      return std::pair(!isError(finding.kind), finding.where.line);
    });
  }
}

}  // namespace gridscope::trace
