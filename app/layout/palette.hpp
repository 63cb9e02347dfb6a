// The color rules. shaders/cell.glsl applies the same ones per pixel, and render tests compare the two.
#pragma once

#include <array>

#include "app/launch/counts.hpp"
#include "app/layout/tiles.hpp"
#include "app/scene/activity.hpp"
#include "app/scene/schedule.hpp"

namespace gridscope {

constexpr u32 kHues = 10;

// No sum of 1, 3 and 5 with signs is a multiple of 10, so blocks that touch, even at a corner, differ.
constexpr u32 hueOfBlock(Dim3 block_idx) {
  return u32((block_idx.x + 3 * block_idx.y + 5 * block_idx.z) % kHues);
}

Color hueColor(u32 hue);
Color warpStateColor(WarpState state);

// For any mark but Working. Color never says it alone: each that can meet another has its own stripes.
Paint styleOf(Mark mark, const Theme& theme);

class Palette {
 public:
  static constexpr u32 kShades = 256;

  // `schedule` is null unless it describes the scene's launch.
  Palette(const Scene& scene, const Schedule* schedule);

  // Gives all blocks one color, for when theirs would be noise.
  void calm();
  [[nodiscard]] bool isCalm() const { return calm_; }

  [[nodiscard]] ColorBy colorBy() const { return color_by_; }
  [[nodiscard]] bool isRamp() const;
  // The value at the top of the ramp.
  [[nodiscard]] Wide highestValue() const { return highest_; }
  [[nodiscard]] const std::array<Color, kShades>& shades() const { return shades_; }
  // What the colors blur into when they are too fine to tell apart.
  [[nodiscard]] Color blur() const { return blur_; }

  [[nodiscard]] Color fillOfWorker(const ThreadRecord& thread) const { return shades_[shadeOf(thread)]; }
  [[nodiscard]] Color fill(const ThreadRecord& cell) const;
  [[nodiscard]] Color border(u32 block_hue) const;

 private:
  [[nodiscard]] u32 shadeOf(const ThreadRecord& thread) const;
  [[nodiscard]] Wide valueOf(const ThreadRecord& thread) const;
  [[nodiscard]] WarpState warpStateOf(const ThreadRecord& thread) const;

  Scene scene_;
  const Schedule* schedule_;
  ColorBy color_by_;
  Wide highest_ = 0;
  std::array<Color, kShades> shades_;
  std::array<WarpMasks, 8> edge_masks_;
  Color blur_;
  bool calm_ = false;
};

}  // namespace gridscope
