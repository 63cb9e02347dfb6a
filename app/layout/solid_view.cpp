#include "app/layout/solid_view.hpp"

#include <cmath>

namespace gridscope {
namespace {

constexpr double kAxisMargin = 33;  // points around the fitted lattice, for the axes

int largestAxis(Vec3 v) { return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2; }

Bounds slicedBounds(const Scene& scene, const Lattice& lattice) {
  const Dim3 last = componentMin(scene.slice_last, lattice.cells - kOnes);
  Dim3 first = componentMin(scene.slice_first, last);
  // A file may hold a slice of a larger launch.
  for (int axis = 0; axis < 3; ++axis) {
    if (scene.slice_first[axis] >= lattice.cells[axis]) first[axis] = 0;
  }
  return {first, last};
}

// In 64ths of a cell, so that positions are exact.
Vec3 pitchOf(Dim3 block, double spread) {
  return toVec3(block) + glm::round(64 * spread * (toVec3(block) + 1.0)) / 64.0;
}

}  // namespace

SolidView::SolidView(const Scene& scene, const Rect& area)
    : lattice_(scene.launch),
      plot_{area.min, glm::max(area.max, area.min + 8.0)},
      framing_(scene.viewpoint.solid.value_or(Camera{}).pane, plot_.size()),
      kept_(slicedBounds(scene, lattice_)),
      pitch_(pitchOf(lattice_.block, scene.spread)),
      size_(toVec3(lattice_.blocks - kOnes) * pitch_ +
            toVec3((lattice_.cells - kOnes) % lattice_.block + kOnes)) {
  const double yaw = scene.viewpoint.yaw;
  const double tilt = scene.viewpoint.pitch;
  const Vec3 level{-std::sin(yaw), 0, std::cos(yaw)};
  right_ = {std::cos(yaw), 0, std::sin(yaw)};
  down_ = Vec3(0, std::cos(tilt), 0) - level * std::sin(tilt);
  forward_ = Vec3(0, std::sin(tilt), 0) + level * std::cos(tilt);
  if (scene.x_role == XRole::Row) {
    for (Vec3* direction : {&right_, &down_, &forward_}) std::swap(direction->x, direction->y);
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(forward_[axis]) < 1e-6) forward_[axis] = 1e-6;  // rays divide by it
  }

  // Long numbers beside the upright axis need more.
  const double digits = std::log10(double(lattice_.cells[scene.x_role == XRole::Row ? 0 : 1]));
  const double left = std::min(52 + 8.4 * std::floor(digits), 0.25 * plot_.size().x);
  const double right = std::min(kAxisMargin + 4, 0.08 * plot_.size().x);
  const Vec2 margin{(left + right) / 2,
                    kAxisMargin + 18 * (1 - glm::smoothstep(0.1, 0.45,
                                                            std::min(std::abs(std::sin(2 * yaw)),
                                                                     std::abs(std::sin(2 * tilt)))))};
  const Vec2 room =
      glm::max(plot_.size() - 2.0 * glm::min(margin, Vec2(0.2, 0.14) * plot_.size()), plot_.size() / 2.0);
  const auto fits = [&](Vec3 scale) {
    return smaller(room /
                   Vec2(glm::dot(size_ * scale, glm::abs(right_)), glm::dot(size_ * scale, glm::abs(down_))));
  };
  fitting_zoom_ = std::min(kLargestCell / 2, fits(Vec3(1)));
  // Stretched sides take room too, and end on they are all there is to see.
  for (int round = 0; round < 4; ++round) fitting_zoom_ *= std::min(1.0, fits(scaleAt(fitting_zoom_)));

  const auto& camera = scene.viewpoint.solid;
  zoom_ = camera ? allowedZoom(camera->scale * framing_.ratio) : fitting_zoom_;
  scale_ = scaleAt(zoom_);
  for (int axis = 0; axis < 3; ++axis) {
    const double closed = 1 - glm::smoothstep(3.0, 10.0, pitch_[axis] * scale_[axis]);
    if (lattice_.blocks[axis] > 1)
      cell_[axis] = glm::mix(1.0, pitch_[axis] / double(lattice_.block[axis]), closed);
  }
  target_ = camera ? cornerOf(lattice_.nearest(camera->anchor)) + camera->offset
                   : size_ / 2.0 - right_ / scale_ * (left - right) / 2.0;
  // Sliding along the view changes nothing on screen, and keeps the shader's numbers small.
  const Span span = spanThrough(Vec3(0), kept_);
  const double depth = span.enter <= span.leave
                           ? span.enter
                           : glm::dot((surfaceNear(plot_.center()) - target_) * scale_, forward_);
  target_ += forward_ / scale_ * depth;
}

Vec3 SolidView::scaleAt(double zoom) const {
  const double room = smaller(plot_.size());
  return {stretchedScale(zoom, size_.x, room), stretchedScale(zoom, size_.y, room),
          stretchedScale(zoom, size_.z, room)};
}

double SolidView::allowedZoom(double zoom) const {
  return std::clamp(zoom, std::min(fitting_zoom_ / 2, 8.0), kLargestCell);
}

Rect SolidView::outline() const {
  const Vec3 size = farCornerOf(lattice_.cells - kOnes);
  const Vec3 sides = size * scale_;
  return Rect::around(toScreen(size / 2.0),
                      {glm::dot(sides, glm::abs(right_)), glm::dot(sides, glm::abs(down_))});
}

std::optional<Bounds> SolidView::keptOf(Dim3 extent) const {
  if (!inside(kept_.first, extent)) return std::nullopt;
  return Bounds{kept_.first, componentMin(kept_.last, extent - kOnes)};
}

Vec3 SolidView::cornerOf(Dim3 global) const {
  if (global == Dim3{}) return Vec3(0);  // as for most rays, which saves three divisions
  return toVec3(global / lattice_.block) * pitch_ + toVec3(global % lattice_.block) * cell_;
}

Vec2 SolidView::toScreen(Vec3 position) const {
  const Vec3 offset = (position - target_) * scale_;
  return plot_.center() + Vec2(glm::dot(offset, right_), glm::dot(offset, down_));
}

Vec2 SolidView::edge(int axis) const { return Vec2(right_[axis], down_[axis]) * scale_[axis] * cell_[axis]; }

Vec2 SolidView::faceCenter(Dim3 global, int axis) const {
  Vec3 within(0.5);
  within[axis] = forward_[axis] > 0 ? 0 : 1;
  return toScreen(cornerOf(global) + within * cell_);
}

double SolidView::lineSpacing(int normal, int axis) const {
  const int along_lines = 3 - normal - axis;
  const double foreshortened = std::max(1e-6, std::hypot(right_[along_lines], down_[along_lines]));
  return scale_[axis] * cell_[axis] * std::abs(forward_[normal]) / foreshortened;
}

double SolidView::brightness(int normal) const {
  // Lit from above the viewer's left shoulder.
  const double outward = forward_[normal] > 0 ? -1 : 1;
  const double lit = outward * (-0.35 * right_[normal] - 0.62 * down_[normal] - 0.70 * forward_[normal]);
  return 0.79 + 0.25 * std::max(0.0, lit);
}

// Rays are relative to the target, and measured in points.
Vec3 SolidView::rayOrigin(Vec2 point) const {
  point -= plot_.center();
  return (right_ * point.x + down_ * point.y) / scale_;
}

SolidView::Span SolidView::spanThrough(Vec3 origin, const Bounds& bounds) const {
  const Vec3 to_first = (cornerOf(bounds.first) - target_ - origin) * scale_ / forward_;
  const Vec3 to_last = (farCornerOf(bounds.last) - target_ - origin) * scale_ / forward_;
  const Vec3 enter = glm::min(to_first, to_last);
  const Vec3 leave = glm::max(to_first, to_last);
  const int axis = largestAxis(enter);
  return {enter[axis], std::min({leave.x, leave.y, leave.z}), axis};
}

std::optional<Hit> SolidView::castInto(Vec3 origin, const Bounds& bounds) const {
  const Vec3 direction = forward_ / scale_;
  const Vec3 solid = toVec3(lattice_.block) * cell_;
  auto [depth, leave, axis] = spanThrough(origin, bounds);
  for (int crossed = 0; crossed < kMostGapsCrossed && depth < leave; ++crossed) {
    Vec3 at = target_ + (origin + direction * depth);
    at[axis] += std::copysign(cell_[axis] / 2, direction[axis]);  // well inside the cell just entered
    const Vec3 within = at - glm::floor(at / pitch_) * pitch_;
    Vec3 wait(0);
    for (int a = 0; a < 3; ++a) {
      if (within[a] > solid[a])
        wait[a] = ((direction[a] > 0 ? pitch_[a] : solid[a]) - within[a]) / direction[a];
    }
    if (wait == Vec3(0))
      return Hit{componentMin(componentMax(nearestCell(at), bounds.first), bounds.last), axis, depth};
    axis = largestAxis(wait);
    depth += wait[axis];
  }
  return std::nullopt;
}

std::optional<Hit> SolidView::cast(Vec2 point) const {
  std::optional<Hit> nearest;
  const auto tryExtent = [&](Dim3 extent) {
    const auto bounds = keptOf(extent);
    const auto hit = bounds ? castInto(rayOrigin(point), *bounds) : std::nullopt;
    if (hit && (!nearest || hit->depth < nearest->depth)) nearest = hit;
  };
  tryExtent(lattice_.launched);
  if (lattice_.hasUncoveredData()) tryExtent(lattice_.data);
  return nearest;
}

std::optional<Dim3> SolidView::pick(Vec2 point) const {
  const auto hit = plot_.contains(point) ? cast(point) : std::nullopt;
  return hit ? std::optional(hit->global) : std::nullopt;
}

bool SolidView::shows(Dim3 global) const {
  return std::ranges::any_of(std::array{0, 1, 2},
                             [&](int axis) { return pick(faceCenter(global, axis)) == global; });
}

Bounds SolidView::cellsInView() const {
  constexpr int kSteps = 16;
  Bounds bounds{middleCell(), middleCell()};
  for (int row = 0; row <= kSteps; ++row) {
    for (int column = 0; column <= kSteps; ++column) {
      const auto hit = cast(plot_.min + plot_.size() * Vec2(column, row) / double(kSteps));
      if (hit) bounds.include(hit->global);
    }
  }
  return bounds;
}

// The point of the lattice's box that lies under a screen point, or else one close to that.
Vec3 SolidView::surfaceNear(Vec2 point) const {
  const Vec3 origin = rayOrigin(point);
  const Vec3 direction = forward_ / scale_;
  const Span span = spanThrough(origin, kept_);
  if (span.enter <= span.leave) return target_ + origin + direction * span.enter;
  Vec3 nearest = target_ + origin;
  for (int round = 0; round < 12; ++round) {
    const Vec3 on_ray =
        target_ + origin + direction * glm::dot((nearest - target_ - origin) * scale_, forward_);
    nearest = glm::clamp(on_ray, cornerOf(kept_.first), farCornerOf(kept_.last));
  }
  return nearest;
}

Dim3 SolidView::nearestCell(Vec3 position) const {
  Dim3 global;
  for (int axis = 0; axis < 3; ++axis) {
    const u64 block = indexBelow(position[axis] / pitch_[axis], lattice_.blocks[axis]);
    const double within = (position[axis] - double(block) * pitch_[axis]) / cell_[axis];
    global[axis] = block * lattice_.block[axis] + indexBelow(within, lattice_.block[axis]);
  }
  return global;
}

Camera SolidView::panned(Vec2 by) const {
  // Stop while some of the lattice is still in view.
  const Vec2 wanted = plot_.center() - by;
  const Vec2 nearest = toScreen(surfaceNear(wanted));
  return cameraAt(target_ + rayOrigin(Rect::around(nearest, plot_.size() * 0.9).clamp(wanted)), zoom_);
}

Camera SolidView::zoomed(double factor, Vec2 point) const {
  const auto hit = cast(point);
  const Vec3 aimed = hit ? target_ + rayOrigin(point) + forward_ / scale_ * hit->depth : surfaceNear(point);
  // Aiming into a gap would end in a blank view, so hold the nearest cell still instead.
  const Dim3 cell = hit ? hit->global : lattice_.nearest(nearestCell(aimed));
  const Vec3 held = glm::clamp(aimed, cornerOf(cell), farCornerOf(cell));
  const double zoom = allowedZoom(zoom_ * factor);
  const Vec2 from_middle = plot_.clamp(toScreen(held)) - plot_.center();
  return cameraAt(held - (right_ * from_middle.x + down_ * from_middle.y) / scaleAt(zoom), zoom);
}

Camera SolidView::cameraAt(Vec3 target, double zoom) const {
  const Dim3 anchor = lattice_.nearest(nearestCell(target));
  return {anchor, target - cornerOf(anchor), zoom / framing_.ratio, framing_.pane};
}

void uncover(Scene& scene, const Rect& plot, Dim3 global) {
  if (!SolidView(scene, plot).kept().contains(global)) {
    scene.slice_first = {};
    scene.slice_last = Scene{}.slice_last;
  }
  const SolidView view(scene, plot);
  const int axis = largestAxis(glm::abs(view.forward()));
  if (view.pick(view.faceCenter(global, axis)) == global) return;
  (view.forward()[axis] > 0 ? scene.slice_first : scene.slice_last)[axis] = global[axis];
}

std::vector<Vec2> cornersOnScreen(const SolidView& view, const Bounds& box) {
  std::vector<Vec2> corners;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const glm::bvec3 far{(corner & 1U) != 0, (corner & 2U) != 0, (corner & 4U) != 0};
    corners.push_back(view.toScreen(glm::mix(view.cornerOf(box.first), view.farCornerOf(box.last), far)));
  }
  return corners;
}

}  // namespace gridscope
