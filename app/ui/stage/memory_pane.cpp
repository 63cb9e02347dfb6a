#include "app/layout/memory_drawing.hpp"
#include "app/layout/picture.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/stage/stage.hpp"

namespace gridscope {
namespace {

// Returns the width that they take from the heading.
double headingControls(Painter& ui, Scene& scene, const Rect& area) {
  Rect row{area.min + Vec2(0, 3), {area.max.x, area.min.y + 29}};
  const char* guard = "Remove the guard";
  if (button(ui, takeRight(row, buttonWidth(ui, guard)), guard, onIf(!scene.guard)))
    scene.guard = !scene.guard;
  const char* column = scene.x_role == XRole::Column ? "Column-major" : "Row-major";
  const bool by_column = scene.launch.order == Order::Column;
  if (button(ui, takeRight(row, buttonWidth(ui, column)), column, onIf(by_column)))
    scene.launch.order = by_column ? Order::Row : Order::Column;
  return area.max.x - row.max.x;
}

void navigateMemory(Painter& ui, Session& session, const MemoryView& view) {
  Scene& scene = session.scene();
  const ImGuiIO& io = ImGui::GetIO();
  const Contact touch = sense(ui, "Memory", view.area(), true);
  if (isDragging(touch) && io.MouseWheel == 0) {
    if (!scene.viewpoint.memory) return;  // all of it is in view
    // The view moves by whole elements, so what is left of the drag is kept for the next frame.
    float& owed = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetItemID());
    owed -= io.MouseDelta.x;
    const double points = std::trunc(owed / view.elementWidth()) * view.elementWidth();
    owed -= float(points);
    scene.viewpoint.memory = view.shifted(points / view.area().size().x);
    return;
  }
  if (!touch.hovered) return;
  std::optional<Wide> index;
  const std::vector<MemoryLevel> levels = memoryLevels(scene, view.area());
  for (const MemoryLevel& level : levels) index = index ? index : level.view.pick(pointer());
  const auto cell = index ? cellOfElement(scene, *index) : std::nullopt;
  session.hovered_next = cell;
  const bool selectable = cell && (!session.presents() || session.show()->letsSelect(cell));
  if (selectable && wasTapped(touch)) scene.selection = cell;
  if (selectable && ImGui::IsMouseDoubleClicked(0)) {
    scene.selection = cell;
    session.requests.go_to_selection = session.requests.zoom_in = true;
    ImGui::ClearActiveID();
  }
  const double per_notch = view.elementWidth() < 0.01 ? 4 : 1.4;
  const Vec2 aim = levels.size() > 1 && index ? view.rectOf(*index, *index + 1).center() : pointer();
  if (io.MouseWheel != 0)
    scene.viewpoint.memory = view.zoomed(std::pow(per_notch, std::clamp(io.MouseWheel, -10.0F, 10.0F)), aim);
  if (io.MouseWheelH != 0 && scene.viewpoint.memory)
    scene.viewpoint.memory = view.shifted(-0.25 * io.MouseWheelH);
}

}  // namespace

void memoryPane(Painter& ui, Session& session, const Rect& area, bool follow_selection) {
  Scene& scene = session.scene();
  const bool cramped = area.size().x < 560;  // the View menu has them too
  const double reserved = session.presents() || cramped ? 0 : headingControls(ui, scene, area);
  const auto view = [&] { return MemoryView(scene, memoryArea(area)); };
  const bool read = std::exchange(session.requests.read_in_memory, false);
  const auto element =
      follow_selection && scene.selection ? elementOfCell(scene, *scene.selection) : std::nullopt;
  // Levels follow the selection by themselves.
  if (element && (read || !view().shows(*element)) && memoryLevels(scene, memoryArea(area)).size() == 1) {
    if (const auto camera = view().cameraToRead(*element)) scene.viewpoint.memory = camera;
  }
  navigateMemory(ui, session, view());

  const Scene shown = shownScene(session);
  const Schedule* schedule = session.step().schedule.get();
  const Palette palette(shown, schedule != nullptr && schedule->describes(shown.launch) ? schedule : nullptr);
  ui.draw(drawMemory(shown, palette, memoryLevels(shown, memoryArea(area)), session.hovered, reserved));
}

}  // namespace gridscope
