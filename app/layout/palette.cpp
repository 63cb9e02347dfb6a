#include "app/layout/palette.hpp"

#include <cmath>

#include "app/launch/numbers.hpp"

namespace gridscope {
namespace {

// Petroff's palette (CC0), with its grays and its red replaced: those mean "stopped" and "wrong" here.
constexpr std::array<Color, kHues> kHueColors{rgb(0x3f90da), rgb(0xffa90e), rgb(0x832db6), rgb(0x2ea58c),
                                              rgb(0xe76300), rgb(0xa89a4e), rgb(0xe0559a), rgb(0x62b32e),
                                              rgb(0x2fbfdc), rgb(0xa96b59)};

// Nine samples of viridis (CC0).
constexpr std::array kViridis{rgb(0x440154), rgb(0x472d7b), rgb(0x3b528b), rgb(0x2c728e), rgb(0x21918c),
                              rgb(0x28ae80), rgb(0x5ec962), rgb(0xaddc30), rgb(0xfde725)};

Color ramp(double amount) {
  const double along = amount * (kViridis.size() - 1);
  const size_t stop = std::min(size_t(along), kViridis.size() - 2);
  return mix(mix(kViridis[stop], kViridis[stop + 1], along - double(stop)), rgb(0xffffff), 0.18);
}

Wide highestValueFor(ColorBy color_by, const Launch& launch, const Schedule* schedule) {
  const auto last = [](Wide count) { return std::max<Wide>(count, 1) - 1; };
  const Dim3 working = componentMin(launch.extent(), launch.data);
  switch (color_by) {
    case ColorBy::Thread: return last(volume(launch.block));
    case ColorBy::Lane: return kWarpSize - 1;
    case ColorBy::Index: return last(volume(launch.data));
    case ColorBy::X: return last(working.x);
    case ColorBy::Y: return last(working.y);
    case ColorBy::Z: return last(working.z);
    case ColorBy::Sm: return schedule->highestSm();
    case ColorBy::StartOrder: return last(volume(launch.grid));
    default: return 0;
  }
}

}  // namespace

Color hueColor(u32 hue) { return kHueColors[hue % kHues]; }

Color warpStateColor(WarpState state) {
  return std::array{rgb(0x2ea58c), rgb(0xff9a00), rgb(0x717581)}[static_cast<size_t>(state)];
}

Paint styleOf(Mark mark, const Theme& theme) {
  const auto tinted = [&](Color color, double fill, double hatch, Stripes stripes) {
    return Paint{mix(theme.paper, color, fill), mix(theme.paper, color, hatch), stripes};
  };
  switch (mark) {
    case Mark::Uncovered: return tinted(theme.bad, 0.08, 0.4, Stripes::Crossed);
    case Mark::Wrapped: return tinted(rgb(0xffd400), 0.74, 0.98, Stripes::Rising);
    case Mark::PastEnd: return {rgb(0xc92a37), rgb(0xa01420), Stripes::Crossed};
    case Mark::Contested: return {rgb(0xffdf4d), rgb(0xdba400), Stripes::Upright};
    case Mark::Faulty: return {rgb(0x8f2497), rgb(0xb659bd), Stripes::Level};
    case Mark::Skipped: return {theme.line, theme.paper, Stripes::Falling};
    case Mark::WentTrue: return {mix(theme.paper, hueColor(3), theme.tint + 0.12)};
    case Mark::WentFalse: return tinted(hueColor(1), theme.tint, theme.tint + 0.35, Stripes::Level);
    case Mark::WentBoth: return tinted(hueColor(0), theme.tint, theme.tint + 0.25, Stripes::Upright);
    default: return {theme.panel, mix(theme.panel, theme.hatch, 0.72)};
  }
}

Palette::Palette(const Scene& scene, const Schedule* schedule)
    : scene_(scene),
      schedule_(schedule),
      color_by_(needsHardware(scene.color_by) && schedule == nullptr ? ColorBy::Block : scene.color_by),
      highest_(highestValueFor(color_by_, scene.launch, schedule)) {
  const Theme& theme = themeOf(scene.theme);
  for (u32 shade = 0; shade < kShades; ++shade) {
    if (isRamp()) {
      shades_[shade] = ramp(shade / double(kShades - 1));
    } else if (color_by_ == ColorBy::WarpState) {
      shades_[shade] = mix(theme.paper, warpStateColor(WarpState(shade % 3)), theme.tint + 0.12);
    } else {
      shades_[shade] = mix(theme.paper, hueColor(shade), theme.tint);
    }
  }
  // Not the middle of a ramp, which would be read as a value.
  blur_ = color_by_ == ColorBy::WarpState ? shades_[0] : mix(theme.paper, rgb(0x6f8fb8), theme.tint);
  if (color_by_ == ColorBy::WarpState) {
    for (unsigned edges = 0; edges < edge_masks_.size(); ++edges)
      edge_masks_[edges] = warpMasksAtEdges(scene.launch, edges);
  }
}

void Palette::calm() {
  calm_ = true;
  if (color_by_ != ColorBy::Block) return;
  const Theme& theme = themeOf(scene_.theme);
  blur_ = mix(theme.paper, hueColor(0), 0.7 * theme.tint);
  shades_.fill(blur_);
}

bool Palette::isRamp() const {
  return color_by_ != ColorBy::Block && color_by_ != ColorBy::Warp && color_by_ != ColorBy::WarpState;
}

Color Palette::fill(const ThreadRecord& cell) const {
  const Mark mark = markOf(scene_, cell);
  // A stopped thread still belongs to its warp, and that is the point of these two colorings.
  const bool shows_warps = color_by_ == ColorBy::WarpState || color_by_ == ColorBy::Warp;
  if (mark == Mark::Working || (mark == Mark::Stopped && shows_warps)) return fillOfWorker(cell);
  return styleOf(mark, themeOf(scene_.theme)).fill;
}

Color Palette::border(u32 block_hue) const {
  if (calm_) return mix(themeOf(scene_.theme).paper, hueColor(0), 0.7);
  return color_by_ == ColorBy::Block ? hueColor(block_hue) : themeOf(scene_.theme).muted;
}

u32 Palette::shadeOf(const ThreadRecord& thread) const {
  switch (color_by_) {
    case ColorBy::Block: return hueOfBlock(thread.block_idx);
    case ColorBy::Warp: return placeInBlock(scene_.launch, thread.thread_idx) / kWarpSize % kHues;
    case ColorBy::WarpState: return static_cast<u32>(warpStateOf(thread));
    default: break;
  }
  const double amount = toDouble(std::min(valueOf(thread), highest_)) / toDouble(std::max<Wide>(highest_, 1));
  return u32(std::lround(amount * (kShades - 1)));
}

Wide Palette::valueOf(const ThreadRecord& thread) const {
  switch (color_by_) {
    case ColorBy::Thread: return placeInBlock(scene_.launch, thread.thread_idx);
    case ColorBy::Lane: return thread.lane;
    case ColorBy::X: return thread.global.x;
    case ColorBy::Y: return thread.global.y;
    case ColorBy::Z: return thread.global.z;
    case ColorBy::Sm: return schedule_->of(thread.block_idx).sm;
    case ColorBy::StartOrder: return schedule_->of(thread.block_idx).start_order;
    default: return thread.index;
  }
}

WarpState Palette::warpStateOf(const ThreadRecord& thread) const {
  const u32 warp = placeInBlock(scene_.launch, thread.thread_idx) / kWarpSize;
  if (scene_.activity != nullptr) return scene_.activity->warpMasks(scene_, thread.block_idx).state(warp);
  if (!scene_.guard) return WarpState::Full;
  const Dim3 whole = scene_.launch.data / scene_.launch.block;
  if (!inside(thread.block_idx, whole + kOnes)) return WarpState::Idle;
  unsigned edges = 0;
  for (int axis = 0; axis < 3; ++axis) edges |= (thread.block_idx[axis] == whole[axis] ? 1U : 0U) << axis;
  return edge_masks_[edges].state(warp);
}

}  // namespace gridscope
