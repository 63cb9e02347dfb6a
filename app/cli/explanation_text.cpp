#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/explanation.hpp"
#include "app/figure/bodies.hpp"
#include "app/launch/launch_code.hpp"
#include "app/launch/numbers.hpp"
#include "app/launch/working.hpp"
#include "app/scene/code_verdict.hpp"

namespace gridscope {
namespace {

std::string row(std::string_view label, std::string_view text) {
  return fmt::format("  {:11}{}\n", label, text);
}

std::string launchCall(const Launch& launch) {
  return fmt::format("kernel<<<dim3{}, dim3{}{}>>>()", tuple(launch.grid), tuple(launch.block),
                     launch.shared_bytes > 0 ? fmt::format(", {}", launch.shared_bytes) : "");
}

// Which of the user's launches it is.
std::string kernelRows(const Launch& launch, const CodeRun& run) {
  const LaunchReport& ran = *run.launch();
  std::string text = row("code", launchLine(ran));
  text += row("from", !run.ranMain() ? placeOf(run, ran.where) + ", run without main"
                                     : fmt::format("{}, launch {} of {}{}", placeOf(run, ran.where),
                                                   run.launchIndex() + 1, run.report.launches.size(),
                                                   ran.overruled ? ", as a what-if" : ""));
  if (launch.allSharedBytes() == 0) return text;
  return text + row("shared",
                    fmt::format("{} a block: {} static, {} dynamic", counted(launch.allSharedBytes(), "byte"),
                                grouped(launch.static_shared_bytes), grouped(launch.shared_bytes)));
}

std::string launchSection(const Scene& scene, const CodeRun* run) {
  const Launch& launch = scene.launch;
  std::string text =
      "Launch\n" + (run != nullptr ? kernelRows(launch, *run) : row("code", launchCall(launch)));
  if (run == nullptr)
    text += row("data", fmt::format("{} x {} x {} (width x height x depth), {}", launch.data.x, launch.data.y,
                                    launch.data.z, choiceOf(launch.order).title));
  if (scene.sizing == Sizing::GridFits && run == nullptr) {
    for (int axis = 0; axis < launch.rank(); ++axis) {
      if (launch.block[axis] == 0) continue;
      text += row(fmt::format("gridDim.{}", "xyz"[axis]),
                  ceilingDivisionSum(launch.data[axis], launch.block[axis]));
    }
  }
  return text +
         row("device", fmt::format("compute capability {} ({}){}", launch.arch->name, launch.arch->cards,
                                   launch.arch->confirmed ? "" : "; its limits are unconfirmed"));
}

std::string problemSection(const Explanation& explanation) {
  if (explanation.problems.empty()) return "\nThis launch is legal.\n";
  std::string text = "\nThis launch is illegal, so no thread runs.\n";
  for (const Problem& problem : explanation.problems) text += "  " + problem.message + "\n";
  if (explanation.problems.front().refusal != Refusal::Kernel) text += "\nWhat CUDA reports\n";
  for (const CudaError& error : cudaErrors(explanation.problems.front())) {
    text += fmt::format("  \"{}\" ({}){}{}\n", error.text, error.name, error.versions.empty() ? "" : " in ",
                        error.versions);
  }
  if (explanation.swapped) {
    text += "\nGrid and block may be the wrong way round. Swapped, the launch is legal\n  " +
            launchCall(*explanation.swapped) + "\n";
  }
  if (const std::optional<Launch>& nearest = explanation.nearest) {
    const bool fewer_registers = nearest->registers != explanation.scene.launch.registers;
    text +=
        fmt::format("\nThe nearest legal launch\n  {}{}\n", launchCall(*nearest),
                    fewer_registers ? fmt::format(" with {} registers a thread", nearest->registers) : "");
  }
  return text;
}

std::string workRows(const Explanation& explanation) {
  const Counts& counts = *explanation.counts;
  if (!explanation.knows_work) {
    const std::string& caveat = explanation.run->launch()->caveat;
    return row("threads", grouped(counts.threads)) + row("warps", grouped(counts.warps)) +
           (explanation.problems.empty()
                ? row("work", caveat.empty() ? "not counted, as there are too many threads"
                                             : "not counted, as only part of the launch ran")
                : "");
  }
  return row("threads",
             fmt::format("{}: {} touch memory or print, {} do neither ({})", grouped(counts.threads),
                         grouped(counts.active_threads), grouped(counts.idle_threads),
                         percent(counts.idle_threads, counts.threads))) +
         row("warps",
             fmt::format(
                 "{}: {} full, {} divergent, {} idle (no branch splits it, one does, or it does nothing)",
                 grouped(counts.warps), grouped(counts.full_warps), grouped(counts.divergent_warps),
                 grouped(counts.idle_warps)));
}

std::string countSection(const Explanation& explanation) {
  const Scene& scene = explanation.scene;
  const Counts& counts = *explanation.counts;
  const Launch& launch = scene.launch;
  std::string text = "\nCounts\n";
  text += row("blocks", fmt::format("{}, each of {} in {}", grouped(counts.blocks),
                                    counted(volume(launch.block), "thread"),
                                    counted(warpsPerBlock(launch.block), "warp")));
  if (explanation.run) return text + workRows(explanation);
  const Damage& damage = *explanation.damage;
  text += row("threads", fmt::format("{}: {} inside the data, {} outside it ({})", grouped(counts.threads),
                                     grouped(counts.active_threads), grouped(counts.idle_threads),
                                     percent(counts.idle_threads, counts.threads)));
  text +=
      row("warps", fmt::format("{}: {} full, {} divergent, {} idle (all, some or no threads inside the data)",
                               grouped(counts.warps), grouped(counts.full_warps),
                               grouped(counts.divergent_warps), grouped(counts.idle_warps)));
  text += row("lanes", fmt::format("{} of {} do work ({})", grouped(counts.active_threads),
                                   grouped(counts.lanes()), percent(counts.active_threads, counts.lanes())));
  if (counts.uncovered_elements > 0) {
    text += row("uncovered",
                fmt::format("no thread reaches {} of the data's {}", grouped(counts.uncovered_elements),
                            counted(volume(launch.data), "element")));
  }
  if (counts.idle_threads > 0) {
    text += row("no guard", fmt::format("{} {} past the end, and {} to a wrong element",
                                        counted(damage.past_end, "write"),
                                        !scene.guard ? (damage.past_end == 1 ? "goes" : "go") : "would go",
                                        grouped(damage.wrapped)));
  }
  return text;
}

std::string occupancySection(const Launch& launch, const std::optional<Occupancy>& occupancy) {
  if (!occupancy) return "\nOccupancy is not worked out before compute capability 3.0.\n";
  constexpr std::array kTitles{"block slots", "warp slots", "registers", "shared memory"};
  std::vector<std::string> allowed;
  std::vector<std::string> binding;
  for (const Limiter limiter : kLimiters) {
    const char* title = kTitles[static_cast<size_t>(limiter)];
    const u32 blocks = occupancy->blocksAllowedBy(limiter);
    if (blocks != Occupancy::kUnlimited)
      allowed.push_back(
          fmt::format("{} by {}", allowed.empty() ? counted(blocks, "block") : grouped(blocks), title));
    if (blocks == occupancy->blocks()) binding.emplace_back(title);
  }
  return (launch.registers == 0
              ? "\nOccupancy, if registers allow (nvcc -Xptxas -v counts them, for --regs)\n"
              : fmt::format("\nOccupancy, at {} a thread\n", counted(launch.registers, "register"))) +
         row("one SM", fmt::format("holds {}, which is {} of its {} warps ({})",
                                   counted(occupancy->blocks(), "block"), occupancy->warps(),
                                   occupancy->sm.warps, percent(occupancy->warps(), occupancy->sm.warps))) +
         row("limited by", fmt::format("{}", fmt::join(binding, " and "))) +
         row("room for", fmt::format("{}", fmt::join(allowed, ", ")));
}

std::string workingRow(std::string_view label, const Working& working) {
  return row(label, working.formula + " = " + working.sum);
}

// What the built-in kernel computes, or what the thread did in the user's.
std::string kernelRowsOf(const Explanation& explanation) {
  const Scene& scene = explanation.scene;
  const SelectedThread& thread = *explanation.thread;
  const ThreadRecord& record = thread.record;
  if (explanation.run) {
    if (thread.touched)
      return row("touches", fmt::format("{}[{}]", thread.touched->buffer, thread.touched->index));
    return row("work", record.active ? "it touches memory or prints" : "it touches nothing, so it is idle");
  }
  const Working guard = guardWorking(scene.launch, record);
  const char* outcome = record.active ? "true"
                        : scene.guard ? "false, so it is idle"
                                      : "false, but nothing stops it";
  return row("guard", fmt::format("{}: {} is {}", guard.formula, guard.sum, outcome)) +
         workingRow("data index", indexWorking(scene.launch, record, scene.launch.order));
}

std::string threadSection(const Explanation& explanation) {
  const Scene& scene = explanation.scene;
  const SelectedThread& thread = *explanation.thread;
  const Launch& launch = scene.launch;
  const ThreadRecord& record = thread.record;
  std::string text =
      fmt::format("\nThe thread at {} = {}\n", launch.rank() == 1 ? "x" : coordinateNames(scene),
                  coordinates(scene, record.global));
  text += row("blockIdx", coordinates(scene, record.block_idx));
  text += row("threadIdx", coordinates(scene, record.thread_idx));
  for (int axis = 0; axis < launch.rank(); ++axis) {
    const Working working = coordinateWorking(launch, record, axis);
    text += workingRow(working.name, working);
  }
  text += kernelRowsOf(explanation);
  text += workingRow("block", blockNumberWorking(launch, record));
  text += workingRow("place", placeWorking(launch, record));
  text += workingRow("thread id", threadIdWorking(launch, record));
  const u32 place = placeInBlock(launch, record.thread_idx);
  text += row("warp", fmt::format("place / warpSize = {} / {} = {}", place, kWarpSize, thread.warp));
  text += row("lane", fmt::format("place % warpSize = {} % {} = {}", place, kWarpSize, record.lane));
  if (explanation.run) return text;
  for (const Overflow& overflow : findOverflows(launch, record)) {
    text += row("overflow", fmt::format("{} does not fit in {}, where it becomes {}", overflow.name,
                                        overflow.type, overflow.wrapped));
  }
  return text;
}

std::string warpSection(const Explanation& explanation) {
  const SelectedThread& thread = *explanation.thread;
  const std::optional<WarpUse>& use = thread.warp_use;
  std::string text = "\nIts warp\n" + row("state", fmt::format("{}, with {}", name(thread.warp_state),
                                                               counted(thread.warp_lanes, "thread")));
  if (explanation.run && !use) return text;
  if (explanation.run) text += row("access", use->what);
  if (use && use->is_shared) return text + row("banks", counted(use->wavefronts, "wavefront"));
  const u32 bytes = use ? use->bytes : explanation.scene.element_bytes;
  return text + row("memory", fmt::format("{} of {}, in {} of {} bytes and {} of {} bytes",
                                          counted(thread.pieces(bytes), "element"), counted(bytes, "byte"),
                                          counted(thread.pieces(kSectorBytes), "sector"), kSectorBytes,
                                          counted(thread.pieces(kLineBytes), "line"), kLineBytes));
}

std::string wavesSection(const Launch& launch, const Waves& waves) {
  return fmt::format("\nWaves on {}, a model in which all blocks take equally long\n", smsOf(launch)) +
         row("one wave", fmt::format("{} x {} = {}", counted(waves.sms, "SM"), waves.blocks_per_sm,
                                     counted(waves.blocksPerWave(), "block"))) +
         row("the grid",
             fmt::format("{} in {}", counted(volume(launch.grid), "block"), counted(waves.count, "wave"))) +
         row("the last", fmt::format("{}, which fill {} of it and leave {} idle",
                                     counted(waves.last_wave_blocks, "block"),
                                     percent(waves.last_wave_blocks, waves.blocksPerWave()),
                                     counted(waves.idleSmsInLastWave(), "SM")));
}

}  // namespace

std::string explanationText(const Explanation& explanation) {
  const Scene& scene = explanation.scene;
  std::string text = launchSection(scene, explanation.run.get()) + problemSection(explanation);
  if (!explanation.counts) return text;
  text += countSection(explanation);
  text += occupancySection(scene.launch, explanation.occupancy);
  if (explanation.waves) text += wavesSection(scene.launch, *explanation.waves);
  if (!explanation.thread && explanation.run) return text;
  if (!explanation.thread) return text + "\nAdd --at X,Y,Z to see one thread's formulas.\n";
  return text + threadSection(explanation) + warpSection(explanation);
}

}  // namespace gridscope
