// The right panel of the Warps tab: the launch's warps counted, and the selected one's memory traffic.
#include <fmt/format.h>
#include <bit>

#include "app/launch/numbers.hpp"
#include "app/launch/warp.hpp"
#include "app/layout/warps/request_drawing.hpp"
#include "app/layout/warps/warp_drawing.hpp"
#include "app/ui/code/report_panes.hpp"
#include "app/ui/panels/panels.hpp"

namespace gridscope {
namespace {

void stateCount(Painter& ui, WarpState state, Wide count, std::string_view meaning,
                std::string_view title = {}) {
  nextRow(4);
  fact(ui, title.empty() ? name(state) : title, grouped(count));
  Rect row = nextRow(18);
  const Color color = mix(ui.theme().paper, warpStateColor(state), ui.theme().tint + 0.12);
  ui.draw(Box{Rect::around(takeLeft(row, 14).center(), Vec2(14)), color, ui.theme().hatch});
  label(ui, row, meaning, ui.theme().muted, Face::Sans, 14);
}

void elementSize(Painter& ui, Scene& scene) {
  paragraph(ui, "Bytes in an element", ui.theme().muted, 10, Face::Sans, 15);
  Rect row = nextRow(controlHeight(), 4);
  const double width = (row.size().x - 24) / 5;
  for (u32 bytes = 1; bytes <= 16; bytes *= 2) {
    if (button(ui, takeLeft(row, width), decimal(bytes), onIf(scene.element_bytes == bytes),
               counted(bytes, "byte")))
      scene.element_bytes = bytes;
  }
  nextRow(6);
}

void warpsOfRun(Painter& ui, Session& session, const Traced& traced) {
  std::array<u64, 3> counts{};
  const u32 warps = warpsPerBlock(traced.launch.block);
  for (const BlockDetail& block : traced.detail.blocks) {
    const WarpMasks masks = traced.run.warpMasks(traced.scene, unflatten(block.block, traced.launch.grid));
    const u32 split = masks.working & masks.stopped;
    counts[size_t(WarpState::Full)] += u64(std::popcount(masks.working ^ split));
    counts[size_t(WarpState::Divergent)] += u64(std::popcount(split));
    counts[size_t(WarpState::Idle)] += warps - u64(std::popcount(masks.working));
  }
  const bool has_all = traced.detail.blocks.size() == volume(traced.launch.grid);
  heading(ui, counted(Wide(warps) * traced.detail.blocks.size(), "warp") + (has_all ? "" : " shown"), 4);
  const auto meanings =
      traced.branch != nullptr
          ? std::array{"its lanes agree at this branch", "they go both ways", "it never gets there"}
          : std::array{"no branch splits it", "a branch splits it", "it touches nothing"};
  for (const WarpState state : {WarpState::Full, WarpState::Divergent, WarpState::Idle})
    stateCount(ui, state, counts[size_t(state)], meanings[size_t(state)],
               warpStateNames(traced.scene)[size_t(state)]);
  separator(ui);
  sitesList(ui, session, traced);
}

}  // namespace

void warpPanel(Painter& ui, Session& session) {
  Scene& scene = session.scene();

  if (scene.runsCode()) {
    if (const auto run = session.runner.drawn(); run && run->hasThreads())
      warpsOfRun(ui, session, Traced(scene, *run));
    return;
  }
  const Launch launch = launchAsGuarded(scene);
  const Counts counts = countLaunch(launch);
  heading(ui, counted(counts.warps, "warp"), 4);
  stateCount(ui, WarpState::Full, counts.full_warps,
             scene.guard ? "every thread passes the guard" : "with no guard, every thread runs on");
  stateCount(ui, WarpState::Divergent, counts.divergent_warps,
             scene.guard ? "some pass, and some do not" : "there is no branch to split one");
  stateCount(ui, WarpState::Idle, counts.idle_warps,
             scene.guard ? "none passes: not divergent" : "nothing stops a warp");
  if (const Wide strays = countLaunch(scene.launch).idle_threads; !scene.guard && strays > 0) {
    fact(ui, "threads outside the data", grouped(strays), ui.theme().bad);
  }
  separator(ui);
  fact(ui, "lanes, 32 a warp", grouped(counts.lanes()));
  fact(ui, "working threads", grouped(counts.active_threads));
  fact(ui, "idle threads", grouped(counts.idle_threads));
  fact(ui, "padding lanes", grouped(counts.lanes() - counts.threads));
  fact(ui, "lane efficiency", percent(counts.active_threads, counts.lanes()));
  paragraph(ui, "Working threads over all lanes.", ui.theme().muted, 0, Face::Sans, 14);

  const ThreadRecord focus = focusedThread(scene);
  const u32 place = placeInBlock(launch, focus.thread_idx);
  heading(ui, fmt::format("Warp {} of block {}", place / kWarpSize, coordinates(scene, focus.block_idx)), 18);
  fact(ui, "state", name(warpMasksOfBlock(launch, focus.block_idx).state(place / kWarpSize)));
  if (selectsThread(scene)) {
    fact(ui, "selected threadIdx", coordinates(scene, focus.thread_idx));
    fact(ui, "its warp", fmt::format("{} / 32 = {}", place, place / kWarpSize));
    fact(ui, "its lane", fmt::format("{} % 32 = {}", place, focus.lane));
  } else {
    paragraph(ui, "This is the first warp. Click a thread to see its own.", ui.theme().muted, 4, Face::Sans,
              14.5);
  }
  elementSize(ui, scene);
  const WarpUse use = activityOf(scene).useByWarp(scene, focus.global).value_or(WarpUse{});
  const u64 used = piecesOf(use, scene.element_bytes).size() * scene.element_bytes;
  const u64 fetched = piecesOf(use, kSectorBytes).size() * kSectorBytes;
  fact(ui, "32-byte sectors", decimal(fetched / kSectorBytes));
  fact(ui, "128-byte lines", decimal(piecesOf(use, kLineBytes).size()));
  fact(ui, "bytes used",
       fmt::format("{} of {} ({})", decimal(used), decimal(fetched), percent(used, fetched)));
}

}  // namespace gridscope
