#include "app/layout/tiles.hpp"

#include <cmath>
#include <glm/geometric.hpp>

namespace gridscope {
namespace {

void addStripes(Drawing& drawing, const std::vector<Vec2>& polygon, Vec2 normal, Color color,
                const Rect& shown) {
  constexpr double kSpacing = 7;
  std::vector<double> levels;
  for (const Vec2 point : polygon) levels.push_back(glm::dot(point, normal));
  const double middle = glm::dot(shown.center(), normal);
  const double reach = glm::dot(shown.size(), glm::abs(normal)) / 2;
  const double lowest = std::max(std::ranges::min(levels), middle - reach);
  const double highest = std::min(std::ranges::max(levels), middle + reach);
  for (auto stripe = std::lround(std::floor(lowest / kSpacing)) + 1; double(stripe) * kSpacing < highest;
       ++stripe) {
    const double level = double(stripe) * kSpacing;
    std::vector<Vec2> ends;
    for (size_t i = 0; i < polygon.size(); ++i) {
      const size_t next = (i + 1) % polygon.size();
      if ((levels[i] < level) != (levels[next] < level))
        ends.push_back(glm::mix(polygon[i], polygon[next], (level - levels[i]) / (levels[next] - levels[i])));
    }
    if (ends.size() == 2) drawing.line(ends[0], ends[1], color);
  }
}

}  // namespace

Grain grainFor(double cell_points, double block_points, double finest) {
  if (cell_points >= finest) return Grain::Threads;
  // Blocks have no lines between them, so they can be finer than cells.
  return block_points >= 0.6 * finest ? Grain::Blocks : Grain::Regions;
}

std::vector<Vec2> cornersOf(const Rect& rect) {
  return {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
}

void addHatch(Drawing& drawing, const std::vector<Vec2>& polygon, Color color, Stripes stripes,
              const Rect& shown) {
  if (color.a == 0) return;
  constexpr std::array kNormals{Vec2(1, 1), Vec2(1, 1), Vec2(1, -1), Vec2(0, 1.4), Vec2(1.4, 0)};
  addStripes(drawing, polygon, kNormals[size_t(stripes)], color, shown);
  if (stripes == Stripes::Crossed) addStripes(drawing, polygon, {1, -1}, color, shown);
}

void addTile(Drawing& drawing, const Rect& rect, const Paint& paint, double radius) {
  drawing.add(Box{rect, paint.fill, {}, 0, radius});
  if (paint.hatch.a != 0) addHatch(drawing, cornersOf(rect.grown(-0.2 * radius)), paint.hatch, paint.stripes);
}

std::vector<Patch> mergeTiles(size_t columns, size_t rows,
                              const std::function<std::optional<Paint>(size_t, size_t)>& paintAt) {
  std::vector<Patch> patches;
  std::vector<std::optional<size_t>> latest_from(columns);  // the last patch that began in each column
  std::vector<std::optional<Paint>> paints(columns);
  for (size_t row = 0; row < rows; ++row) {
    for (size_t column = 0; column < columns; ++column) paints[column] = paintAt(column, row);
    for (size_t first = 0, end = 0; first < columns; first = end) {
      const std::optional<Paint>& paint = paints[first];
      while (end < columns && paints[end] == paint) ++end;
      if (!paint) continue;
      const std::optional<size_t> above = latest_from[first];
      if (above && patches[*above].end == std::array{end, row} && patches[*above].paint == *paint) {
        ++patches[*above].end[1];
      } else {
        latest_from[first] = patches.size();
        patches.push_back({{first, row}, {end, row + 1}, *paint});
      }
    }
  }
  return patches;
}

}  // namespace gridscope
