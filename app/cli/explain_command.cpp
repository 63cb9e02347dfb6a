#include "app/cli/commands.hpp"
#include "app/cli/deck_flags.hpp"
#include "app/cli/explanation.hpp"
#include "app/cli/flag_values.hpp"
#include "app/cli/output.hpp"
#include "app/scene/code_verdict.hpp"

namespace gridscope {
namespace {

SelectedThread selectedThread(const Scene& scene, const CodeRun* run) {
  const Launch& launch = scene.launch;
  const Dim3 global = *scene.selection;
  SelectedThread thread{threadAt(launch, global)};
  const Dim3 block_idx = thread.record.block_idx;
  const u32 place = placeInBlock(launch, thread.record.thread_idx);
  thread.warp = place / kWarpSize;
  thread.warp_lanes = u32(threadsOfWarp(launch, block_idx, thread.warp).size());
  if (run == nullptr) {
    thread.warp_state = warpMasksOfBlock(launch, block_idx).state(thread.warp);
    thread.warp_use = activityOf(scene).useByWarp(scene, global);
    return thread;
  }
  const BlockDetail& block = *run->block(block_idx);
  thread.record.active = !isIdle(block.marks[place]);
  thread.warp_state = run->warpMasks(scene, block_idx).state(thread.warp);
  thread.warp_use = run->useByWarp(scene, global);
  if (place < block.elements.size() && block.elements[place] != kNoElement) {
    const LaunchReport& ran = *run->launch();
    thread.touched = {ran.buffers[ran.accesses[*run->report.detail->labeled_access].buffer].name,
                      block.elements[place]};
  }
  return thread;
}

// A kernel's launch bounds, say, refuse a launch that the device's limits allow.
std::vector<Problem> problemsOf(const Launch& launch, const CodeRun* run) {
  std::vector<Problem> problems = findProblems(launch);
  if (!problems.empty() || run == nullptr) return problems;
  for (const Finding& finding : run->launch()->findings) {
    if (finding.kind == FindingKind::IllegalLaunch)
      problems.push_back({Refusal::Kernel, "kernel", finding.message});
  }
  return problems;
}

Explanation explain(Scene scene, const std::shared_ptr<const CodeRun>& run) {
  scene.launch = launchOf(scene, run.get());
  if (run) settleSelection(scene);
  const Launch& launch = scene.launch;
  Explanation explanation{.scene = scene, .run = run, .problems = problemsOf(launch, run.get())};
  if (!findProblems(launch).empty()) explanation.nearest = nearestLegal(launch);
  if (!hasLegalShape(launch)) {
    // Nobody typed a fitted grid, so it cannot have been typed in the wrong place.
    if (scene.sizing != Sizing::GridFits) explanation.swapped = cureBySwapping(launch);
    return explanation;
  }
  explanation.counts = run && run->counts ? *run->counts : countLaunch(launch);
  explanation.knows_work = !run || run->counts;
  if (!run) explanation.damage = damageWithoutGuard(launch);
  explanation.occupancy = occupancyOf(launch);
  if (launch.gpu != nullptr || launch.sms > 0) explanation.waves = wavesOf(launch);
  // A file may have selected an element that no thread reaches.
  if (selectsThread(scene) &&
      (!run || (run->hasThreads() && run->block(*scene.selection / launch.block) != nullptr)))
    explanation.thread = selectedThread(scene, run.get());
  return explanation;
}

int runExplain(const Arguments& arguments) {
  readBackend(arguments);  // nothing is recorded, but a wrong name is still bad usage
  Step step = readDeckArguments(arguments).step();
  const auto run = step.scene.showsOwnCode() ? awaitCode(step, arguments) : nullptr;
  if (run && run->launch() == nullptr) {
    const auto& diagnostics = run->report.diagnostics;
    if (diagnostics.empty()) throw InputError("the program launches no kernel");
    const std::string place = placeOf(*run, diagnostics[0].where);
    throw InputError(place + (place.empty() ? "" : ": ") + diagnostics[0].message);
  }
  const Explanation explanation = explain(step.scene, run);
  writeOut(arguments.has("--json") ? explanationJson(explanation)
                                   : forTerminal(explanationText(explanation)));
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
