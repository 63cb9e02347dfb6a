#include "tests/support/scenes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace gridscope {
namespace {

template <class Enum>
Enum anyOf(Random& random) {
  return static_cast<Enum>(random.between(0, kChoices<Enum>.size() - 1));
}

}  // namespace

std::ostream& operator<<(std::ostream& out, Color color) {
  return out << fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
}

std::ostream& operator<<(std::ostream& out, const Scene& scene) {
  out << scene.launch << ", " << choiceOf(scene.view).name << ", by " << choiceOf(scene.color_by).name << ", "
      << choiceOf(scene.x_role).title << (scene.guard ? "" : ", no guard");
  if (scene.view == View::Solid) {
    out << ", spread " << scene.spread << " yaw " << scene.viewpoint.yaw << " pitch "
        << scene.viewpoint.pitch;
  }
  if (const auto& camera = scene.camera()) out << ", camera on " << camera->anchor << " at " << camera->scale;
  return out;
}

Scene sceneOf(const Launch& launch, View view) {
  return {.launch = launch, .selection = std::nullopt, .view = view};
}

Scene focused(Scene scene, Dim3 global, double zoom) {
  scene.camera() =
      scene.view == View::Flat ? FlatView::focusedOn(global, zoom) : SolidView::focusedOn(global, zoom);
  return scene;
}

Scene fromBehind(Scene scene) {
  scene.viewpoint.yaw = std::numbers::pi - 0.55;
  scene.viewpoint.pitch = -0.42;
  return scene;
}

Scene extremeScene(Random& random) {
  Scene scene = sceneOf(extremeLaunch(random), anyOf<View>(random));
  const Dim3 extent = scene.launch.extent();
  scene.guard = !random.oneIn(3);
  scene.element_bytes = 1U << random.between(0, 4);
  // Sliders leave selections and cameras behind, outside the launch.
  const auto anyCell = [&] { return random.within(random.oneIn(5) ? extent + extent : extent); };
  if (!random.oneIn(5)) scene.selection = anyCell();
  scene.scope = anyOf<Scope>(random);
  scene.color_by = anyOf<ColorBy>(random);
  scene.label = anyOf<Label>(random);
  scene.theme = anyOf<ThemeName>(random);
  scene.tuple_order = anyOf<TupleOrder>(random);
  scene.x_role = anyOf<XRole>(random);
  scene.outline_warps = random.oneIn(2);
  scene.spread = random.oneIn(4) ? 0 : random.real(0, 1);
  if (random.oneIn(4)) scene.slice_first = anyCell();
  if (random.oneIn(4)) scene.slice_last = anyCell();
  scene.viewpoint.yaw = random.oneIn(6) ? 0 : random.real(-3.2, 3.2);
  scene.viewpoint.pitch = random.oneIn(6) ? 0 : random.real(-1.5, 1.5);
  if (random.oneIn(2)) {
    scene.viewpoint.memory = {Wide(random.anyScale(kMaxDataExtent)) << random.between(0, 60),
                              Wide(random.anyScale(200)) << (random.oneIn(2) ? 0 : random.between(0, 100))};
  }
  if (random.oneIn(3)) return scene;
  const Dim3 anchor = scene.selection && random.oneIn(2) ? *scene.selection : anyCell();
  return focused(scene, anchor, std::exp2(random.real(random.oneIn(3) ? -35 : -2, 9)));
}

double roughWidth(std::string_view text, Face face, double size) {
  return monoWidth(text.size(), size) * (face == Face::Sans || face == Face::SansBold ? 0.85 : 1);
}

Picture pictureOf(const Scene& scene, const Rect& canvas, SchedulePlayback replay) {
  return {scene, canvas, roughWidth, replay};
}

Vec2 centerOf(const Picture& picture, Dim3 global) {
  if (const auto* flat = std::get_if<FlatView>(&picture.view)) return flat->cellRect(global).center();
  const auto& solid = std::get<SolidView>(picture.view);
  const Vec3 facing = glm::abs(solid.forward());
  return solid.faceCenter(global, facing.z >= std::max(facing.x, facing.y) ? 2
                                  : facing.y >= facing.x                   ? 1
                                                                           : 0);
}

std::optional<Dim3> pickAt(const Picture& picture, Vec2 point) {
  return picture.withView([&](const auto& view) { return view.pick(point); });
}

}  // namespace gridscope
