#include "app/layout/flat_view.hpp"

#include "app/launch/numbers.hpp"
#include "app/layout/drawing.hpp"

namespace gridscope {
namespace {

Rect insideRulers(const Scene& scene, Rect area) {
  const Dim3 cells = Lattice(scene.launch).cells;
  const u64 highest = std::max(cells.z, cells.y == 1 || scene.x_role == XRole::Row ? cells.x : cells.y);
  area.min += Vec2(monoWidth(std::max<size_t>(decimal(highest).size(), 3), kRulerText) + 12, kRulerText + 10);
  area.max = glm::max(area.max, area.min + 8.0);
  return area;
}

Vec2 roomIn(const Rect& plot) { return plot.size() - 4.0; }

}  // namespace

FlatView::FlatView(const Scene& scene, const Rect& area)
    : plot_(insideRulers(scene, area)),
      framing_(scene.viewpoint.flat.value_or(Camera{}).pane, plot_.size()),
      layout_(scene.launch, scene.x_role, roomIn({Vec2(0), framing_.pane})),
      fitting_zoom_(std::min(kLargestFittedCell, smaller(roomIn(plot_) / layout_.bounds().size()))),
      zoom_(scene.viewpoint.flat ? allowedZoom(scene.viewpoint.flat->scale * framing_.ratio) : fitting_zoom_),
      scale_(scaleAt(zoom_)),
      center_(layout_.bounds().center()) {
  if (const auto& camera = scene.viewpoint.flat) {
    center_ =
        layout_.bounds().clamp(layout_.cornerOf(lattice().nearest(camera->anchor)) + Vec2(camera->offset));
  }
}

Vec2 FlatView::scaleAt(double zoom) const {
  const Vec2 size = layout_.bounds().size();
  return {stretchedScale(zoom, size.x, plot_.size().x), stretchedScale(zoom, size.y, plot_.size().y)};
}

double FlatView::allowedZoom(double zoom) const {
  return std::clamp(zoom, std::min(fitting_zoom_ / 2, 8.0), kLargestCell);
}

Vec2 FlatView::blockSize() const { return scale_ * Vec2(layout_.axis(0).cells, layout_.axis(1).cells); }

double FlatView::toScreen(int axis, double position) const {
  return plot_.center()[axis] + (position - center_[axis]) * scale_[axis];
}

AxisPlace FlatView::placeNear(int axis, double point) const {
  return layout_.axis(axis).nearest(center_[axis] + (point - plot_.center()[axis]) / scale_[axis]);
}

Rect FlatView::cellRect(Dim3 global) const { return cellRect(layout_.placeOf(global)); }

Rect FlatView::cellRect(const FlatPlace& place) const {
  const Vec2 corner = toScreen(Vec2(layout_.axis(0).position(place[0]), layout_.axis(1).position(place[1])));
  return {corner, corner + scale_};
}

Rect FlatView::blockRect(FlatPlace place) const {
  place[0].cell = place[1].cell = 0;
  const Vec2 corner = cellRect(place).min;
  return {corner, corner + blockSize()};
}

std::vector<AxisPlace> FlatView::visible(int axis, Nesting what) const {
  const FlatAxis& along = layout_.axis(axis);
  std::vector<AxisPlace> places;
  AxisPlace place = placeNear(axis, plot_.min[axis]);
  if (what != Nesting::Cells) place.cell = 0;
  if (what == Nesting::Panels) place.block = 0;
  // Titles stand before their block or panel, so one that starts just out of view counts too.
  const double end = plot_.max[axis] + (what == Nesting::Cells ? 0 : 40);
  while (place.panel < along.panels && toScreen(axis, along.position(place)) < end) {
    places.push_back(place);
    if (what == Nesting::Cells && ++place.cell < along.cells) continue;
    place.cell = 0;
    if (what != Nesting::Panels && ++place.block < along.blocks) continue;
    place.block = 0;
    ++place.panel;
  }
  return places;
}

Bounds FlatView::cellsInView() const {
  FlatPlace first;
  FlatPlace last;
  for (int axis = 0; axis < 2; ++axis) {
    AxisPlace& from = first[size_t(axis)] = placeNear(axis, plot_.min[axis]);
    AxisPlace& to = last[size_t(axis)] = placeNear(axis, plot_.max[axis]);
    if (from.panel != to.panel) {
      from.block = 0;
      to.block = layout_.axis(axis).blocks - 1;
    }
    from.cell = to.cell = 0;
  }
  return {layout_.globalOf(first), layout_.globalOf(last)};
}

std::optional<Dim3> FlatView::pick(Vec2 point) const {
  if (!plot_.contains(point)) return std::nullopt;
  const FlatPlace place{placeNear(0, point.x), placeNear(1, point.y)};
  if (!cellRect(place).grown(2).contains(point)) return std::nullopt;
  return layout_.cellAt(place);
}

Camera FlatView::zoomed(double factor, Vec2 point) const {
  // Aiming into a gap would end in a blank view, so hold the nearest cell still instead.
  const Vec2 aimed = toLayout(point);
  const Vec2 corner = layout_.cornerOf(layout_.nearestCell(aimed));
  const Vec2 held = Rect{corner, corner + 1.0}.grown(0.125).clamp(aimed);
  const double zoom = allowedZoom(zoom_ * factor);
  return cameraAt(held - (plot_.clamp(toScreen(held)) - plot_.center()) / scaleAt(zoom), zoom);
}

Camera FlatView::cameraAt(Vec2 center, double zoom) const {
  center = layout_.bounds().clamp(center);
  const Dim3 anchor = layout_.nearestCell(center);
  return {anchor, Vec3(center - layout_.cornerOf(anchor), 0), zoom / framing_.ratio, framing_.pane};
}

}  // namespace gridscope
