// One block unrolled into rows of 32 lanes, each lane painted by what its thread does.
#pragma once

#include "app/layout/palette.hpp"

namespace gridscope {

class WarpRows {
 public:
  // By WarpState.
  using StateNames = std::array<std::string_view, 3>;

  // The block is that of `global`. The area also holds the rows' names, and their ruler.
  WarpRows(const Scene& scene, Dim3 global, const Rect& area);

  // Of the lanes alone.
  [[nodiscard]] const Rect& lanes() const { return lanes_; }
  [[nodiscard]] bool hasNumbers() const { return textSize() > 0; }
  // Global coordinates.
  [[nodiscard]] std::optional<Dim3> pick(Vec2 point) const;
  void draw(Drawing& drawing, const StateNames& names, std::optional<Dim3> hovered = {}) const;

  static double heightFor(Dim3 block, double row) { return kRuler + row * warpsPerBlock(block); }

 private:
  static constexpr double kRuler = 18;

  [[nodiscard]] Rect rectOf(u32 place) const;
  [[nodiscard]] double textSize() const;
  void addLanes(Drawing& drawing, const WarpMasks& masks) const;
  void addNames(Drawing& drawing, const WarpMasks& masks, const StateNames& names) const;

  const Scene& scene_;
  ThreadRecord focus_;
  Rect lanes_;
  Vec2 size_;  // of one lane
};

}  // namespace gridscope
