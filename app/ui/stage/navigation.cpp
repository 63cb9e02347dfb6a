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

void zoomBy(Scene& scene, const Picture& picture, double notches, Vec2 point) {
  scene.camera() = picture.withView([&](const auto& view) {
    return view.zoomed(std::pow(zoomPerNotch(view.zoom()), std::clamp(notches, -20.0, 20.0)), point);
  });
}

void orbit(Viewpoint& viewpoint, Vec2 by) {
  constexpr double kRadiansPerPoint = 0.007;
  constexpr double kPi = std::numbers::pi;
  viewpoint.yaw = std::remainder(viewpoint.yaw - by.x * kRadiansPerPoint, 2 * kPi);
  viewpoint.pitch = std::clamp(viewpoint.pitch + by.y * kRadiansPerPoint, -kPi / 2, kPi / 2);
}

void drag(Scene& scene, const Picture& picture, Vec2 by, bool orbits) {
  if (by == Vec2(0)) return;
  if (orbits && !scene.isFlat()) {
    orbit(scene.viewpoint, by);
  } else {
    scene.camera() = picture.withView([&](const auto& view) { return view.panned(by); });
  }
}

bool useMinimap(Painter& ui, Scene& scene, const Picture& picture) {
  const auto* flat = std::get_if<FlatView>(&picture.view);
  const auto map = flat != nullptr ? minimapRect(*flat) : std::nullopt;
  if (!map) return false;
  const Contact touch = sense(ui, "Minimap", map->grown(7));
  if (touch.held && ImGui::IsMousePosValid()) scene.camera() = cameraAtMinimap(*flat, *map, pointer());
  return touch.held;
}

void tap(Session& session, std::optional<Dim3> cell) {
  const bool answers = cell && session.show && session.show->hidesAnswer() && session.show->wantsThread();
  session.select(cell);
  if (answers) session.show->answer(*cell);
}

void usePointer(Painter& ui, Session& session, const Picture& picture) {
  Scene& scene = session.scene();
  const ImGuiIO& io = ImGui::GetIO();
  if (useMinimap(ui, scene, picture)) return;
  const Contact touch = sense(ui, "Lattice", picture.plot(), true);
  if (isDragging(touch)) {
    drag(scene, picture, fromImGui(io.MouseDelta), ImGui::IsMouseDown(0) && !io.KeyShift);
    // Two fingers pan and zoom at once.
    if (io.MouseWheel != 0)
      zoomBy(scene, Picture(scene, picture.canvas, ui.measurer(), picture.replay), io.MouseWheel, pointer());
    return;
  }
  if (!touch.hovered) return;
  const auto cell = picture.withView([](const auto& view) { return view.pick(pointer()); });
  session.hovered_next = cell;
  if (wasTapped(touch)) tap(session, cell);
  if (cell && ImGui::IsMouseDoubleClicked(0)) {
    session.select(cell);
    session.requests.go_to_selection = true;
    ImGui::ClearActiveID();  // or the release would pick again, in the new view
  }
  if (io.MouseWheel != 0) zoomBy(scene, picture, io.MouseWheel, pointer());
}

void moveSelection(Session& session, const Picture& picture, int screen_axis, bool forward) {
  Scene& scene = session.scene();
  picture.withView([&](const auto& view) {
    const bool selected = scene.selection && view.lattice().has(*scene.selection);
    const Dim3 start = view.showsAll() ? Dim3{} : view.lattice().nearest(view.middleCell());
    const Dim3 cell = selected ? neighborOf(picture, *scene.selection, screen_axis, forward) : start;
    session.select(cell);
    if (!view.showsAll() && !view.shows(cell)) scene.camera() = view.centeredOn(cell);
  });
  session.hovered_next.reset();
  session.pointer_rests = true;
}

void useKeys(Session& session, const Picture& picture) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantTextInput || io.KeyCtrl || Popup::anyIsOpen()) return;
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1 : 0; };
  const int notches = pressed(ImGuiKey_Equal) + pressed(ImGuiKey_KeypadAdd) - pressed(ImGuiKey_Minus) -
                      pressed(ImGuiKey_KeypadSubtract);
  if (notches != 0) zoomBy(session.scene(), picture, 2 * notches, picture.plot().center());
  if (ImGui::IsKeyPressed(ImGuiKey_Z, false)) session.requests.go_to_selection = true;
  if (session.show || session.numbers.arrows_taken) return;

  const glm::ivec3 step{pressed(ImGuiKey_RightArrow) - pressed(ImGuiKey_LeftArrow),
                        pressed(ImGuiKey_DownArrow) - pressed(ImGuiKey_UpArrow),
                        pressed(ImGuiKey_PageDown) - pressed(ImGuiKey_PageUp)};
  if (io.KeyShift) {
    drag(session.scene(), picture, -30.0 * Vec2(step), true);
    return;
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (step[axis] != 0) moveSelection(session, picture, axis, step[axis] > 0);
  }
}

}  // namespace

void navigate(Painter& ui, Session& session, const Picture& picture) {
  usePointer(ui, session, picture);
  useKeys(session, picture);
}

void goToSelection(Session& session, const Picture& picture) {
  Scene& scene = session.scene();
  const Lattice lattice(scene.launch);
  if (!scene.selection || !lattice.has(*scene.selection)) return;
  const Dim3 cell = *scene.selection;
  if (const auto camera = cameraToRead(picture, cell)) scene.camera() = camera;
  session.pointer_rests = true;
  session.requests.selection_moved = true;
  session.requests.read_in_memory = true;

  const auto* solid = std::get_if<SolidView>(&picture.view);
  if (solid == nullptr) return;
  // Whatever covers the thread is sliced away.
  if (!solid->kept().contains(cell)) {
    scene.slice_first = {};
    scene.slice_last = Scene{}.slice_last;
  }
  if (SolidView(scene, picture.plot()).shows(cell)) return;
  (solid->forward().z > 0 ? scene.slice_first : scene.slice_last).z = cell.z;
}

}  // namespace gridscope
