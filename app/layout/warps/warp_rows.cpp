#include "app/layout/warps/warp_rows.hpp"

#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/launch/warp.hpp"

namespace gridscope {

WarpRows::WarpRows(const Scene& scene, Dim3 global, const Rect& area)
    : scene_(scene), focus_(threadAt(scene.launch, global)) {
  const u32 warps = warpsPerBlock(scene.launch.block);
  const Vec2 corner = area.min + Vec2(62, kRuler);
  const Vec2 room = glm::max(area.max - corner - Vec2(72, 0), {32, std::min(32.0, 12.0 * warps)});
  lanes_ = {corner, corner + Vec2(room.x, std::min(room.y, 34.0 * warps))};
  size_ = lanes_.size() / Vec2(kWarpSize, warps);
}

Rect WarpRows::rectOf(u32 place) const {
  const Vec2 corner = lanes_.min + size_ * Vec2(place % kWarpSize, place / kWarpSize);
  return {corner, corner + size_};
}

double WarpRows::textSize() const {
  const size_t digits = decimal(volume(scene_.launch.block) - 1).size();
  const double size = sizeToFit(digits, size_.x - 4, std::min(size_.y - 3, 14.0));
  return scene_.hides_answers || size <= kSmallestText ? 0 : size;
}

std::optional<Dim3> WarpRows::pick(Vec2 point) const {
  const Dim3 block = scene_.launch.block;
  const Vec2 cell = (point - lanes_.min) / size_;
  const u64 place = indexBelow(cell.y, warpsPerBlock(block)) * kWarpSize + indexBelow(cell.x, kWarpSize);
  if (!lanes_.contains(point) || place >= volume(block)) return std::nullopt;
  return globalPosition(focus_.block_idx, block, unflatten(place, block));
}

void WarpRows::addLanes(Drawing& drawing, const WarpMasks& masks) const {
  const Theme& theme = themeOf(scene_.theme);
  const std::vector<ThreadRecord> threads = threadsOfBlock(scene_.launch, focus_.block_idx);
  const bool hides_states = scene_.hides_answers && scene_.activity != nullptr;
  const double text = textSize();
  for (u32 place = 0; place < warpsPerBlock(scene_.launch.block) * kWarpSize; ++place) {
    const Rect rect = rectOf(place).grown(smaller(size_) < 10 ? -0.5 : -1);
    if (place >= threads.size()) {
      drawing.add(Box{rect, {}, theme.line});
      drawing.add(Box{Rect::around(rect.center(), Vec2(3)), theme.hatch});
      continue;
    }
    const Color working = mix(theme.paper, warpStateColor(masks.state(place / kWarpSize)), theme.tint + 0.12);
    const Mark mark = markOf(scene_, threads[place]);
    const Paint paint =
        mark == Mark::Working ? Paint{hides_states ? theme.line : working} : styleOf(mark, theme);
    addTile(drawing, rect, paint, smaller(size_) < 16 ? 0 : 3);
    if (text > 0) drawing.add(Text{rect.center(), decimal(place), text, inkOn(paint.fill)});
  }
}

void WarpRows::addNames(Drawing& drawing, const WarpMasks& masks, const StateNames& names) const {
  constexpr double kText = 14;
  const Theme& theme = themeOf(scene_.theme);
  drawing.add(Text{lanes_.min - Vec2(8, kRuler / 2), "lane", kText, theme.muted, Face::Sans, Align::Right});
  for (u32 lane = 0; lane < kWarpSize; lane += size_.x < 21 ? 4 : 1)
    drawing.add(
        Text{lanes_.min + Vec2((lane + 0.5) * size_.x, -kRuler / 2), decimal(lane), kText, theme.muted});
  const u32 selected = placeInBlock(scene_.launch, focus_.thread_idx) / kWarpSize;
  const auto step = u32(std::ceil(kText / size_.y));
  for (u32 warp = selected % step; warp < warpsPerBlock(scene_.launch.block); warp += step) {
    const double y = lanes_.min.y + (warp + 0.5) * size_.y;
    const Face face = warp == selected ? Face::SansBold : Face::Sans;
    const Color color = warp == selected ? theme.ink : theme.muted;
    drawing.add(Text{{lanes_.min.x - 8, y}, fmt::format("warp {}", warp), kText, color, face, Align::Right});
    if (scene_.hides_answers) continue;
    drawing.add(Text{{lanes_.max.x + 8, y},
                     std::string(names[size_t(masks.state(warp))]),
                     kText,
                     color,
                     face,
                     Align::Left});
  }
}

void WarpRows::draw(Drawing& drawing, const StateNames& names, std::optional<Dim3> hovered) const {
  const Launch& launch = scene_.launch;
  const Theme& theme = themeOf(scene_.theme);
  const WarpMasks masks = activityOf(scene_).warpMasks(scene_, focus_.block_idx);
  addLanes(drawing, masks);
  addNames(drawing, masks, names);
  const u32 place = placeInBlock(launch, focus_.thread_idx);
  drawing.add(
      Box{{rectOf(place - focus_.lane).min, rectOf(place | (kWarpSize - 1)).max}, {}, theme.muted, 1.5, 3});
  if (hovered && launch.hasThread(*hovered) && *hovered / launch.block == focus_.block_idx)
    drawing.add(Box{rectOf(placeInBlock(launch, *hovered % launch.block)), {}, theme.muted, 2, 3});
  if (scene_.selection == focus_.global) drawing.add(Box{rectOf(place), {}, theme.ink, 2.5, 3});
}

}  // namespace gridscope
