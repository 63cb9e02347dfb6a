#include "app/layout/warps/warp_drawing.hpp"

#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/launch/warp.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/warps/request_drawing.hpp"
#include "app/layout/warps/warp_rows.hpp"

namespace gridscope {
namespace {

struct WarpParts {
  WarpParts(const Scene& scene, const Rect& canvas)
      : focus(focusedThread(scene)),
        rows(scene, focus.global, {canvas.min + Vec2(0, kHeadingHeight), canvas.max - Vec2(0, 128)}),
        top(rows.lanes().max.y + 4),
        request(scene, focus.global,
                {{rows.lanes().min.x, top + kHeadingHeight},
                 {rows.lanes().max.x, std::clamp(canvas.max.y, top + 124, top + 170)}}) {}

  ThreadRecord focus;
  WarpRows rows;
  double top;  // of the request's heading
  RequestDrawing request;
};

std::vector<std::string> clausesOn(const Scene& scene, const std::optional<WarpUse>& use, u32 warp) {
  if (!use && scene.hides_answers) return {};
  if (!use)
    return {fmt::format(
        fmt::runtime(scene.activity == nullptr ? "the guard stops all of warp {}, so it touches nothing"
                                               : "warp {} makes no such access"),
        warp)};
  std::vector<std::string> clauses{use->what};
  if (use->is_shared) {
    if (!scene.hides_answers)
      clauses.push_back(fmt::format("warp {} takes {}", warp, counted(use->wavefronts, "wavefront")));
    clauses.emplace_back("lanes, and words asked of each bank");
    return clauses;
  }
  if (!scene.hides_answers)
    clauses.push_back(fmt::format("warp {} touches {} of 32 bytes, in {} of 128", warp,
                                  counted(piecesOf(*use, kSectorBytes).size(), "sector"),
                                  counted(piecesOf(*use, kLineBytes).size(), "line")));
  clauses.insert(clauses.end(), {"bars: asked for", "shaded: fetched with it"});
  return clauses;
}

}  // namespace

ThreadRecord focusedThread(const Scene& scene) {
  return threadAt(scene.launch, scene.selection ? focusOf(scene) : Dim3{});
}

Drawing drawWarps(const Scene& scene, const Rect& canvas, std::optional<Dim3> hovered) {
  const Launch& launch = scene.launch;
  const Theme& theme = themeOf(scene.theme);
  const WarpParts parts(scene, canvas);
  const u32 padding = warpsPerBlock(launch.block) * kWarpSize - volume<u32>(launch.block);
  Drawing drawing;
  addHeading(drawing, theme, {canvas.min, {canvas.max.x, canvas.min.y + kHeadingHeight}}, "Warps",
             {fmt::format("block {} unrolled, x fastest", coordinates(scene, parts.focus.block_idx)),
              padding > 0 ? "dots: " + counted(padding, "padding lane") : "",
              launch.rank() > 1 ? "written " + coordinateNames(scene) : "",
              parts.rows.hasNumbers() ? "numbers: place in the block" : ""});
  parts.rows.draw(drawing, warpStateNames(scene), hovered);
  const std::optional<WarpUse>& use = parts.request.use();
  addHeading(drawing, theme, {{canvas.min.x, parts.top}, {canvas.max.x, parts.top + kHeadingHeight}},
             use && use->is_shared ? "Banks" : "Sectors",
             clausesOn(scene, use, placeInBlock(launch, parts.focus.thread_idx) / kWarpSize));
  parts.request.draw(drawing);
  return drawing;
}

std::array<std::string_view, 3> warpStateNames(const Scene& scene) {
  const auto& site = scene.code.view.site;
  if (scene.activity != nullptr && site && site->kind == SiteKind::Branch)
    return {"one way", "split", "not here"};
  return {name(WarpState::Full), name(WarpState::Divergent), name(WarpState::Idle)};
}

std::optional<Dim3> pickLane(const Scene& scene, const Rect& canvas, Vec2 point) {
  const WarpParts parts(scene, canvas);
  const std::optional<Dim3> lane = parts.rows.pick(point);
  return lane ? lane : parts.request.pick(point);
}

}  // namespace gridscope
