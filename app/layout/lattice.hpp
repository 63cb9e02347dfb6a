// What 2D and 3D both draw: every thread, and every element that no thread reaches.
#pragma once

#include "app/launch/launch.hpp"
#include "app/layout/geometry.hpp"

namespace gridscope {

constexpr double kLargestCell = 420;  // points; holds the longest index, of 37 digits
constexpr double kLargestFittedCell = 110;

// A box of blocks or cells, both ends included.
struct Bounds {
  Dim3 first;
  Dim3 last;

  void include(Dim3 at) {
    first = componentMin(first, at);
    last = componentMax(last, at);
  }
  [[nodiscard]] Dim3 size() const { return last - first + kOnes; }
  [[nodiscard]] bool contains(Dim3 at) const { return inside(at - first, size()); }
};

struct Lattice {
  // Data far beyond the reach of any legal grid is cut off, which keeps positions exact in doubles.
  static constexpr Dim3 kMostBlocks{2147483647, u64{1} << 18, u64{1} << 18};

  explicit Lattice(const Launch& launch)
      : block(launch.block),
        launched(launch.extent()),
        data(volume(launch.data) == 0 ? Dim3{} : componentMin(launch.data, kMostBlocks * block)),
        cells(componentMax(launched, data)),
        blocks(fittedGrid(cells, block)) {}

  [[nodiscard]] bool has(Dim3 global) const { return inside(global, launched) || inside(global, data); }
  [[nodiscard]] bool hasUncoveredData() const { return cells != launched; }
  [[nodiscard]] Dim3 nearest(Dim3 global) const {
    return has(global) ? global : componentMin(global, launched - kOnes);
  }
  [[nodiscard]] Bounds blockOf(Dim3 global) const {
    return {global / block * block, (global / block + kOnes) * block - kOnes};
  }

  Dim3 block;
  Dim3 launched;
  Dim3 data;
  Dim3 cells;
  Dim3 blocks;
};

// A launch can be billions of times wider than tall. Its short side is stretched to stay visible,
// but only while cells are too small to read.
inline double stretchedScale(double scale, double length, double room) {
  return std::max(scale, std::min(10.0, 0.16 * room / length));
}

}  // namespace gridscope
