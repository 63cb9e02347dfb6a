// The verdict on a launch, and its counts.
#include <fmt/format.h>

#include "app/launch/counts.hpp"
#include "app/launch/numbers.hpp"
#include "app/launch/problems.hpp"
#include "app/launch/unguarded.hpp"
#include "app/ui/panels/panels.hpp"

namespace gridscope {

void summary(Painter& ui, const Scene& scene) {
  const Theme& theme = ui.theme();
  const auto verdict = [&](std::string_view text, Color color) {
    paragraph(ui, text, color, 12, Face::SansBold, 17);
    nextRow(3);
  };
  if (!findProblems(scene.launch).empty()) {
    verdict("CUDA refuses this launch", theme.bad);
    return;
  }
  const Counts counts = countLaunch(scene.launch);
  if (counts.uncovered_elements > 0) {
    verdict(counted(counts.uncovered_elements, "element") +
                (counts.uncovered_elements == 1 ? " has" : " have") + " no thread",
            theme.bad);
  } else if (!scene.guard && counts.idle_threads > 0) {
    verdict("Stray threads damage memory", theme.bad);
  } else {
    verdict("Every element has a thread", theme.good);
  }
  fact(ui, "threads launched", grouped(counts.threads));
  fact(ui, "do work", grouped(counts.active_threads));
  if (!scene.guard) {
    const Damage damage = damageWithoutGuard(scene.launch);
    const auto harm = [&](std::string_view name, Wide count) {
      fact(ui, name, grouped(count), count > 0 ? theme.bad : theme.ink);
    };
    harm("wrap and collide", damage.wrapped);
    harm("write past the end", damage.past_end);
    return;
  }
  fact(ui, "stopped by the guard",
       fmt::format("{} ({})", grouped(counts.idle_threads), percent(counts.idle_threads, counts.threads)));
  fact(ui, "warps: full", grouped(counts.full_warps));
  fact(ui, "warps: divergent", grouped(counts.divergent_warps));
  fact(ui, "warps: idle", grouped(counts.idle_warps));
}

void summaryOfRun(Painter& ui, const CodeRun& run) {
  if (!run.hasThreads()) return;
  const LaunchReport& launch = *run.launch();
  heading(ui, "What its threads did", 12);
  fact(ui, "threads launched", grouped(volume(launch.grid * launch.block)));
  if (!run.counts)
    return paragraph(ui, "Only a part of it is known, so its work is not counted.", ui.theme().muted, 4,
                     Face::Sans, 14.5);
  const Counts& counts = *run.counts;
  fact(ui, "do work", grouped(counts.active_threads));
  fact(ui, "touch nothing",
       fmt::format("{} ({})", grouped(counts.idle_threads), percent(counts.idle_threads, counts.threads)));
  fact(ui, "warps: full", grouped(counts.full_warps));
  fact(ui, "warps: divergent", grouped(counts.divergent_warps));
  fact(ui, "warps: idle", grouped(counts.idle_warps));
}

}  // namespace gridscope
