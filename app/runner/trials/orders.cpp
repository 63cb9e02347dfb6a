#include <fmt/format.h>

#include <algorithm>

#include "app/runner/trials.hpp"

namespace gridscope::runner {
namespace {

constexpr size_t kMostDifferences = 3;

bool isRace(const Finding& finding) {
  using enum FindingKind;
  return finding.isError() && !finding.follows &&
         (finding.kind == SharedRace || finding.kind == GlobalRace || finding.kind == WriteCollision);
}

// The device's lines come in any order anyway, and times differ.
std::vector<std::string> hostLines(const Report& report) {
  std::vector<std::string> lines(1);
  for (const Printed& printed : report.output) {
    for (const char c : printed.thread ? "" : printed.text) {
      if (c == '\n')
        lines.emplace_back();
      else if (!printed.timed && !printed.uncertain && lines.back().size() < 100)
        lines.back() += c;
    }
  }
  return lines;
}

OtherOrder compare(const Report& usual, const Report& other, u32 launch) {
  OtherOrder order;
  const std::vector<std::string> before = hostLines(usual);
  const std::vector<std::string> after = hostLines(other);
  const auto [own, theirs] = std::ranges::mismatch(before, after);
  if (own != before.end() && theirs != after.end()) order.differences.push_back({"output", *own, *theirs});
  if (!usual.detail || !other.detail || launch >= other.launches.size()) return order;
  const std::vector<BufferReport>& buffers = usual.launches[launch].buffers;
  for (size_t i = 0; i < std::min(buffers.size(), other.detail->buffers.size()); ++i) {
    const std::vector<Cell>& cells = usual.detail->buffers[i].cells;
    const std::vector<Cell>& others = other.detail->buffers[i].cells;
    if (buffers[i].space != Space::Global || other.launches[launch].buffers[i].name != buffers[i].name)
      continue;
    for (size_t element = 0; element < std::min(cells.size(), others.size()); ++element) {
      if (cells[element].value == others[element].value) continue;
      const OtherOrder::Difference difference{"", fmt::format("{:.7g}", cells[element].value),
                                              fmt::format("{:.7g}", others[element].value)};
      if (difference.usual == difference.other) continue;
      ++order.differing_elements;
      if (order.differences.size() < kMostDifferences)
        order.differences.emplace_back(difference).what = fmt::format("{}[{}]", buffers[i].name, element);
    }
  }
  return order;
}

}  // namespace

std::optional<OtherOrder> findOtherOrder(const Recorded& recorded, const KeepGoing& keep_going) {
  const std::vector<LaunchReport>& launches = recorded.report.launches;
  const auto racy = std::ranges::find_if(
      launches, [](const LaunchReport& launch) { return std::ranges::any_of(launch.findings, isRace); });
  if (racy == launches.end() || !recorded.report.complete || recorded.request.what_if ||
      recorded.work > 500 * kMillisecond)
    return std::nullopt;
  Request request = recorded.request;
  request.focus = Focus{};
  request.chosen_launch = u32(racy - launches.begin());
  const Report usual = std::move(runOnce(request, keep_going)->report);
  for (const Turns turns :
       {Turns::WarpsBackward, Turns::WarpsForward, Turns::ThreadsForward, Turns::ThreadsBackward}) {
    // One thread at a time takes some thirty times as long.
    if (turns >= Turns::ThreadsForward && recorded.work > 20 * kMillisecond) break;
    request.turns = turns;
    const Report other = std::move(runOnce(request, keep_going)->report);
    OtherOrder order = compare(usual, other, request.chosen_launch);
    order.turns = turns;
    if (other.complete && !order.differences.empty()) return order;
  }
  return std::nullopt;
}

}  // namespace gridscope::runner
