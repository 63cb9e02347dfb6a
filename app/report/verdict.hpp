// What the terminal, the window and figures all say of a report, and in which order.
#pragma once

#include "app/report/report.hpp"

namespace gridscope {

// The finding to lead with, and those that follow from it.
struct Mistake {
  // The line to change, where that is known.
  [[nodiscard]] Span where() const { return lead->causes.empty() ? lead->where : lead->causes[0].where; }
  // "This also explains: colliding writes on line 7." Empty if nothing follows.
  [[nodiscard]] std::string alsoExplains() const;

  const Finding* lead = nullptr;
  std::optional<u32> launch;
  std::vector<const Finding*> consequences;  // but for those that a later launch only repeats
};

// The gravest first, and otherwise in the order in which they happened.
std::vector<Mistake> mistakesIn(const Report& report);
size_t countOf(const std::vector<Mistake>& mistakes, Severity severity);

// Whether some of the output may be wrong because work was skipped.
bool isOutputFromSkipped(const Report& report);
// "one warp at a time"
const char* describe(Turns turns);

constexpr const char* kWhatWasChecked =
    "Checked for this input: bounds, races, barriers, unset memory and access patterns. Whether the answer "
    "is "
    "right was not checked.";
constexpr const char* kOutputFromSkipped =
    "Only a sample was run. The marked output depends on skipped work, so it says nothing about the program.";

}  // namespace gridscope
