// The axes beside the 3D lattice, with their names, numbers and sizes.
#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"

namespace gridscope {
namespace {

constexpr double kAxisSizeText = 15;

void addArrow(Drawing& drawing, Vec2 from, Vec2 to, Color color) {
  const Vec2 along = glm::normalize(to - from);
  const Vec2 side{-along.y, along.x};
  drawing.line(from, to - 6.0 * along, color, 2);
  drawing.add(Path{{to, to - 10.0 * along + 4.5 * side, to - 10.0 * along - 4.5 * side}, {}, 0, true, color});
}

// For when the lattice's own edges are out of view.
void addCompass(Drawing& drawing, const Theme& theme, const SolidView& view) {
  const Vec2 origin{view.plot().min.x + 52, view.plot().max.y - 52};
  drawing.add(Box{Rect::around(origin, Vec2(96)), theme.paper.withAlpha(0.9), theme.line, 1, 48});
  for (int axis = 0; axis < 3; ++axis) {
    const Vec2 direction{view.right()[axis], view.down()[axis]};
    if (glm::length(direction) < 0.3) continue;
    addArrow(drawing, origin, origin + 30.0 * direction, theme.axis[size_t(axis)]);
    drawing.add(Text{origin + 30.0 * direction + 9.0 * glm::normalize(direction), std::string(1, "xyz"[axis]),
                     15, theme.axis[size_t(axis)], Face::MonoBold});
  }
}

// An arrow beside the box's outline, numbered at the starts of blocks where there is room.
void addAxis(Drawing& drawing, const Scene& scene, const SolidView& view, int axis,
             std::vector<Rect>& taken) {
  const Theme& theme = themeOf(scene.theme);
  const Bounds& kept = view.kept();
  const Vec3 low = view.cornerOf(kept.first);
  const Vec3 high = view.farCornerOf(kept.last);
  if (std::hypot(view.right()[axis], view.down()[axis]) < 0.2) return;  // it is seen end on
  const Vec2 along = glm::normalize(view.edge(axis));
  Vec2 outward{-along.y, along.x};
  if (std::abs(along.y) > 0.9 ? outward.x > 0 : (outward.y < 0) == (axis != 2)) outward = -outward;
  Vec3 corner = low;
  for (int other = 0; other < 3; ++other) {
    if (other != axis && glm::dot(view.edge(other), outward) > 0) corner[other] = high[other];
  }
  const auto beside = [&](double position, double distance) {
    Vec3 at = corner;
    at[axis] = position;
    return view.toScreen(at) + outward * distance;
  };
  const Color color = theme.axis[size_t(axis)];
  const Vec2 tip = beside(high[axis], 9) + 14.0 * along;
  addArrow(drawing, beside(low[axis], 9), tip, color);
  const double aside = std::abs(along.y) > 0.9 ? 9 : 0;  // clear of the next axis's first number
  const auto place = [&](Text text, Vec2 size) {
    const Rect rect =
        Rect::around(Rect{view.plot().min + size / 2.0, view.plot().max - size / 2.0}.clamp(text.at), size);
    if (std::ranges::any_of(taken, [&](const Rect& other) { return other.overlaps(rect); })) return;
    taken.push_back(rect);
    text.at = rect.center();
    drawing.add(std::move(text));
  };
  place({tip + (11 - aside) * along + 1.5 * aside * outward, std::string(1, "xyz"[axis]), 18, color,
         Face::MonoBold},
        Vec2(12, 16));

  std::vector<u64> values{kept.first[axis], kept.last[axis]};
  const u64 count = kept.size()[axis];
  const bool each_fits =
      glm::length(view.edge(axis)) >=
      glm::dot(glm::abs(along), Vec2(monoWidth(decimal(kept.last[axis]).size(), 14) + 4, 14));
  u64 step = count <= 64 && each_fits ? 1 : view.lattice().block[axis];
  const double wanted =
      1.6 * glm::dot(glm::abs(along), Vec2(monoWidth(decimal(kept.last[axis]).size(), 14) + 4, 14));
  const double per_cell = glm::distance(beside(low[axis], 0), beside(high[axis], 0)) / double(count);
  while (!each_fits && step < count && double(step) * per_cell < wanted) step *= 2;
  for (u64 value = kept.first[axis] / step * step + step; count / step <= 64 && value < kept.last[axis];
       value += step)
    values.push_back(value);
  double numbers_end = 0;
  for (const u64 value : values) {
    Dim3 global = kept.first;
    global[axis] = value;
    const Vec2 size{monoWidth(decimal(value).size(), 14) + 4, 14};
    const double reach = glm::dot(glm::abs(outward), size);
    numbers_end = std::max(numbers_end, 12 + reach);
    place({beside(view.cornerOf(global)[axis] + view.cellSize()[axis] / 2, 12 + reach / 2), decimal(value),
           14, color},
          size);
  }

  // Its size runs along it, outside the numbers.
  if (view.plot().size().y < 220) return;
  const u64 blocks = scene.launch.grid[axis];
  const double length = glm::distance(beside(low[axis], 0), beside(high[axis], 0));
  std::string size = fmt::format("{} of {}", counted(blocks, "block"), scene.launch.block[axis]);
  if (0.5 * kAxisSizeText * double(size.size()) > length + 24)
    size = fmt::format("{}×{}", blocks, scene.launch.block[axis]);
  if (scene.hides_answers || 0.5 * kAxisSizeText * double(size.size()) > length + 24) return;
  const Vec2 right = std::abs(along.x) < 0.05 ? Vec2(0, -1) : along.x < 0 ? -along : along;
  const Vec2 down{-right.y, right.x};
  const Vec2 half = 0.25 * kAxisSizeText * double(size.size()) * right;
  // It slides along a slanted axis, away from the edge of the plot.
  for (const double share : {0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82}) {
    const Vec2 at = beside(glm::mix(low[axis], high[axis], share), numbers_end + 0.7 * kAxisSizeText);
    if (view.plot().grown(-4).contains(at - half) && view.plot().grown(-4).contains(at + half))
      return drawing.add(Text{at, size, kAxisSizeText, color, Face::Sans, Align::Center, right, down});
  }
}

}  // namespace

void addAxes(Drawing& drawing, const Scene& scene, const SolidView& view) {
  if (!view.showsAll()) return addCompass(drawing, themeOf(scene.theme), view);
  // The longest first, so that where two crowd each other it keeps its numbers.
  std::array axes{0, 1, 2};
  std::ranges::stable_sort(axes, {}, [&](int axis) { return std::abs(view.forward()[axis]); });
  std::vector<Rect> taken;
  for (const int axis : axes) addAxis(drawing, scene, view, axis, taken);
}

}  // namespace gridscope
