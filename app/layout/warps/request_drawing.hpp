// One request of a warp: its lanes, joined to the sectors or the banks that they ask for.
#pragma once

#include <set>

#include "app/layout/palette.hpp"

namespace gridscope {

// The numbers of the pieces of this size that it touches.
std::set<Wide> piecesOf(const WarpUse& use, u32 piece_bytes);

class RequestDrawing {
 public:
  static constexpr double kRow = 22;

  // The warp is that of `global`. The lanes lie along the top of the area.
  RequestDrawing(const Scene& scene, Dim3 global, const Rect& area);

  [[nodiscard]] const std::optional<WarpUse>& use() const { return use_; }
  // Global coordinates.
  [[nodiscard]] std::optional<Dim3> pick(Vec2 point) const;
  void draw(Drawing& drawing) const;

 private:
  // Where a lane's line ends, and the hue of what it joins.
  struct Join {
    Vec2 at;
    u32 hue = 0;
  };
  using Joins = std::array<std::optional<Join>, kWarpSize>;

  [[nodiscard]] Rect rectOf(u32 lane) const;
  Joins addSectors(Drawing& drawing) const;
  Joins addBanks(Drawing& drawing) const;

  const Scene& scene_;
  const Theme& theme_;
  ThreadRecord focus_;
  Rect area_;
  std::optional<WarpUse> use_;
};

}  // namespace gridscope
