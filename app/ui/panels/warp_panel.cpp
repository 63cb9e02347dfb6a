// The right panel of the Warps tab: the launch's warps counted, and the selected one's memory traffic.
#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/layout/palette.hpp"
#include "app/layout/warp_drawing.hpp"
#include "app/ui/panels/panels.hpp"

namespace gridscope {
namespace {

void stateCount(Painter& ui, WarpState state, Wide count, std::string_view meaning) {
  nextRow(4);
  fact(ui, name(state), grouped(count));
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

}  // namespace

void warpPanel(Painter& ui, Session& session) {
  Scene& scene = session.scene();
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
  const WarpAccess access = accessOfWarp(scene, focus);
  const u64 used = access.elements.size() * scene.element_bytes;
  const u64 fetched = access.sectors.size() * kSectorBytes;
  fact(ui, "32-byte sectors", decimal(access.sectors.size()));
  fact(ui, "128-byte lines", decimal(access.lines.size()));
  fact(ui, "bytes used",
       fmt::format("{} of {} ({})", decimal(used), decimal(fetched), percent(used, fetched)));
}

}  // namespace gridscope
