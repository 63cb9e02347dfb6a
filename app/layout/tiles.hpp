// Cells as shapes: how one is painted, and how neighbors that look alike become one shape.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "app/layout/drawing.hpp"

namespace gridscope {

constexpr double kFinestTile = 3.5;    // points
constexpr size_t kMostTiles = 14'000;  // keeps a file under 2 MB

// A clip to this is no clip.
inline const Rect kEverywhere{Vec2(-1e9), Vec2(1e9)};

// The finest thing that a drawing tells apart.
enum class Grain : std::uint8_t { Threads, Blocks, Regions };

Grain grainFor(double cell_points, double block_points, double finest);

enum class Stripes : std::uint8_t { Rising, Crossed, Falling, Level, Upright };

struct Paint {
  Color fill;
  Color hatch{};
  Stripes stripes = Stripes::Rising;

  bool operator==(const Paint&) const = default;
};

// Clockwise from the top left.
std::vector<Vec2> cornersOf(const Rect& rect);

// Fills a convex polygon with stripes that line up with those of its neighbors.
void addHatch(Drawing& drawing, const std::vector<Vec2>& polygon, Color color, Stripes stripes,
              const Rect& shown = kEverywhere);

void addTile(Drawing& drawing, const Rect& rect, const Paint& paint, double radius = 0);

// Columns and rows of a table, from `first` up to but not including `end`.
struct Patch {
  std::array<size_t, 2> first;
  std::array<size_t, 2> end;
  Paint paint;
};

// Covers a table with rectangles of one paint each, row by row.
std::vector<Patch> mergeTiles(size_t columns, size_t rows,
                              const std::function<std::optional<Paint>(size_t, size_t)>& paintAt);

}  // namespace gridscope
