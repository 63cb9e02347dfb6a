#include "app/cli/commands.hpp"
#include "app/cli/deck_flags.hpp"
#include "app/cli/explanation.hpp"
#include "app/cli/flag_values.hpp"
#include "app/cli/output.hpp"
#include "app/scene/code_verdict.hpp"

namespace gridscope {
namespace {

SelectedThread selectedThread(const Scene& scene, Dim3 global) {
  const Launch& launch = scene.launch;
  const ThreadRecord record = threadAt(launch, global);
  const u32 warp = placeInBlock(launch, record.thread_idx) / kWarpSize;
  const std::vector<ThreadRecord> lanes = threadsOfWarp(launch, record.block_idx, warp);
  std::vector<Wide> indices;
  for (const ThreadRecord& lane : lanes) {
    if (lane.active || !scene.guard) indices.push_back(lane.index);
  }
  return {record, warp, u32(lanes.size()), warpMasksOfBlock(launch, record.block_idx).state(warp),
          accessOf(std::move(indices), scene.element_bytes)};
}

Explanation explain(const Scene& scene) {
  const Launch& launch = scene.launch;
  Explanation explanation{.scene = scene, .problems = findProblems(launch)};
  if (!explanation.problems.empty()) explanation.nearest = nearestLegal(launch);
  if (!hasLegalShape(launch)) {
    // Nobody typed a fitted grid, so it cannot have been typed in the wrong place.
    if (scene.sizing != Sizing::GridFits) explanation.swapped = cureBySwapping(launch);
    return explanation;
  }
  explanation.counts = countLaunch(launch);
  explanation.damage = damageWithoutGuard(launch);
  explanation.occupancy = occupancyOf(launch);
  if (launch.gpu != nullptr || launch.sms > 0) explanation.waves = wavesOf(launch);
  // A file may have selected an element that no thread reaches.
  if (scene.selection && launch.hasThread(*scene.selection))
    explanation.thread = selectedThread(scene, *scene.selection);
  return explanation;
}

int runExplain(const Arguments& arguments) {
  readBackend(arguments);  // nothing is recorded, but a wrong name is still bad usage
  Step step = readDeckArguments(arguments).step();
  if (const auto run = awaitCode(step, arguments); run && run->launch() == nullptr) {
    const auto& diagnostics = run->report.diagnostics;
    if (diagnostics.empty()) throw InputError("the program launches no kernel");
    const std::string place = placeOf(*run, diagnostics[0].where);
    throw InputError(place + (place.empty() ? "" : ": ") + diagnostics[0].message);
  }
  const Explanation explanation = explain(step.scene);
  writeOut(arguments.has("--json") ? explanationJson(explanation) : explanationText(explanation));
  return explanation.problems.empty() ? kExitSuccess : kExitFinding;
}

}  // namespace

Command explainCommand() {
  return {"explain",
          "Say whether a launch is legal, and count its threads and warps",
          withDeckFlags({{"--json", "", "Print JSON"}}),
          {"explain --data 1920x1080 --block 16x16 --at 100,5", "explain --grid 256 --block 4096",
           "explain --grid 40 --block 256 --regs 64 --arch 8.6 --json"},
          runExplain,
          true};
}

}  // namespace gridscope
