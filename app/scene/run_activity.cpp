// What the threads of the chosen launch did, looked up in its Detail.
#include <fmt/format.h>

#include <set>

#include "app/launch/numbers.hpp"
#include "app/scene/code_run.hpp"

namespace gridscope {
namespace {

constexpr u8 kWays = mark::kTaken | mark::kNotTaken;

Mark markAtBranch(u8 marks) {
  return std::array{Mark::Stopped, Mark::WentTrue, Mark::WentFalse,
                    Mark::WentBoth}[(marks & kWays) / mark::kTaken];
}

const char* nameOfOtherErrors(const LaunchReport& launch) {
  using enum FindingKind;
  std::set<FindingKind> kinds;
  for (const Finding& finding : launch.findings) {
    if (factsOf(finding.kind).severity == Severity::Error && finding.kind > GlobalRace)
      kinds.insert(finding.kind);
  }
  if (kinds == std::set{DivergentBarrier}) return "misses a barrier";
  if (kinds == std::set{UninitializedShared}) return "reads what is not set";
  if (kinds == std::set{InactiveLane}) return "misuses a lane";
  if (kinds == std::set{DivisionByZero}) return "divides by zero";
  if (kinds == std::set{UninitializedGlobal}) return "reads what is not set";
  return kinds == std::set{IndexOverflow} ? "index overflows" : "other error";
}

}  // namespace

std::optional<Mark> errorIn(u8 marks) {
  if ((marks & mark::kOutOfBounds) != 0) return Mark::PastEnd;
  if ((marks & mark::kContested) != 0) return Mark::Contested;
  if ((marks & mark::kFaulty) != 0) return Mark::Faulty;
  return std::nullopt;
}

const BlockDetail* CodeRun::block(Dim3 block_idx) const {
  const std::vector<BlockDetail>& blocks = report.detail->blocks;
  const auto number = flatten<u64>(block_idx, launch()->grid);
  const auto found = std::ranges::lower_bound(blocks, number, {}, &BlockDetail::block);
  return found != blocks.end() && found->block == number ? &*found : nullptr;
}

const BranchReport* CodeRun::markedBranch(const Scene& scene) const {
  const auto& pick = scene.code.view.site;
  if (!pick || pick->kind != SiteKind::Branch) return nullptr;
  const auto found = std::ranges::find(launch()->branches, query.request.focus->branch, &BranchReport::site);
  return found == launch()->branches.end() ? nullptr : &*found;
}

Mark CodeRun::markFor(const Scene& scene, u8 own) const {
  if (scene.hides_answers) return Mark::Working;
  if (markedBranch(scene) != nullptr) return markAtBranch(own);
  return errorIn(own).value_or(isIdle(own) ? Mark::Stopped : Mark::Working);
}

Mark CodeRun::markOf(const Scene& scene, const ThreadRecord& thread, bool whole_block) const {
  const BlockDetail* own = block(thread.block_idx);
  if (own == nullptr) return Mark::Skipped;
  return markFor(scene, whole_block ? block_marks[size_t(own - report.detail->blocks.data())].any
                                    : own->marks[placeInBlock(scene.launch, thread.thread_idx)]);
}

MarkTally CodeRun::tally(const Scene& scene, u64 first, u64 end) const {
  const u64 size = scene.launch.block.x;
  const BlockDetail* own = block({first / size, 0, 0});
  if (own == nullptr) return {end - first, Mark::Skipped};
  std::map<Mark, u64> tallies;
  for (u64 x = first; x < end; ++x) ++tallies[markFor(scene, own->marks[x % size])];
  const auto fault = std::ranges::find_if(tallies, [](const auto& entry) { return isFault(entry.first); });
  const auto odd = fault != tallies.end() ? fault : std::prev(tallies.end());
  const Mark usual = tallies.contains(Mark::WentTrue) ? Mark::WentTrue : tallies.begin()->first;
  return {odd->second, odd->first, usual};
}

std::vector<std::pair<Mark, std::string>> CodeRun::marksInUse(const Scene& scene) const {
  std::vector<std::pair<Mark, std::string>> used;
  const auto add = [&](bool present, Mark mark, const char* meaning) {
    if (present && (mark == Mark::Skipped || !scene.hides_answers)) used.emplace_back(mark, meaning);
  };
  if (markedBranch(scene) != nullptr) {
    add(true, Mark::WentTrue, "true");
    add(true, Mark::WentFalse, "false");
    add(marks.has_both_ways, Mark::WentBoth, "both, in turn");
    add(marks.has_unbranched, Mark::Stopped, "never got there");
  } else {
    add((marks.any & mark::kOutOfBounds) != 0, Mark::PastEnd, "out of bounds");
    add((marks.any & mark::kContested) != 0, Mark::Contested, "collides");
    add((marks.any & mark::kFaulty) != 0, Mark::Faulty, nameOfOtherErrors(*launch()));
    add(marks.has_idle, Mark::Stopped, "touches nothing");
  }
  add(report.detail->blocks.size() < volume(launch()->grid), Mark::Skipped,
      launch()->complete ? "run, but too many to draw" : "skipped by sampling");
  return used;
}

u64 CodeRun::tellingBlock(const Scene& scene) const {
  auto found =
      std::ranges::find_if(block_marks, [](const MarkSummary& own) { return errorIn(own.any).has_value(); });
  if (found == block_marks.end()) found = std::ranges::find(block_marks, true, &MarkSummary::has_idle);
  if (found == block_marks.end() || scene.hides_answers) return 0;
  return report.detail->blocks[size_t(found - block_marks.begin())].block;
}

std::string CodeRun::indexOf(const Scene& scene, const ThreadRecord& thread) const {
  const BlockDetail* own = block(thread.block_idx);
  const u32 place = placeInBlock(scene.launch, thread.thread_idx);
  if (own == nullptr) return "";
  if (markedBranch(scene) != nullptr)
    return std::array{"", "T", "F", "TF"}[(own->marks[place] & kWays) / mark::kTaken];
  if (place >= own->elements.size() || own->elements[place] == kNoElement) return "";
  return std::to_string(own->elements[place]);
}

size_t CodeRun::longestIndex(const Scene& scene) const {
  return markedBranch(scene) != nullptr ? 2 : longest_index_;
}

std::string CodeRun::indexTitle(const Scene& scene) const {
  if (const BranchReport* branch = markedBranch(scene)) return branch->text;
  const auto labeled = report.detail->labeled_access;
  return labeled ? "index into " + launch()->buffers[launch()->accesses[*labeled].buffer].name : "none";
}

std::vector<std::string> CodeRun::remarks(const Scene& scene) const {
  std::vector<std::string> list;
  if (!launch()->complete)
    list.push_back(
        fmt::format("{} of {} run", grouped(launch()->blocks_run), counted(volume(launch()->grid), "block")));
  const auto labeled = report.detail->labeled_access;
  if (!labeled || markedBranch(scene) != nullptr || scene.label != Label::Index) return list;
  const AccessReport& shown = launch()->accesses[*labeled];
  const std::string_view kind = choiceOf(SiteKind(shown.use)).title;
  const u32 visit = query.request.focus->access ? query.request.focus->visit : 0;
  list.push_back(visit == 0 ? fmt::format("first {} on line {}", kind, shown.where.line)
                            : fmt::format("{} on line {}, visit {}", kind, shown.where.line, visit + 1));
  return list;
}

WarpMasks CodeRun::warpMasks(const Scene& scene, Dim3 block_idx) const {
  const BlockDetail* own = block(block_idx);
  if (own == nullptr) return {};
  const MarkSummary& summary = block_marks[size_t(own - report.detail->blocks.data())];
  if (markedBranch(scene) != nullptr) return {summary.branched_warps, own->split_at_pick};
  return {summary.working_warps, own->split_warps};
}

std::vector<const WarpRequest*> CodeRun::requestsAt(const AccessReport* wanted) const {
  std::vector<const WarpRequest*> requests;
  for (const WarpRequest& request : report.detail->requests) {
    if (&launch()->accesses[request.access] == wanted) requests.push_back(&request);
  }
  return requests;
}

const WarpRequest* CodeRun::shownRequest(const Scene& scene) const {
  const Detail& detail = *report.detail;
  if (const AccessReport* picked = access(scene.code.view.site)) {
    const std::vector<const WarpRequest*> requests = requestsAt(picked);
    return requests.empty() ? nullptr
                            : requests[std::min<size_t>(scene.code.view.request, requests.size() - 1)];
  }
  const auto labeled = std::ranges::find(detail.requests, detail.labeled_access, &WarpRequest::access);
  return labeled != detail.requests.end() ? &*labeled
         : detail.requests.empty()        ? nullptr
                                          : detail.requests.data();
}

// Only the focused warp's requests are kept, and that is the selected one as soon as the run has caught up.
std::optional<WarpUse> CodeRun::useByWarp(const Scene& scene, Dim3 /*global*/) const {
  const WarpRequest* request = shownRequest(scene);
  if (request == nullptr) return std::nullopt;
  const AccessReport& made = launch()->accesses[request->access];
  constexpr u64 kOrigin = u64{1} << 63;  // which leaves room before the array
  WarpUse use{fmt::format("{} {}", choiceOf(SiteKind(made.use)).title, made.text),
              launch()->buffers[made.buffer].space == Space::Shared,
              made.bytes,
              kOrigin,
              {},
              request->cost,
              request->ideal};
  for (u32 lane = 0; lane < kWarpSize; ++lane) {
    if (request->offsets[lane] != kNoElement) use.addresses[lane] = kOrigin + u64(request->offsets[lane]);
  }
  return use;
}

}  // namespace gridscope
