#include "app/layout/warp_drawing.hpp"

#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"

namespace gridscope {
namespace {

constexpr double kNameWidth = 68;
constexpr double kStateWidth = 80;
constexpr double kRulerHeight = 18;
constexpr double kSectorsHeight = 112;

// The rectangle that the lanes fill.
Rect laneArea(const Scene& scene, const Rect& canvas) {
  const Vec2 corner = canvas.min + Vec2(kNameWidth, kHeadingHeight + kRulerHeight);
  const Vec2 room = glm::max(canvas.max - corner - Vec2(kStateWidth, kSectorsHeight + 8), 32.0);
  return {corner, corner + Vec2(room.x, std::min(room.y, 34.0 * warpsPerBlock(scene.launch.block)))};
}

Vec2 laneSize(const Scene& scene, const Rect& area) {
  return area.size() / Vec2(kWarpSize, warpsPerBlock(scene.launch.block));
}

Rect laneRect(const Rect& area, Vec2 size, u32 place) {
  const Vec2 corner = area.min + size * Vec2(place % kWarpSize, place / kWarpSize);
  return {corner, corner + size};
}

// 0 if the lanes get no numbers.
double laneTextSize(const Scene& scene, Vec2 lane) {
  const size_t digits = decimal(volume(scene.launch.block) - 1).size();
  const double size = sizeToFit(digits, lane.x - 4, std::min(lane.y - 3, 14.0));
  return scene.hides_answers || size <= kSmallestText ? 0 : size;
}

void addLanes(Drawing& drawing, const Scene& scene, const Rect& area, Dim3 block_idx) {
  const Theme& theme = themeOf(scene.theme);
  const Vec2 size = laneSize(scene, area);
  const WarpMasks masks = warpMasksOfBlock(launchAsGuarded(scene), block_idx);
  const std::vector<ThreadRecord> threads = threadsOfBlock(scene.launch, block_idx);
  const double text = laneTextSize(scene, size);
  for (u32 place = 0; place < warpsPerBlock(scene.launch.block) * kWarpSize; ++place) {
    const Rect rect = laneRect(area, size, place).grown(size.y < 10 ? -0.5 : -1);
    if (place >= threads.size()) {
      drawing.add(Box{rect, {}, theme.line});
      drawing.add(Box{Rect::around(rect.center(), Vec2(3)), theme.hatch});
      continue;
    }
    const Color working = mix(theme.paper, warpStateColor(masks.state(place / kWarpSize)), theme.tint + 0.12);
    const Mark mark = markOf(scene, threads[place]);
    const MarkStyle style = mark == Mark::Working ? MarkStyle{working, {}} : styleOf(mark, theme);
    const Color fill = style.fill;
    drawing.add(Box{rect, fill, {}, 0, size.y < 16 ? 0 : 3.0});
    if (mark != Mark::Working) drawing.hatch(rect, style.hatch, mark == Mark::PastEnd);
    if (text > 0) drawing.add(Text{rect.center(), decimal(place), text, inkOn(fill)});
  }
}

void addRowNames(Drawing& drawing, const Scene& scene, const Rect& area, const ThreadRecord& focus) {
  constexpr double kText = 14;
  const Theme& theme = themeOf(scene.theme);
  const Vec2 size = laneSize(scene, area);
  drawing.add(
      Text{area.min - Vec2(8, kRulerHeight / 2), "lane", kText, theme.muted, Face::Sans, Align::Right});
  for (u32 lane = 0; lane < kWarpSize; lane += size.x < 21 ? 4 : 1) {
    drawing.add(
        Text{area.min + Vec2((lane + 0.5) * size.x, -kRulerHeight / 2), decimal(lane), kText, theme.muted});
  }
  const WarpMasks masks = warpMasksOfBlock(launchAsGuarded(scene), focus.block_idx);
  const u32 selected = placeInBlock(scene.launch, focus.thread_idx) / kWarpSize;
  const auto step = u32(std::ceil(kText / size.y));
  for (u32 warp = selected % step; warp < warpsPerBlock(scene.launch.block); warp += step) {
    const double y = area.min.y + (warp + 0.5) * size.y;
    const Face face = warp == selected ? Face::SansBold : Face::Sans;
    const Color color = warp == selected ? theme.ink : theme.muted;
    drawing.add(Text{{area.min.x - 8, y}, fmt::format("warp {}", warp), kText, color, face, Align::Right});
    if (scene.hides_answers) continue;
    drawing.add(
        Text{{area.max.x + 10, y}, std::string(name(masks.state(warp))), kText, color, face, Align::Left});
  }
}

void addMemoryLine(Drawing& drawing, const Scene& scene, const WarpAccess& access, Wide line,
                   const Rect& rect) {
  constexpr u32 kSectors = kLineBytes / kSectorBytes;
  const Theme& theme = themeOf(scene.theme);
  const auto span = [&](Wide first, u32 bytes) {
    const double left = rect.min.x + toDouble(first - line * kLineBytes) / kLineBytes * rect.size().x;
    return Rect{{left, rect.min.y}, {left + double(bytes) / kLineBytes * rect.size().x, rect.max.y}};
  };
  for (Wide sector = line * kSectors; sector < (line + 1) * kSectors; ++sector) {
    const bool fetched = std::ranges::binary_search(access.sectors, sector);
    const Color fill = fetched ? mix(theme.paper, hueColor(0), theme.tint) : Color{};
    drawing.add(Box{span(sector * kSectorBytes, kSectorBytes), fill, theme.hatch});
  }
  for (const Wide element : access.elements) {
    if (element * scene.element_bytes / kLineBytes != line) continue;
    const Rect used = span(element * scene.element_bytes, scene.element_bytes);
    const Vec2 size{std::max(1.0, used.size().x - (used.size().x > 3 ? 1 : 0)), used.size().y - 6};
    drawing.add(Box{Rect::around(used.center(), size), theme.axis[1]});
  }
  drawing.add(Box{rect, {}, theme.muted, 1.5});
  std::string address = decimal(line * kLineBytes);
  if (monoWidth(address.size() + 5, 14) <= rect.size().x) address = "byte " + address;
  if (const double size = sizeToFit(address.size(), rect.size().x, 14); size > 0) {
    drawing.add(Text{{rect.min.x, rect.max.y + 9}, address, size, theme.muted, Face::Mono, Align::Left});
  }
}

void addSectors(Drawing& drawing, const Scene& scene, const ThreadRecord& focus, const Rect& area) {
  const WarpAccess access = accessOfWarp(scene, focus);
  const u32 warp = placeInBlock(scene.launch, focus.thread_idx) / kWarpSize;
  std::vector<std::string> clauses{
      fmt::format("warp {} touches {} of 32 bytes, in {} of 128", warp,
                  counted(access.sectors.size(), "sector"), counted(access.lines.size(), "line")),
      "bars: asked for", "shaded: fetched with it"};
  if (access.elements.empty())
    clauses = {fmt::format("the guard stops all of warp {}, so it touches nothing", warp)};
  if (scene.hides_answers) clauses.erase(clauses.begin());
  addHeading(drawing, themeOf(scene.theme), {area.min, {area.max.x, area.min.y + kHeadingHeight}}, "Sectors",
             clauses);
  const size_t columns = std::max<size_t>(4, ceilDiv<size_t>(access.lines.size(), 2));
  const Vec2 pitch = (area.size() - Vec2(0, kHeadingHeight)) / Vec2(columns, 2);
  for (size_t i = 0; i < access.lines.size(); ++i) {
    const Vec2 corner = area.min + Vec2(1, kHeadingHeight) + pitch * Vec2(i % columns, i / columns);
    addMemoryLine(drawing, scene, access, access.lines[i], {corner, corner + pitch - Vec2(8, 19)});
  }
}

}  // namespace

ThreadRecord focusedThread(const Scene& scene) {
  return threadAt(scene.launch, selectsThread(scene) ? *scene.selection : Dim3{});
}

WarpAccess accessOfWarp(const Scene& scene, const ThreadRecord& thread) {
  std::vector<Wide> indices;
  const u32 warp = placeInBlock(scene.launch, thread.thread_idx) / kWarpSize;
  for (const ThreadRecord& lane : threadsOfWarp(scene.launch, thread.block_idx, warp)) {
    if (lane.active || !scene.guard) indices.push_back(lane.index);
  }
  return accessOf(std::move(indices), scene.element_bytes);
}

Drawing drawWarps(const Scene& scene, const Rect& canvas, std::optional<Dim3> hovered) {
  const Launch& launch = scene.launch;
  const Theme& theme = themeOf(scene.theme);
  const ThreadRecord focus = focusedThread(scene);
  const Rect area = laneArea(scene, canvas);
  const Vec2 size = laneSize(scene, area);
  const u32 padding = warpsPerBlock(launch.block) * kWarpSize - volume<u32>(launch.block);
  Drawing drawing;
  addHeading(drawing, theme, {canvas.min, {canvas.max.x, canvas.min.y + kHeadingHeight}}, "Warps",
             {fmt::format("block {} unrolled, x fastest", coordinates(scene, focus.block_idx)),
              padding > 0 ? "dots: " + counted(padding, "padding lane") : "",
              launch.rank() > 1 ? "written " + coordinateNames(scene) : "",
              laneTextSize(scene, size) > 0 ? "numbers: place in the block" : ""});
  addLanes(drawing, scene, area, focus.block_idx);
  addRowNames(drawing, scene, area, focus);

  const u32 place = placeInBlock(launch, focus.thread_idx);
  const Rect row{laneRect(area, size, place - focus.lane).min,
                 laneRect(area, size, place | (kWarpSize - 1)).max};
  drawing.add(Box{row, {}, theme.muted, 1.5, 3});
  if (hovered && launch.hasThread(*hovered) && *hovered / launch.block == focus.block_idx) {
    drawing.add(
        Box{laneRect(area, size, placeInBlock(launch, *hovered % launch.block)), {}, theme.muted, 2, 3});
  }
  if (selectsThread(scene)) drawing.add(Box{laneRect(area, size, place), {}, theme.ink, 2.5, 3});
  addSectors(drawing, scene, focus,
             {{canvas.min.x, area.max.y + 8}, {canvas.max.x, area.max.y + 8 + kSectorsHeight}});
  return drawing;
}

std::optional<Dim3> pickLane(const Scene& scene, const Rect& canvas, Vec2 point) {
  const Dim3 block = scene.launch.block;
  const Rect area = laneArea(scene, canvas);
  const Vec2 cell = (point - area.min) / laneSize(scene, area);
  const u64 place = indexBelow(cell.y, warpsPerBlock(block)) * kWarpSize + indexBelow(cell.x, kWarpSize);
  if (!area.contains(point) || place >= volume(block)) return std::nullopt;
  return globalPosition(focusedThread(scene).block_idx, block, unflatten(place, block));
}

}  // namespace gridscope
