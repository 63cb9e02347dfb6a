// The lattice in 3D, seen without perspective as textbooks draw it: x right, y down, z receding.
// Positions are in cells. shaders/solid.frag casts the same rays as `cast` does.
#pragma once

#include <array>
#include <optional>

#include "app/layout/framing.hpp"
#include "app/layout/lattice.hpp"
#include "app/scene/scene.hpp"

namespace gridscope {

constexpr int kMostGapsCrossed = 40;

// One face of one cell.
struct Hit {
  Dim3 global;
  int axis = 0;      // the face's normal
  double depth = 0;  // points
};

class SolidView {
 public:
  SolidView(const Scene& scene, const Rect& area);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const Rect& plot() const { return plot_; }
  [[nodiscard]] double zoom() const { return zoom_; }
  [[nodiscard]] bool stretched() const { return std::max({scale_.x, scale_.y, scale_.z}) > 1.2 * zoom_; }
  // Around the whole lattice, on screen.
  [[nodiscard]] Rect outline() const;
  [[nodiscard]] bool showsAll() const { return plot_.contains(outline()); }
  // Points per cell along each lattice axis, before foreshortening.
  [[nodiscard]] Vec3 scale() const { return scale_; }
  // From one block to the next.
  [[nodiscard]] Vec3 pitch() const { return pitch_; }
  // 1, but cells grow to close the gaps once those are too fine to draw.
  [[nodiscard]] Vec3 cellSize() const { return cell_; }
  // The screen's axes, as unit vectors in the lattice.
  [[nodiscard]] Vec3 right() const { return right_; }
  [[nodiscard]] Vec3 down() const { return down_; }
  [[nodiscard]] Vec3 forward() const { return forward_; }
  // The point behind the middle of the plot, on or near the surface.
  [[nodiscard]] Vec3 target() const { return target_; }

  // What slicing leaves of everything, of the launch and of the data. The last two may be empty.
  [[nodiscard]] const Bounds& kept() const { return kept_; }
  [[nodiscard]] std::optional<Bounds> keptOf(Dim3 extent) const;

  [[nodiscard]] Vec3 cornerOf(Dim3 global) const;
  [[nodiscard]] Vec3 farCornerOf(Dim3 global) const { return cornerOf(global) + cell_; }
  [[nodiscard]] Vec2 toScreen(Vec3 position) const;
  [[nodiscard]] Vec2 centerOf(Dim3 global) const { return toScreen(cornerOf(global) + cell_ / 2.0); }
  // Where one cell along a lattice axis leads on screen.
  [[nodiscard]] Vec2 edge(int axis) const;
  // The middle of the face that is turned toward the viewer.
  [[nodiscard]] Vec2 faceCenter(Dim3 global, int axis) const;
  // The distance on screen between the lines that divide cells along `axis`, on faces normal to `normal`.
  [[nodiscard]] double lineSpacing(int normal, int axis) const;
  [[nodiscard]] double brightness(int normal) const;

  [[nodiscard]] std::optional<Hit> cast(Vec2 point) const;
  [[nodiscard]] std::optional<Dim3> pick(Vec2 point) const;
  [[nodiscard]] bool shows(Dim3 global) const;
  [[nodiscard]] Bounds cellsInView() const;
  [[nodiscard]] Dim3 middleCell() const { return nearestCell(target_); }

  [[nodiscard]] Camera panned(Vec2 by) const;
  [[nodiscard]] Camera zoomed(double factor, Vec2 point) const;
  [[nodiscard]] Camera centeredOn(Dim3 global) const { return cameraAt(cornerOf(global) + 0.5, zoom_); }
  [[nodiscard]] static Camera focusedOn(Dim3 global, double zoom) { return {global, Vec3(0.5), zoom}; }

 private:
  struct Span {
    double enter;
    double leave;
    int axis;
  };

  [[nodiscard]] Vec3 scaleAt(double zoom) const;
  [[nodiscard]] double allowedZoom(double zoom) const;
  [[nodiscard]] Vec3 rayOrigin(Vec2 point) const;
  [[nodiscard]] Span spanThrough(Vec3 origin, const Bounds& bounds) const;
  [[nodiscard]] std::optional<Hit> castInto(Vec3 origin, const Bounds& bounds) const;
  [[nodiscard]] Vec3 surfaceNear(Vec2 point) const;
  [[nodiscard]] Dim3 nearestCell(Vec3 position) const;
  [[nodiscard]] Camera cameraAt(Vec3 target, double zoom) const;

  Lattice lattice_;
  Rect plot_;
  Framing framing_;
  Bounds kept_;
  Vec3 pitch_;
  Vec3 size_;
  Vec3 right_{};
  Vec3 down_{};
  Vec3 forward_{};
  double fitting_zoom_ = 1;
  double zoom_ = 1;
  Vec3 scale_{1};
  Vec3 cell_{1};
  Vec3 target_{};
};

// Slices away whatever hides a cell, from any side.
void uncover(Scene& scene, const Rect& plot, Dim3 global);

// The eight corners of a box of cells, on screen. Bit n of an index chooses the far end of axis n.
std::vector<Vec2> cornersOnScreen(const SolidView& view, const Bounds& box);

}  // namespace gridscope
