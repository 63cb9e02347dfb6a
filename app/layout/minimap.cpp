#include "app/layout/minimap.hpp"

#include "app/layout/palette.hpp"

namespace gridscope {
namespace {

constexpr Vec2 kLargestMap{132, 92};
constexpr double kMargin = 14;

Rect inCorner(const Rect& plot, Vec2 size) { return {plot.max - kMargin - size, plot.max - kMargin}; }

void addCard(Drawing& drawing, const Theme& theme, const Rect& map) {
  drawing.add(Box{map.grown(7), theme.paper.withAlpha(0.94), theme.hatch, 1, 6});
}

Color mapColor(const Theme& theme) { return mix(theme.paper, hueColor(0), theme.tint); }

}  // namespace

std::optional<Rect> minimapRect(const FlatView& view) {
  if (view.showsAll() || smaller(view.plot().size()) < 2 * kLargestMap.y) return std::nullopt;
  const Vec2 size = view.layout().bounds().size();
  return inCorner(view.plot(), glm::max(size * smaller(kLargestMap / size), 28.0));
}

Camera cameraAtMinimap(const FlatView& view, const Rect& map, Vec2 point) {
  const Rect bounds = view.layout().bounds();
  const Dim3 cell =
      view.layout().nearestCell(bounds.min + (map.clamp(point) - map.min) / map.size() * bounds.size());
  return view.centeredOn(cell);
}

void addMinimap(Drawing& drawing, const Scene& scene, const FlatView& view) {
  const auto map = minimapRect(view);
  if (!map) return;
  const Theme& theme = themeOf(scene.theme);
  const Rect bounds = view.layout().bounds();
  const auto onMap = [&](Vec2 position) {
    return map->min + (bounds.clamp(position) - bounds.min) / bounds.size() * map->size();
  };
  addCard(drawing, theme, *map);
  drawing.add(Box{*map, mapColor(theme)});
  if (scene.selection && view.lattice().has(*scene.selection)) {
    drawing.add(Box{
        Rect::around(onMap(view.layout().cornerOf(*scene.selection) + 0.5), Vec2(4)), theme.ink, {}, 0, 2});
  }
  const Rect seen{onMap(view.toLayout(view.plot().min)), onMap(view.toLayout(view.plot().max))};
  drawing.add(Box{Rect::around(seen.center(), glm::max(seen.size(), 9.0)), {}, theme.axis[0], 2});
}

void addMinimap(Drawing& drawing, const Scene& scene, const SolidView& view) {
  if (view.showsAll() || smaller(view.plot().size()) < 2 * kLargestMap.y) return;
  const Theme& theme = themeOf(scene.theme);
  const Rect map = inCorner(view.plot(), Vec2(kLargestMap.y));
  const Vec3 size = view.farCornerOf(view.lattice().cells - kOnes);
  Vec3 sides = glm::max(size / std::max({size.x, size.y, size.z}), 0.25);
  sides *= kLargestMap.y / glm::length(sides);
  const auto onMap = [&](Vec3 fraction) {
    const Vec3 offset = (glm::clamp(fraction, 0.0, 1.0) - 0.5) * sides;
    return map.center() + Vec2(glm::dot(offset, view.right()), glm::dot(offset, view.down()));
  };
  addCard(drawing, theme, map);
  for (int normal = 0; normal < 3; ++normal) {
    Path face{{}, theme.muted, 1, true, mix(theme.ink, mapColor(theme), view.brightness(normal))};
    for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
      Vec3 fraction(view.forward()[normal] > 0 ? 0 : 1);
      fraction[(normal + 1) % 3] = corner.x;
      fraction[(normal + 2) % 3] = corner.y;
      face.points.push_back(onMap(fraction));
    }
    drawing.add(std::move(face));
  }
  drawing.add(Box{Rect::around(onMap(view.target() / size), Vec2(9)), {}, theme.axis[0], 2});
}

}  // namespace gridscope
