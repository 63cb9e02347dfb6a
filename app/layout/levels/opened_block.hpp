// One block, laid open into its layers, and where their numbers do not fit, one layer or a few threads.
#pragma once

#include "app/layout/levels/parts.hpp"

namespace gridscope {

class OpenedBlock {
 public:
  // Takes what it needs of the right or the bottom of `area`, and leaves the rest for the whole grid.
  OpenedBlock(const Scene& scene, const Rect& area);

  [[nodiscard]] const Rect& leftForGrid() const { return grid_; }
  // Around the layers.
  [[nodiscard]] const Rect& frame() const { return frame_; }
  [[nodiscard]] std::optional<Spot> pick(Vec2 point) const;
  [[nodiscard]] std::vector<Rect> rectsOf(Dim3 global) const;
  // The thread above or below, which in a folded block is a whole row away.
  [[nodiscard]] u64 foldWidth() const { return folded_ ? u64(shape_.x) : 0; }
  void draw(Drawing& drawing, const LevelInk& ink) const;

 private:
  using Place = glm::ivec2;  // a column and a row of one layer

  // The layers, side by side in rows.
  struct Tiling {
    int columns = 1;
    Vec2 cell{0};
    double title = 0;  // the room above each layer

    [[nodiscard]] Vec2 pitch(Place shape) const;
  };

  [[nodiscard]] Vec2 sizeOf(const Tiling& tiling) const;
  [[nodiscard]] Tiling tilingFor(Vec2 room, Vec2 cell_shape, double most) const;
  bool placeWithNumbers(const Rect& area, bool beside, bool solid);
  bool placeWholeLayer(const Rect& area, const Scene& scene);
  void placeThreeLevels(const Rect& area, bool beside, bool solid);
  void placeLayers(const Rect& room, const Tiling& tiling);
  void placeAround(const Rect& room);

  [[nodiscard]] Place placeOf(Dim3 thread_idx) const;
  [[nodiscard]] std::optional<Dim3> globalAt(Place place, u64 layer) const;
  [[nodiscard]] Rect layerRect(u64 layer) const;
  [[nodiscard]] Rect cellRect(Dim3 thread_idx) const;
  [[nodiscard]] Rect aroundInLayer() const;
  void addNumbers(Drawing& drawing, const LevelInk& ink, u64 layer, const Rect& rect, Place first,
                  Place count) const;
  void addTiles(Drawing& drawing, const LevelInk& ink, u64 layer) const;
  void addLayerRulers(Drawing& drawing, const Theme& theme) const;
  void addAround(Drawing& drawing, const LevelInk& ink) const;

  Dim3 block_;
  Dim3 origin_;  // of the block
  Dim3 focus_;   // as a threadIdx
  bool transposed_;
  bool folded_;  // a block of one long row
  Place shape_;
  size_t characters_;
  Rect grid_;
  Rect frame_;
  Rect title_;
  Tiling tiling_;
  std::optional<Rect> around_;
  Rect around_title_;
  Place around_first_{0};
  Place around_count_{1};
  bool shows_layer_ = false;  // around_ is the whole height of a layer, between rulers
};

}  // namespace gridscope
