// The strips of controls under the lattice.
#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/platform/browser.hpp"
#include "app/scene/reshape.hpp"
#include "app/ui/kit/sliders.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/stage/lattice_pane.hpp"

namespace gridscope {
namespace {

std::string whyUnavailable(const Session& session) {
  if (kInBrowser) return "Unavailable in a browser: it needs CUDA, and is never simulated.";
  if (!session.recording.recorders().gpu())
    return "Unavailable without an NVIDIA GPU; it is never simulated.";
  return fmt::format(
      "Unavailable: it needs the whole launch, within {} threads, {} blocks and 48 KiB of shared memory.",
      grouped(session.recording.recorders().budget()), grouped(kMostScheduledBlocks));
}

void offerShipped(Painter& ui, Session& session, Rect row) {
  const auto shipped = shippedSchedule();
  const std::string text = "Open a real recording";
  if (button(ui, takeRight(row, buttonWidth(ui, text)), text)) {
    Scene& scene = session.scene();
    scene.launch = {};
    adoptShape(scene, {shipped->grid, shipped->block, shipped->shared_bytes});
    scene.viewpoint = {};
    session.step().schedule = shipped;
    session.wakeIn(0);
  }
  label(ui, row, whyUnavailable(session), ui.theme().caution, Face::Sans, 14.5);
}

}  // namespace

void solidControls(Painter& ui, Scene& scene, Rect area) {
  const Theme& theme = ui.theme();
  const Dim3 cells = Lattice(scene.launch).cells;
  const double width = (area.size().x - 3 * 20) / 4;
  const auto column = [&](const std::string& title, Color color) {
    const Rect both = takeLeft(area, width, 20);
    label(ui, {both.min, {both.max.x, both.min.y + 20}}, title, color, Face::Sans, 14.5);
    return Rect{both.min + Vec2(0, 22), both.max};
  };
  fractionSlider(ui, "Spread", column(width < 130 ? "spread" : "spread the blocks", theme.muted),
                 scene.spread, theme.muted);
  for (int axis = 0; axis < 3; ++axis) {
    const u64 most = cells[axis] - 1;
    u64 last = std::min(scene.slice_last[axis], most);
    u64 first = std::min(scene.slice_first[axis], last);
    const std::string name = fmt::format("slice {}", "xyz"[axis]);
    const std::string title =
        first == 0 && last == most ? name : fmt::format("{}: {} to {}", "xyz"[axis], first, last);
    if (!rangeSlider(ui, name, column(title, theme.axis[size_t(axis)]), first, last, most,
                     theme.axis[size_t(axis)]))
      continue;
    scene.slice_first[axis] = first;
    scene.slice_last[axis] = last == most ? kUnsliced : last;  // so that it keeps up with a growing launch
  }
}

SchedulePlayback hardwareControls(Painter& ui, Session& session, Rect row,
                                  std::optional<double>& replay_start) {
  const Launch& launch = session.scene().launch;
  std::shared_ptr<const Schedule>& schedule = session.step().schedule;
  const bool can_measure = session.recording.canMeasure(launch);
  if (!schedule || !schedule->describes(launch)) {
    schedule = can_measure ? session.recording.measureSchedule(launch) : shippedSchedule();
    replay_start.reset();
  }
  if (!schedule || !schedule->describes(launch)) {
    schedule.reset();
    offerShipped(ui, session, row);
    return {};
  }
  const bool key_free = !session.typesAnswer() && !ImGui::GetIO().WantTextInput && !Popup::anyIsOpen();
  if (nextButton(ui, row, "Replay", onIf(replay_start.has_value())) ||
      (key_free && ImGui::IsKeyPressed(ImGuiKey_R, false))) {
    replay_start = replay_start ? std::nullopt : std::optional(ImGui::GetTime());
  }
  if (can_measure && nextButton(ui, row, "Relaunch")) schedule = session.recording.measureSchedule(launch);
  if (!schedule) return {};

  SchedulePlayback replay{schedule.get()};
  std::string note = "Recorded on " + schedule->card;
  if (replay_start) {
    const auto blocks = double(schedule->runs.size());
    const double progress = (ImGui::GetTime() - *replay_start) / std::min(0.5 * blocks, 6.0);
    replay.started_blocks = u32(std::min(progress, 1.0) * blocks);
    note = fmt::format("{} of {} started on {}", grouped(replay.started_blocks),
                       grouped(schedule->runs.size()), schedule->card);
    if (progress >= 1) replay_start.reset();
    session.wakeIn(0);
  }
  takeLeft(row, 0);
  label(ui, row, note, ui.theme().ink, Face::Sans, 14.5);
  return replay;
}

}  // namespace gridscope
