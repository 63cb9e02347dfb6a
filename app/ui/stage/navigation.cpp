// Panning, zooming, orbiting and picking in the lattice.
#include <numbers>

#include "app/layout/minimap.hpp"
#include "app/layout/neighbor.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/stage/stage.hpp"

namespace gridscope {
namespace {

// Twelve orders of magnitude lie between the largest grid and one thread, so the wheel is quicker
// while there is nothing to see on the way.
double zoomPerNotch(double zoom) { return glm::mix(2.0, 1.25, glm::smoothstep(-8.0, 0.0, std::log2(zoom))); }

// The lattice alone in the whole pane, which is what a camera moves over.
Picture plainPicture(Painter& ui, const Scene& scene, const Picture& picture) {
  return {scene, picture.canvas, ui.measurer(), picture.replay};
}

void zoomBy(Painter& ui, Scene& scene, const Picture& picture, double notches, Vec2 point) {
  if (picture.hasLevels() && notches < 0) return;
  const auto spot = picture.hasLevels() ? picture.pick(point) : std::nullopt;
  const Dim3 aimed = spot ? spot->global : focusOf(scene);
  plainPicture(ui, scene, picture).withView([&](const auto& view) {
    scene.camera() = view.zoomed(std::pow(zoomPerNotch(view.zoom()), std::clamp(notches, -20.0, 20.0)),
                                 picture.hasLevels() ? view.centerOf(aimed) : point);
  });
  plainPicture(ui, scene, picture).withView([&](const auto& view) {
    // What was pointed at in the levels stays under the pointer, and zooming all the way out brings them
    // back.
    if (spot) scene.camera() = view.panned(point - view.centerOf(aimed));
    Scene fitted = scene;
    fitted.camera().reset();
    const double fit = plainPicture(ui, fitted, picture).withView([](const auto& all) { return all.zoom(); });
    if (notches < 0 && view.zoom() <= fit * 1.001 &&
        Picture::inLevels(fitted, picture.canvas, ui.measurer(), picture.replay).hasLevels())
      scene.camera().reset();
  });
}

void orbit(Viewpoint& viewpoint, Vec2 by) {
  constexpr double kRadiansPerPoint = 0.007;
  constexpr double kPi = std::numbers::pi;
  viewpoint.yaw = std::remainder(viewpoint.yaw - by.x * kRadiansPerPoint, 2 * kPi);
  viewpoint.pitch = std::clamp(viewpoint.pitch + by.y * kRadiansPerPoint, -kPi / 2, kPi / 2);
}

void drag(Painter& ui, Scene& scene, const Picture& picture, Vec2 by, bool orbits) {
  if (by == Vec2(0)) return;
  if (orbits && !scene.isFlat()) {
    orbit(scene.viewpoint, by);
  } else if (!picture.hasLevels()) {  // which hold all there is, so there is nowhere to pan to
    scene.camera() =
        plainPicture(ui, scene, picture).withView([&](const auto& view) { return view.panned(by); });
  }
}

bool useMinimap(Painter& ui, Scene& scene, const Picture& picture) {
  const auto* flat = std::get_if<FlatView>(&picture.view);
  const auto map = flat != nullptr && !picture.hasLevels() ? minimapRect(*flat) : std::nullopt;
  if (!map) return false;
  const Contact touch = sense(ui, "Minimap", map->grown(7));
  if (touch.held && ImGui::IsMousePosValid()) scene.camera() = cameraAtMinimap(*flat, *map, pointer());
  return touch.held;
}

void tap(Session& session, std::optional<Dim3> cell) {
  const bool answers =
      cell && session.presents() && session.show()->hidesAnswer() && session.show()->wantsThread();
  session.select(cell);
  if (answers) session.show()->answer(*cell);
}

void usePointer(Painter& ui, Session& session, const Picture& picture) {
  Scene& scene = session.scene();
  const ImGuiIO& io = ImGui::GetIO();
  if (useMinimap(ui, scene, picture)) return;
  const Contact touch = sense(ui, "Lattice", picture.hasLevels() ? picture.body() : picture.plot(), true);
  if (isDragging(touch)) {
    drag(ui, scene, picture, fromImGui(io.MouseDelta), ImGui::IsMouseDown(0) && !io.KeyShift);
    if (io.MouseWheel != 0)
      zoomBy(ui, scene, picture, io.MouseWheel, pointer());  // two fingers do both at once
    return;
  }
  if (!touch.hovered) return;
  const auto spot = picture.pick(pointer());
  const auto cell = spot ? std::optional(spot->global) : std::nullopt;
  session.hovered_next = cell;
  // Levels lead to a thread, so a click between them leaves it be.
  if (wasTapped(touch) && (cell || !picture.hasLevels())) {
    tap(session, cell);
    session.level = spot ? spot->level : Scope::Thread;
    session.pointer_rests = picture.hasLevels();  // they may move under it
  }
  if (cell && ImGui::IsMouseDoubleClicked(0)) {
    if (!picture.hasLevels()) session.select(cell);
    session.requests.go_to_selection = session.requests.zoom_in = true;
    ImGui::ClearActiveID();  // or the release would pick again, in the new view
  }
  if (io.MouseWheel != 0) zoomBy(ui, scene, picture, io.MouseWheel, pointer());
}

void moveSelection(Session& session, const Picture& picture, int screen_axis, bool forward, bool by_block) {
  Scene& scene = session.scene();
  if (picture.strip && screen_axis == 1) {
    session.level = picture.strip->levelBeside(session.level, forward);
    return;
  }
  const Scope step = by_block ? Scope::Block : picture.hasLevels() ? session.level : Scope::Thread;
  picture.withView([&](const auto& view) {
    const bool selected = scene.selection && view.lattice().has(*scene.selection);
    const Dim3 start = picture.hasLevels() ? focusOf(scene)
                       : view.showsAll()   ? Dim3{}
                                           : view.lattice().nearest(view.middleCell());
    const Dim3 cell = selected ? neighborOf(picture, *scene.selection, screen_axis, forward, step) : start;
    session.select(cell);
    if (!picture.hasLevels() && !view.showsAll() && !view.shows(cell)) scene.camera() = view.centeredOn(cell);
  });
  session.hovered_next.reset();
  session.pointer_rests = true;
}

void useKeys(Painter& ui, Session& session, const Picture& picture) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantTextInput || Popup::anyIsOpen() || session.typesAnswer()) return;
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1 : 0; };
  const int notches = pressed(ImGuiKey_Equal) + pressed(ImGuiKey_KeypadAdd) - pressed(ImGuiKey_Minus) -
                      pressed(ImGuiKey_KeypadSubtract);
  if (notches != 0 && !io.KeyCtrl)
    zoomBy(ui, session.scene(), picture, 2 * notches,
           picture.hasLevels() ? picture.canvas.min : picture.plot().center());
  if (ImGui::IsKeyPressed(ImGuiKey_Z, false) && !io.KeyCtrl)
    session.requests.go_to_selection = session.requests.zoom_in = true;
  if (session.presents() || session.numbers.arrows_taken) return;

  const glm::ivec3 step{pressed(ImGuiKey_RightArrow) - pressed(ImGuiKey_LeftArrow),
                        pressed(ImGuiKey_DownArrow) - pressed(ImGuiKey_UpArrow),
                        pressed(ImGuiKey_PageDown) - pressed(ImGuiKey_PageUp)};
  if (io.KeyShift) {
    drag(ui, session.scene(), picture, -30.0 * Vec2(step), true);
    return;
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (step[axis] != 0) moveSelection(session, picture, axis, step[axis] > 0, io.KeyCtrl);
  }
}

}  // namespace

bool navigate(Painter& ui, Session& session, const Picture& picture) {
  const Viewpoint before = session.scene().viewpoint;
  usePointer(ui, session, picture);
  useKeys(ui, session, picture);
  return session.scene().viewpoint != before;
}

void goToSelection(Painter& ui, Session& session, const Picture& picture) {
  Scene& scene = session.scene();
  const bool zooms = std::exchange(session.requests.zoom_in, false);
  if (zooms && !scene.selection && picture.hasLevels()) session.select(focusOf(scene));
  const Lattice lattice(scene.launch);
  if (!scene.selection || !lattice.has(*scene.selection)) return;
  const Dim3 cell = *scene.selection;
  session.pointer_rests = true;
  session.numbers.slider.clear();  // the arrow keys now move the selection
  session.level = Scope::Thread;
  session.requests.selection_moved = true;
  session.requests.read_in_memory = true;
  if (picture.hasLevels() && selectsThread(scene) && !zooms) return;
  const Picture plain = plainPicture(ui, picture.scene, picture);
  // Levels give way only to a camera, so they need one even if the lattice alone could be read.
  if (const auto camera = zooms && picture.hasLevels() ? cameraOn(plain, cell) : cameraToRead(plain, cell))
    scene.camera() = camera;
  if (!scene.isFlat() && (scene.camera() || !picture.hasLevels())) uncover(scene, plain.plot(), cell);
}

}  // namespace gridscope
