#include "app/ui/stage/lattice_pane.hpp"

#include "app/layout/annotations.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/stage/stage.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

constexpr double kSharpenSeconds = 0.15;
constexpr double kSmoothSeconds = 0.4;
constexpr int kQuickPixels = 100'000;

Rect takeBottom(Rect& area, double height) {
  area.max.y -= height + 4;
  return {{area.min.x, area.max.y + 4}, {area.max.x, area.max.y + 4 + height}};
}

}  // namespace

void LatticePane::draw(Painter& ui, Session& session, Rect area) {
  Scene& scene = session.scene();
  if (scene.view == View::Solid && !session.presents() && !isCompact())
    solidControls(ui, scene, takeBottom(area, 46));
  SchedulePlayback replay;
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
    picture.small_print = !session.presents();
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
  const Dim3 inspected = session.inspectedCell();
  session.recording.readAhead(
      scene.launch, picture.hasLevels() ? std::optional(focusOf(shown) / scene.launch.block) : std::nullopt,
      inspected);
  // The cells are drawn once the records are read, while the rest is laid out.
  bool rendered = picture.strip.has_value();
  const LookUp look_up = [&](std::span<const Dim3> cells) {
    std::vector<ThreadRecord> threads = session.recording.lookUp(scene.launch, cells);
    if (!std::exchange(rendered, true)) renderCells(session, picture, ui.density());
    return threads;
  };
  const Drawing annotations = annotate(picture, look_up, ui.measurer(), session.hovered);
  if (scene.launch.hasThread(inspected)) session.inspected = look_up(std::array{inspected}).front();
  if (!rendered) renderCells(session, picture, ui.density());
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
  const double now = ImGui::GetTime();
  const bool dragged =
      changed && rendered_ && (ImGui::IsAnyMouseDown() || now - changed_at_ < kSharpenSeconds);
  if (changed) changed_at_ = now;
  const Quality best = picture.scene.view == View::Solid ? Quality::Smooth : Quality::Sharp;
  Quality quality = best;
  // Software GL pays for every pixel, so it draws fewer while things move, and catches up once they rest.
  if (in_software_) {
    const double rested = now - changed_at_;
    if (rested < kSmoothSeconds || ImGui::IsAnyMouseDown()) quality = Quality::Sharp;
    if (changed ? dragged && cells.tile.size.x * cells.tile.size.y > kQuickPixels : rested < kSharpenSeconds)
      quality = Quality::Coarse;
    if (!changed) quality = std::max(quality, quality_);
    const double wait = (quality == Quality::Coarse ? kSharpenSeconds : kSmoothSeconds) - rested;
    if (quality != best && wait > 0) session.wakeIn(wait);
  }
  fresh_ = changed || quality != quality_;
  if (fresh_) {
    tile_ = quality == Quality::Coarse ? tileOf(picture, density / 2) : cells.tile;
    renderer_.draw(picture, session.recording, tile_, quality == Quality::Smooth ? 4 : 1);
  }
  rendered_ = cells;
  quality_ = quality;
  shown_ = true;
}

bool LatticePane::takeChange() {
  const bool shown = std::exchange(shown_, false);
  const bool toggled = std::exchange(was_shown_, shown) != shown;
  return std::exchange(fresh_, false) || toggled;
}

void LatticePane::blit(glm::ivec2 window_pixels) {
  if (!was_shown_) return;
  const int scale = quality_ == Quality::Coarse ? 2 : 1;
  renderer_.target().blit(
      0, {scale * tile_.corner.x, window_pixels.y - scale * (tile_.corner.y + tile_.size.y)}, scale);
}

}  // namespace gridscope
