#include "app/scene/code_verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/launch/numbers.hpp"

namespace gridscope {
namespace {

constexpr size_t kMostRemarks = 60;

const char* titleOf(FindingKind kind) {
  switch (kind) {
    case FindingKind::IllegalLaunch: return "Illegal launch";
    case FindingKind::OutOfBounds: return "Out of bounds";
    case FindingKind::WriteCollision: return "Colliding writes";
    case FindingKind::SharedRace: return "Race in shared memory";
    case FindingKind::UninitializedShared: return "Shared memory never set";
    case FindingKind::DivergentBarrier: return "Missed barrier";
    case FindingKind::IndexOverflow: return "Index overflow";
    case FindingKind::WrongSide: return "Pointer on the wrong side";
    case FindingKind::BadPointer: return "Bad pointer";
    case FindingKind::Misaligned: return "Misaligned access";
    case FindingKind::Assertion: return "Failed assertion";
    case FindingKind::DivisionByZero: return "Division by zero";
    case FindingKind::Unwritten: return "Never written";
    case FindingKind::Uncoalesced: return "Uncoalesced access";
    case FindingKind::BankConflict: return "Bank conflict";
    case FindingKind::IdleBlocks: return "Idle blocks";
    case FindingKind::ShortCopy: return "Short copy";
    case FindingKind::MissingSync: return "Missing synchronization";
    case FindingKind::UnsetVariable: return "Variable never set";
    case FindingKind::SwallowedLine: return "A comment hides a line";
  }
  return "";
}

const char* titleOf(Obstacle obstacle) {
  return std::array{"Mistake", "Not supported yet", "Missing header", "Stopped at a limit"}[size_t(obstacle)];
}

void addFindings(CodeVerdict& verdict, const std::vector<Finding>& findings, std::optional<u32> launch) {
  for (const Finding& finding : findings) {
    const auto repeats = [&](const Remark& other) {
      return other.finding != nullptr && other.launch != launch && other.finding->kind == finding.kind &&
             other.where == finding.where && other.finding->buffer == finding.buffer;
    };
    if (verdict.remarks.size() == kMostRemarks || std::ranges::any_of(verdict.remarks, repeats)) continue;
    verdict.remarks.push_back({isError(finding.kind) ? Tone::Bad : Tone::Caution, titleOf(finding.kind),
                               finding.where, finding.message, &finding, launch});
  }
}

void addHeadline(CodeVerdict& verdict, const CodeRun& run) {
  const Report& report = run.report;
  const auto errors = size_t(std::ranges::count(verdict.remarks, Tone::Bad, &Remark::tone));
  const size_t warnings = verdict.remarks.size() - errors;
  verdict.tone = errors > 0 ? Tone::Bad : warnings > 0 ? Tone::Caution : Tone::Good;
  if (!report.diagnostics.empty()) {
    verdict.headline = report.launches.empty() ? "The code cannot run" : "The code did not run to its end";
  } else if (verdict.remarks.empty()) {
    verdict.headline = report.complete ? "No problems found" : "No problems found in what was run";
  } else {
    verdict.headline = fmt::format("{}{}{}", errors > 0 ? counted(errors, "error") : "",
                                   errors > 0 && warnings > 0 ? " and " : "",
                                   warnings > 0 ? counted(warnings, "warning") : "");
    if (verdict.remarks.size() == kMostRemarks) verdict.headline += ", or more";
  }
}

}  // namespace

CodeVerdict verdictOf(const CodeRun& run) {
  const Report& report = run.report;
  CodeVerdict verdict;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (verdict.remarks.size() == kMostRemarks) break;
    // A message may start with a name, whose case matters.
    verdict.remarks.push_back(
        {Tone::Bad, titleOf(diagnostic.obstacle), diagnostic.where, diagnostic.message});
  }
  const LaunchReport* chosen = run.launch();
  if (chosen != nullptr) addFindings(verdict, chosen->findings, run.launchIndex());
  addFindings(verdict, report.findings, std::nullopt);
  for (u32 launch = 0; launch < report.launches.size(); ++launch) {
    if (launch != run.launchIndex()) addFindings(verdict, report.launches[launch].findings, launch);
  }
  std::ranges::stable_partition(verdict.remarks,
                                [](const Remark& remark) { return remark.tone == Tone::Bad; });
  addHeadline(verdict, run);
  if (run.ranMain() && run.query.request.what_if) verdict.headline.insert(0, "What if: ");
  verdict.notes = report.notes;
  if (chosen != nullptr && !chosen->caveat.empty() && std::ranges::count(verdict.notes, chosen->caveat) == 0)
    verdict.notes.insert(verdict.notes.begin(), chosen->caveat);

  return verdict;
}

std::string placeOf(const CodeRun& run, const Span& where) {
  const std::vector<SourceFile>& files = run.query.sources.files();
  if (where.line == 0 || where.file >= files.size()) return "";
  return fmt::format("{}line {}", where.file == 0 ? "" : files[where.file].name + ", ", where.line);
}

std::string placeOf(const CodeRun& run, const Remark& remark) {
  std::string place = placeOf(run, remark.where);
  if (!remark.launch || run.report.launches.size() < 2) return place;
  return fmt::format("{}{}launch {}", place, place.empty() ? "" : ", ", *remark.launch + 1);
}

std::string fillsOf(const LaunchReport& launch) {
  std::string text;
  for (const BufferReport& buffer : launch.buffers) {
    if (!buffer.contents.empty())
      text += fmt::format("{} {}[] = {}", text.empty() ? "Before the launch:" : ";", buffer.name,
                          buffer.contents);
  }
  return text.empty() || text.ends_with('.') ? text : text + ".";
}

std::string costPerRequest(const LaunchReport& launch, const AccessReport& access, u64 total) {
  const u64 requests = std::max<u64>(access.requests, 1);
  const char* unit = launch.buffers[access.buffer].space == Space::Shared ? "wavefront" : "sector";
  if (total % requests == 0) return counted(total / requests, unit);
  return fmt::format("{:.1f} {}s", double(total) / double(requests), unit);
}

}  // namespace gridscope
