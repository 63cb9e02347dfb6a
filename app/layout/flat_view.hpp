// A 2D layout seen through the camera.
#pragma once

#include <vector>

#include "app/layout/flat_layout.hpp"
#include "app/layout/framing.hpp"
#include "app/scene/scene.hpp"

namespace gridscope {

enum class Nesting : std::uint8_t { Panels, Blocks, Cells };

class FlatView {
 public:
  // Leaves room for rulers inside `area`.
  FlatView(const Scene& scene, const Rect& area);

  [[nodiscard]] const FlatLayout& layout() const { return layout_; }
  [[nodiscard]] const Lattice& lattice() const { return layout_.lattice(); }
  [[nodiscard]] const Rect& plot() const { return plot_; }
  // Points per cell, across and down.
  [[nodiscard]] Vec2 cellSize() const { return scale_; }
  [[nodiscard]] Vec2 blockSize() const;
  [[nodiscard]] double zoom() const { return zoom_; }
  [[nodiscard]] bool stretched() const { return std::max(scale_.x, scale_.y) > 1.2 * zoom_; }
  // Around the whole lattice, on screen.
  [[nodiscard]] Rect outline() const { return toScreen(layout_.bounds()); }
  [[nodiscard]] bool showsAll() const { return plot_.grown(1).contains(outline()); }

  [[nodiscard]] double toScreen(int axis, double position) const;
  [[nodiscard]] Vec2 toScreen(Vec2 position) const {
    return {toScreen(0, position.x), toScreen(1, position.y)};
  }
  [[nodiscard]] Rect toScreen(const Rect& rect) const { return {toScreen(rect.min), toScreen(rect.max)}; }
  [[nodiscard]] Vec2 toLayout(Vec2 point) const { return center_ + (point - plot_.center()) / scale_; }
  [[nodiscard]] AxisPlace placeNear(int axis, double point) const;
  [[nodiscard]] Rect cellRect(Dim3 global) const;
  [[nodiscard]] Rect cellRect(const FlatPlace& place) const;
  [[nodiscard]] Vec2 centerOf(Dim3 global) const { return cellRect(global).center(); }
  [[nodiscard]] Rect blockRect(FlatPlace place) const;

  // Everything of one kind along an axis, so ask only when those are at least a few points wide.
  [[nodiscard]] std::vector<AxisPlace> visible(int axis, Nesting what) const;
  [[nodiscard]] Bounds cellsInView() const;
  [[nodiscard]] Dim3 middleCell() const { return layout_.nearestCell(center_); }
  [[nodiscard]] bool shows(Dim3 global) const { return plot_.grown(1).contains(cellRect(global)); }
  [[nodiscard]] std::optional<Dim3> pick(Vec2 point) const;

  [[nodiscard]] Camera panned(Vec2 by) const { return cameraAt(center_ - by / scale_, zoom_); }
  [[nodiscard]] Camera zoomed(double factor, Vec2 point) const;
  [[nodiscard]] Camera cameraAt(Vec2 center, double zoom) const;
  [[nodiscard]] Camera centeredOn(Dim3 global) const {
    return cameraAt(layout_.cornerOf(global) + 0.5, zoom_);
  }
  [[nodiscard]] static Camera focusedOn(Dim3 global, double zoom) { return {global, {0.5, 0.5, 0}, zoom}; }

 private:
  [[nodiscard]] Vec2 scaleAt(double zoom) const;
  [[nodiscard]] double allowedZoom(double zoom) const;

  Rect plot_;
  Framing framing_;
  FlatLayout layout_;
  double fitting_zoom_;
  double zoom_;
  Vec2 scale_;
  Vec2 center_;
};

constexpr double kRulerText = 14;

}  // namespace gridscope
