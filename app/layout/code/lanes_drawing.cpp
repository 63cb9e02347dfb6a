#include "app/layout/code/lanes_drawing.hpp"

#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/text_wrap.hpp"
#include "app/layout/warps/request_drawing.hpp"
#include "app/layout/warps/warp_drawing.hpp"
#include "app/layout/warps/warp_rows.hpp"

namespace gridscope {
namespace {

constexpr double kLanesText = 14;
constexpr double kSummaryHeight = 42;

Rect lanesBody(const Rect& area) {
  return {area.min + Vec2(0, kHeadingHeight), area.max - Vec2(0, kSummaryHeight)};
}

void addSummary(Drawing& drawing, const Rect& area, double top, const std::string& text, Color color,
                const MeasureText& measure) {
  std::vector<std::string> lines = wrapText(text, area.size().x, Face::Sans, kLanesText, measure);
  if (lines.size() > 2)
    lines = {lines[0], fitted(lines[1] + " " + lines[2], area.size().x, Face::Sans, kLanesText, measure)};
  for (size_t i = 0; i < lines.size(); ++i)
    drawing.add(
        Text{{area.min.x, top + 14 + 18 * double(i)}, lines[i], kLanesText, color, Face::Sans, Align::Left});
}

std::string summaryOf(const AccessReport& access, const WarpRequest& request, bool shared) {
  const char* unit = shared ? "wavefront" : "sector";
  const std::string cost =
      request.cost > request.ideal
          ? fmt::format("{}, where {} would do", counted(request.cost, unit), request.ideal)
          : counted(request.cost, unit) + ", the least possible";
  return fmt::format("This request takes {}. In all: {}, {}{}.", cost, counted(access.requests, "request"),
                     counted(access.cost, unit), shared ? "" : ", " + counted(access.lines, "line"));
}

void addAccess(Drawing& drawing, const Traced& traced, const Rect& area, const MeasureText& measure,
               const Rect& heading) {
  const WarpRequest* request = traced.run.shownRequest(traced.scene);
  const bool shared = traced.launch.buffers[traced.access->buffer].space == Space::Shared;
  const Rect body = lanesBody(area);
  RequestDrawing(traced.scene, traced.focus, body).draw(drawing);
  addHeading(drawing, traced.theme, heading, fmt::format("Warp {}", traced.focusedLane() / kWarpSize),
             {fmt::format("{} {}", choiceOf(SiteKind(traced.access->use)).title, traced.access->text),
              shared ? "lanes, and words asked of each bank" : "lanes, and sectors of 32 bytes",
              "block " + coordinates(traced.scene, traced.focus / traced.launch.block)});
  if (request == nullptr) {
    addSummary(drawing, area, body.min.y + RequestDrawing::kRow,
               "This warp never makes that access. Select another thread.", traced.theme.muted, measure);
  } else if (!traced.scene.hides_answers) {
    addSummary(drawing, area, body.max.y, summaryOf(*traced.access, *request, shared),
               request->cost > request->ideal ? traced.theme.caution : traced.theme.ink, measure);
  }
}

void addBranch(Drawing& drawing, const Traced& traced, const Rect& area, const MeasureText& measure,
               const Rect& heading) {
  const BranchReport& branch = *traced.branch;
  const WarpRows rows(traced.scene, traced.focus, lanesBody(area));
  rows.draw(drawing, warpStateNames(traced.scene));
  addHeading(drawing, traced.theme, heading, "Warps",
             {"at " + branch.text, "block " + coordinates(traced.scene, traced.focus / traced.launch.block)});
  if (traced.scene.hides_answers) return;
  addSummary(drawing, area, rows.lanes().max.y,
             fmt::format("Warps reach this branch {} in the launch, and {}", counted(branch.warps, "time"),
                         branch.split == 0 ? "it never splits one."
                                           : fmt::format("are split {}. A split warp runs each side in turn.",
                                                         counted(branch.split, "time"))),
             traced.theme.ink, measure);
}

}  // namespace

Drawing drawLanes(const Traced& traced, const Rect& area, const MeasureText& measure, double reserved) {
  Drawing drawing;
  (traced.branch != nullptr ? addBranch : addAccess)(
      drawing, traced, area, measure, {area.min, {area.max.x - reserved, area.min.y + kHeadingHeight}});
  return drawing;
}

double lanesHeight(const Traced& traced) {
  if (traced.branch == nullptr && traced.access == nullptr) return 0;
  const double body =
      traced.branch == nullptr ? 94 : std::min(WarpRows::heightFor(traced.launch.block, 22), 194.0);
  return kHeadingHeight + body + kSummaryHeight;
}

std::optional<Dim3> pickTracedLane(const Traced& traced, const Rect& area, Vec2 point) {
  if (traced.branch != nullptr) return WarpRows(traced.scene, traced.focus, lanesBody(area)).pick(point);
  return RequestDrawing(traced.scene, traced.focus, lanesBody(area)).pick(point);
}

}  // namespace gridscope
