#include "app/report/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace gridscope {

std::string Mistake::alsoExplains() const {
  std::map<FindingKind, std::set<u32>> lines;
  for (const Finding* finding : consequences) {
    const bool is_the_same = finding->kind == lead->kind && finding->where.line == lead->where.line;
    if (!is_the_same && lines[finding->kind].size() < 8) lines[finding->kind].insert(finding->where.line);
  }
  std::vector<std::string> parts;
  for (const auto& [kind, own] : lines) {
    parts.push_back(fmt::format("{} on line{} {}", kind == lead->kind ? "the same" : factsOf(kind).title,
                                own.size() > 1 ? "s" : "", fmt::join(own, ", ")));
    parts.back()[0] = char(std::tolower(parts.back()[0]));
  }
  return parts.empty() ? "" : fmt::format("This also explains: {}.", fmt::join(parts, "; "));
}

std::vector<Mistake> mistakesIn(const Report& report) {
  std::map<u32, Mistake> by_number;
  const auto add = [&](const std::vector<Finding>& findings, std::optional<u32> launch) {
    for (const Finding& finding : findings) {
      Mistake& mistake = by_number[finding.mistake];
      if (finding.follows) {
        mistake.consequences.push_back(&finding);
      } else {
        mistake.lead = &finding;
        mistake.launch = launch;
      }
    }
  };
  for (u32 launch = 0; launch < report.launches.size(); ++launch)
    add(report.launches[launch].findings, launch);
  add(report.findings, std::nullopt);
  std::vector<Mistake> mistakes;
  for (auto& [number, mistake] : by_number) {
    if (mistake.lead == nullptr) continue;
    std::vector<const Finding*> distinct{mistake.lead};
    for (const Finding* finding : mistake.consequences) {
      if (std::ranges::none_of(distinct, [&](const Finding* known) { return known->isLike(*finding); }))
        distinct.push_back(finding);
    }
    mistake.consequences.assign(distinct.begin() + 1, distinct.end());
    mistakes.push_back(std::move(mistake));
  }
  std::ranges::stable_sort(mistakes, {}, [](const Mistake& mistake) { return mistake.lead->severity(); });
  return mistakes;
}

size_t countOf(const std::vector<Mistake>& mistakes, Severity severity) {
  return size_t(
      std::ranges::count(mistakes, severity, [](const Mistake& each) { return each.lead->severity(); }));
}

bool isOutputFromSkipped(const Report& report) {
  return std::ranges::any_of(report.output, &Printed::uncertain);
}

const char* describe(Turns turns) {
  return std::array{"all warps in step", "last blocks and warps first", "one warp at a time",
                    "one thread at a time", "the last thread first"}[size_t(turns)];
}

}  // namespace gridscope
