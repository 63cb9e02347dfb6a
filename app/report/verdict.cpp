#include "app/report/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace gridscope {

std::string Mistake::alsoExplains() const {
  constexpr size_t kMostNamed = 4;
  std::vector<std::string> parts;
  for (const Finding* finding : consequences) {
    std::string part(factsOf(finding->kind).title);
    part[0] = char(std::tolower(part[0]));
    part += fmt::format(" ({}{}line {})", finding->buffer, finding->buffer.empty() ? "" : ", ",
                        finding->where.line);
    if (parts.size() < kMostNamed) parts.push_back(std::move(part));
  }
  if (parts.empty()) return "";
  return fmt::format("This also explains: {}{}.", fmt::join(parts, "; "),
                     consequences.size() > kMostNamed ? "; and more" : "");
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

bool isOutputInDoubt(const Report& report) { return std::ranges::any_of(report.output, &Printed::doubtful); }

const char* describe(Turns turns) {
  return std::array{"all warps in step", "the last warp first", "one warp at a time", "one thread at a time",
                    "the last thread first"}[size_t(turns)];
}

}  // namespace gridscope
