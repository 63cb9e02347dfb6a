#include "app/ui/stage/lattice_pane.hpp"

#include "app/layout/annotations.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/stage/stage.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

constexpr double kSettleSeconds = 0.4;

Rect takeBottom(Rect& area, double height) {
  area.max.y -= height + 4;
  return {{area.min.x, area.max.y + 4}, {area.max.x, area.max.y + 4 + height}};
}

}  // namespace

void LatticePane::draw(Painter& ui, Session& session, Rect area) {
  Scene& scene = session.scene();
  if (scene.view == View::Solid && !session.show) solidControls(ui, scene, takeBottom(area, 46));
  Replay replay;
  if (needsHardware(scene.color_by)) {
    replay = hardwareControls(ui, session, takeBottom(area, controlHeight()), replay_start_);
  } else {
    session.step().schedule.reset();
  }
  const bool moved = scene.camera() || scene.viewpoint.memory;
  const Rect fit{{area.max.x - 48, area.min.y + 3}, {area.max.x, area.min.y + 29}};
  if (moved && button(ui, fit, "Fit")) fitViews(scene);

  const auto layOut = [&](const Scene& shown) {
    Picture picture = Picture::inLevels(shown, area, ui.measurer(), replay);
    picture.small_print = !session.show;
    picture.level = session.level;
    return picture;
  };
  Picture picture = layOut(shownScene(session));
  const bool steered = navigate(ui, session, picture);
  if (std::exchange(session.requests.go_to_selection, false))
    goToSelection(ui, session, layOut(shownScene(session)));
  Scene shown = shownScene(session);
  if (motion_.follow(shown, ImGui::GetTime(), steered)) session.wakeIn(0);
  if (picture.scene != shown || picture.level != session.level) picture = layOut(shown);

  const Backend before = session.recording.recorders().backend();
  session.recording.update(picture);
  if (const RecorderChain& now = session.recording.recorders(); now.backend() != before) {
    session.notice = {
        "The " + std::string(name(now.backend())) + " recorder took over: " + now.reason() + ".", true};
  }
  const LookUp look_up = [&](std::span<const Dim3> cells) {
    return session.recording.lookUp(scene.launch, cells);
  };
  // Reading records back comes first, or it would wait for the cells to be drawn.
  const Drawing annotations = annotate(picture, look_up, ui.measurer(), session.hovered);
  if (const Dim3 cell = session.inspectedCell(); scene.launch.hasThread(cell))
    session.inspected = look_up(std::array{cell}).front();
  if (!picture.strip) renderCells(session, picture, ui.density());
  ui.draw(annotations);
}

void LatticePane::renderCells(Session& session, const Picture& picture, double density) {
  const Cells cells{picture.scene,
                    picture.canvas,
                    tileOf(picture, density),
                    session.recording.generation(),
                    picture.replay.schedule != nullptr ? session.step().schedule : nullptr,
                    picture.replay.started_blocks};
  const bool changed = cells != rendered_;
  if (changed) changed_at_ = ImGui::GetTime();
  // Software GL cannot afford smooth edges in 3D while things move, so it adds them once they rest.
  int samples = picture.scene.view == View::Solid ? 4 : 1;
  const double wait = changed_at_ + kSettleSeconds - ImGui::GetTime();
  if (samples > 1 && in_software_ && (changed || rendered_samples_ == 1) &&
      (wait > 0 || ImGui::IsAnyMouseDown())) {
    samples = 1;
    if (wait > 0) session.wakeIn(wait);
  }
  if (changed || samples != rendered_samples_)
    renderer_.draw(picture, session.recording, cells.tile, samples);
  rendered_ = cells;
  rendered_samples_ = samples;
  shown_ = true;
}

void LatticePane::blit(glm::ivec2 window_pixels) {
  if (!std::exchange(shown_, false) || !rendered_) return;
  const Tile& tile = rendered_->tile;
  renderer_.target().blit(0, {tile.corner.x, window_pixels.y - tile.corner.y - tile.size.y});
}

}  // namespace gridscope
