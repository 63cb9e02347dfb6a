// Layouts work in points: the pixels of a window at 100% zoom on an ordinary screen.
#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "kernels/thread_math.hpp"

namespace gridscope {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

struct Rect {
  Vec2 min{0};
  Vec2 max{0};

  static Rect around(Vec2 center, Vec2 size) { return {center - size / 2.0, center + size / 2.0}; }
  [[nodiscard]] Vec2 size() const { return max - min; }
  [[nodiscard]] Vec2 center() const { return (min + max) / 2.0; }
  [[nodiscard]] Rect grown(double by) const { return {min - by, max + by}; }
  [[nodiscard]] Vec2 clamp(Vec2 point) const { return glm::max(min, glm::min(point, max)); }
  [[nodiscard]] Rect clamp(const Rect& other) const { return {clamp(other.min), clamp(other.max)}; }
  [[nodiscard]] bool contains(Vec2 point) const { return clamp(point) == point; }
  [[nodiscard]] bool contains(const Rect& other) const { return contains(other.min) && contains(other.max); }
  [[nodiscard]] bool overlaps(const Rect& other) const {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
  }
  bool operator==(const Rect&) const = default;
};

inline Rect boundsOf(const std::vector<Vec2>& points) {
  Rect bounds{points.front(), points.front()};
  for (const Vec2 point : points) bounds = {glm::min(bounds.min, point), glm::max(bounds.max, point)};
  return bounds;
}

inline Vec3 toVec3(Dim3 value) { return {double(value.x), double(value.y), double(value.z)}; }
inline double smaller(Vec2 size) { return std::min(size.x, size.y); }

// Rounds down to one of 0 .. count - 1.
inline u64 indexBelow(double value, u64 count) { return u64(std::clamp(value, 0.0, double(count - 1))); }

}  // namespace gridscope
