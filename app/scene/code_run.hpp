// What a scene asks of the engine, and the answer. Nothing here runs code: see app/recording.
#pragma once

#include "app/report/report.hpp"
#include "app/scene/scene.hpp"

namespace gridscope {

struct CodeQuery {
  Sources sources;
  Request request;  // without the files, which would be slow to copy and compare in every frame

  [[nodiscard]] Request whole() const;

  bool operator==(const CodeQuery&) const = default;
};

// The marks of all the threads of a block or a launch together.
struct MarkSummary {
  u8 any = 0;
  bool has_idle = false;
  bool has_unbranched = false;  // a thread that never reached the picked branch
};

constexpr bool isIdle(u8 marks) {
  return (marks & (mark::kRead | mark::kWritten | mark::kOutOfBounds | mark::kPrinted)) == 0;
}

struct CodeRun {
  CodeRun(CodeQuery asked, Report answer);

  [[nodiscard]] bool ranMain() const { return query.request.runs_main && report.has_main; }
  [[nodiscard]] bool answers(const CodeQuery& asked) const;
  // The chosen one. Null if there is none.
  [[nodiscard]] const LaunchReport* launch() const;
  [[nodiscard]] u32 launchIndex() const { return ranMain() ? query.request.chosen_launch : 0; }
  // Whether the chosen launch ran, so that there are threads to draw.
  [[nodiscard]] bool hasThreads() const;
  // The focused block's. Null if there is none.
  [[nodiscard]] const Timeline* timeline() const {
    return hasThreads() && report.detail->timeline ? &*report.detail->timeline : nullptr;
  }
  // Of the chosen launch. Null if the pick names nothing in it.
  [[nodiscard]] const AccessReport* access(const std::optional<SitePick>& pick) const;
  [[nodiscard]] const BranchReport* branch(const std::optional<SitePick>& pick) const;

  CodeQuery query;
  Report report;
  std::vector<MarkSummary> block_marks;  // for each of Detail::blocks
  MarkSummary marks;
};

// The scene's own, or the guarded kernel that its sliders describe.
Sources sourcesOf(const Scene& scene);

// Picks are named in terms of a report, so `last` is needed, and its successor may call for one more run.
CodeQuery queryFor(const Scene& scene, const CodeRun* last);

// Whether the sliders have been moved away from what main gave.
bool asksWhatIf(const Scene& scene);
// Puts them back.
void endWhatIf(Scene& scene);

// Sets the sliders to main's launch, unless they ask "what if". The run must be of this scene.
void followRun(Scene& scene, const CodeRun& run);
void chooseLaunch(Scene& scene, const CodeRun& run, u32 launch);
// Leaves main, for a kernel under the sliders.
void chooseKernel(Scene& scene, const KernelOffer& kernel);
// Lays the later axes out along x, for a kernel that reads only the first ones.
void foldLaunch(Scene& scene, u32 axes);
// Where the launch's kernel is defined.
Span kernelPlace(const CodeRun& run, const LaunchReport& launch);

SitePick pickOf(const LaunchReport& launch, const AccessReport& access);
SitePick pickOf(const BranchReport& branch);

// A scene that shows these files in the Code tab.
Scene sceneOfSources(std::vector<SourceFile> files);

}  // namespace gridscope
