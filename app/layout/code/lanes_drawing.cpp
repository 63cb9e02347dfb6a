#include "app/layout/code/lanes_drawing.hpp"

#include <fmt/format.h>

#include <set>

#include "app/launch/numbers.hpp"
#include "app/launch/warp.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/text_wrap.hpp"

namespace gridscope {
namespace {

constexpr double kRow = 22;
constexpr double kLanesText = 14;
constexpr double kSummaryHeight = 42;
constexpr u32 kBanks = 32;
constexpr u32 kWordBytes = 4;

i64 floorDiv(i64 value, i64 divisor) { return value / divisor - (value % divisor < 0 ? 1 : 0); }

// The rows of lanes: one warp for an access, and for a branch as many around it as fit.
struct Lanes {
  Lanes(const Traced& traced, const Rect& area)
      : block_idx(traced.focus / traced.launch.block),
        focus_place(flatten<u32>(traced.focus % traced.launch.block, traced.launch.block)),
        first_warp(focus_place / kWarpSize),
        corner(area.min + Vec2(0, kHeadingHeight)),
        width(area.size().x / kWarpSize) {
    if (traced.branch == nullptr) return;
    const u32 all = warpsPerBlock(traced.launch.block);
    warps = std::min(u32(std::max(1.0, (area.size().y - kHeadingHeight - kSummaryHeight) / kRow)), all);
    first_warp = std::min(first_warp - std::min(first_warp, warps / 2), all - warps);
    corner.x += 58;
    width = (area.size().x - 58 - 42) / kWarpSize;
  }

  [[nodiscard]] Rect rect(u32 place) const {
    const Vec2 at = corner + Vec2(width, kRow) * Vec2(place % kWarpSize, place / kWarpSize - first_warp);
    return {at, at + Vec2(width, kRow)};
  }

  Dim3 block_idx;
  u32 focus_place;
  u32 first_warp;
  u32 warps = 1;
  Vec2 corner;
  double width;
};

void addLane(Drawing& drawing, const Traced& traced, const Lanes& lanes, u32 place, const Paint& paint) {
  const Rect rect = lanes.rect(place).grown(-0.75);
  if (place >= volume(traced.launch.block)) return drawing.add(Box{rect, {}, traced.theme.line});
  addTile(drawing, rect, paint, 2);
  if (const double size = sizeToFit(2, lanes.width - 3, kLanesText); size > kSmallestText)
    drawing.add(Text{rect.center(), decimal(place % kWarpSize), size, inkOn(paint.fill)});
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

// Where each lane's line ends, and the hue of what it joins.
struct Join {
  double x = 0;
  u32 hue = 0;
};
using Joins = std::array<std::optional<Join>, kWarpSize>;

Joins addSectors(Drawing& drawing, const Traced& traced, const WarpRequest& request, const Rect& row) {
  const i64 bytes = traced.access->bytes;
  std::set<i64> sectors;
  for (const i64 offset : request.offsets) {
    if (offset != kNoElement)
      sectors.insert({floorDiv(offset, kSectorBytes), floorDiv(offset + bytes - 1, kSectorBytes)});
  }
  // In sectors' widths, with a gap wherever memory is left out.
  std::map<i64, double> starts;
  double length = 0;
  for (const i64 sector : sectors) {
    if (length > 0 && !sectors.contains(sector - 1)) length += 0.25;
    starts[sector] = length++;
  }
  const double width = std::min(row.size().x / std::max(length, 1.0), row.size().x / 4);
  const double left = row.center().x - width * length / 2;
  const auto hueOf = [&](i64 sector) { return u32(std::distance(starts.begin(), starts.find(sector))); };
  for (const auto& [sector, start] : starts) {
    drawing.add(Box{{{left + start * width, row.min.y}, {left + (start + 1) * width, row.max.y}},
                    mix(traced.theme.paper, hueColor(hueOf(sector)), 0.2),
                    traced.theme.muted});
  }
  Joins joins;
  for (u32 lane = 0; lane < kWarpSize; ++lane) {
    const i64 offset = request.offsets[lane];
    if (offset == kNoElement) continue;
    const i64 sector = floorDiv(offset, kSectorBytes);
    const double from =
        left + width * (starts[sector] + double(offset - sector * kSectorBytes) / kSectorBytes);
    const double used = width * double(bytes) / kSectorBytes;
    joins[lane] = {from + used / 2, hueOf(sector)};
    drawing.add(Box{Rect::around({from + used / 2, row.center().y}, {std::max(used - 2, 1.5), kRow - 7}),
                    hueColor(hueOf(sector))});
  }
  return joins;
}

Joins addBanks(Drawing& drawing, const Traced& traced, const WarpRequest& request, const Rect& row) {
  const auto bankOf = [](i64 word) { return size_t(word & (kBanks - 1)); };
  const double width = row.size().x / kBanks;
  std::array<std::set<i64>, kBanks> words;
  Joins joins;
  for (u32 lane = 0; lane < kWarpSize; ++lane) {
    const i64 offset = request.offsets[lane];
    if (offset == kNoElement) continue;
    const i64 first = floorDiv(offset, kWordBytes);
    for (i64 word = first; word * kWordBytes < offset + traced.access->bytes; ++word)
      words[bankOf(word)].insert(word);
    joins[lane] = {row.min.x + (double(bankOf(first)) + 0.5) * width, u32(bankOf(first))};
  }
  for (u32 bank = 0; bank < kBanks; ++bank) {
    const Vec2 corner = row.min + Vec2(bank * width, 0);
    const Rect rect = Rect{corner, corner + Vec2(width, kRow)}.grown(-0.75);
    const size_t asked = words[bank].size();
    const bool crowded = request.cost > request.ideal && asked > 1;
    const Color fill = crowded     ? paintOf(Trouble::OutOfBounds, traced.theme).fill
                       : asked > 0 ? mix(traced.theme.paper, hueColor(bank), traced.theme.tint)
                                   : traced.theme.paper;
    drawing.add(Box{rect, fill, asked == 0 ? traced.theme.hatch : Color{}, 1, 2});
    if (asked == 0) continue;
    const double size = std::max(kSmallestText, sizeToFit(decimal(asked).size(), width - 1, kLanesText));
    drawing.add(Text{rect.center(), decimal(asked), size, inkOn(fill), Face::MonoBold});
  }
  return joins;
}

std::string summaryOf(const Traced& traced, const WarpRequest& request, bool shared) {
  const AccessReport& access = *traced.access;
  const char* unit = shared ? "wavefront" : "sector";
  const std::string cost =
      request.cost > request.ideal
          ? fmt::format("{}, where {} would do", counted(request.cost, unit), request.ideal)
          : counted(request.cost, unit) + ", the least possible";
  return fmt::format("This request takes {}. In all: {}, {}{}.", cost, counted(access.requests, "request"),
                     counted(access.cost, unit), shared ? "" : ", " + counted(access.lines, "line"));
}

void addAccess(Drawing& drawing, const Traced& traced, const Rect& area, const MeasureText& measure,
               double reserved) {
  const Lanes lanes(traced, area);
  const std::vector<const WarpRequest*> requests = pickedRequests(traced);
  const WarpRequest* request =
      requests.empty() ? nullptr
                       : requests[std::min<size_t>(traced.scene.code.view.request, requests.size() - 1)];
  const bool shared = traced.launch.buffers[traced.access->buffer].space == Space::Shared;
  const bool joined = request != nullptr && !traced.scene.hides_answers;
  const double bottom = area.max.y - kSummaryHeight;
  const Rect row{{area.min.x, bottom - kRow}, {area.max.x, bottom}};
  const Joins joins = !joined ? Joins{} : (shared ? addBanks : addSectors)(drawing, traced, *request, row);
  for (u32 lane = 0; lane < kWarpSize; ++lane) {
    const u32 place = lanes.first_warp * kWarpSize + lane;
    Paint paint = paintOf(Trouble::Idle, traced.theme);
    if (request != nullptr && request->offsets[lane] != kNoElement)
      paint = {mix(traced.theme.paper, hueColor(joined ? joins[lane]->hue : 0), traced.theme.tint)};
    addLane(drawing, traced, lanes, place, paint);
    if (!joins[lane]) continue;
    const Rect from = lanes.rect(place);
    drawing.line({from.center().x, from.max.y}, {joins[lane]->x, row.min.y}, hueColor(joins[lane]->hue), 1.3);
  }
  addHeading(drawing, traced.theme, {area.min, {area.max.x - reserved, area.min.y + kHeadingHeight}},
             fmt::format("Warp {}", lanes.first_warp),
             {fmt::format("{} {}", choiceOf(SiteKind(traced.access->use)).title, traced.access->text),
              shared ? "lanes, and words asked of each bank" : "lanes, and sectors of 32 bytes",
              "block " + coordinates(traced.scene, lanes.block_idx)});
  if (joined) {
    addSummary(drawing, area, bottom, summaryOf(traced, *request, shared),
               request->cost > request->ideal ? traced.theme.caution : traced.theme.ink, measure);
  } else if (request == nullptr) {
    addSummary(drawing, area, lanes.corner.y + kRow,
               "This warp never makes that access. Select another thread.", traced.theme.muted, measure);
  }
}

void addBranch(Drawing& drawing, const Traced& traced, const Rect& area, const MeasureText& measure,
               double reserved) {
  const Lanes lanes(traced, area);
  const BlockDetail* block = traced.block(lanes.block_idx);
  const BranchReport& branch = *traced.branch;
  for (u32 warp = lanes.first_warp; warp < lanes.first_warp + lanes.warps; ++warp) {
    std::set<int> ways;
    for (u32 place = warp * kWarpSize; place < (warp + 1) * kWarpSize; ++place) {
      const u8 marks = block != nullptr && place < block->marks.size() ? block->marks[place] : 0;
      if (const int way = marks & (mark::kTaken | mark::kNotTaken); way != 0) ways.insert(way);
      addLane(drawing, traced, lanes, place,
              traced.scene.hides_answers ? Paint{traced.theme.line} : branchPaint(marks, traced.theme));
    }
    const double y = lanes.rect(warp * kWarpSize).center().y;
    drawing.add(Text{{area.min.x, y},
                     fmt::format("warp {}", warp),
                     kLanesText,
                     traced.theme.muted,
                     Face::Sans,
                     Align::Left});
    if (ways.size() > 1 && !traced.scene.hides_answers)
      drawing.add(
          Text{{area.max.x, y}, "split", kLanesText, traced.theme.caution, Face::SansBold, Align::Right});
  }
  addHeading(drawing, traced.theme, {area.min, {area.max.x - reserved, area.min.y + kHeadingHeight}}, "Warps",
             {"at " + branch.text, "block " + coordinates(traced.scene, lanes.block_idx)});
  if (traced.scene.hides_answers) return;
  addSummary(drawing, area, lanes.corner.y + kRow * lanes.warps,
             fmt::format("Warps reach this branch {} in the launch, and {}", counted(branch.warps, "time"),
                         branch.split == 0 ? "it never splits one."
                                           : fmt::format("are split {}. A split warp runs each side in turn.",
                                                         counted(branch.split, "time"))),
             traced.theme.ink, measure);
}

}  // namespace

std::vector<const WarpRequest*> pickedRequests(const Traced& traced) {
  std::vector<const WarpRequest*> requests;
  for (const WarpRequest& request : traced.detail.requests) {
    if (&traced.launch.accesses[request.access] == traced.access) requests.push_back(&request);
  }
  return requests;
}

Drawing drawLanes(const Traced& traced, const Rect& area, const MeasureText& measure, double reserved) {
  Drawing drawing;
  (traced.branch != nullptr ? addBranch : addAccess)(drawing, traced, area, measure, reserved);
  const Lanes lanes(traced, area);
  if (traced.followsSelection()) drawing.add(Box{lanes.rect(lanes.focus_place), {}, traced.theme.ink, 2, 3});
  return drawing;
}

double lanesHeight(const Traced& traced) {
  if (traced.branch == nullptr && traced.access == nullptr) return 0;
  const double rows = traced.branch == nullptr ? 4.2 : std::min(warpsPerBlock(traced.launch.block), 8U);
  return kHeadingHeight + std::ceil(rows * kRow) + kSummaryHeight + 1;
}

std::optional<Dim3> pickTracedLane(const Traced& traced, const Rect& area, Vec2 point) {
  const Lanes lanes(traced, area);
  const u32 end = std::min((lanes.first_warp + lanes.warps) * kWarpSize, volume<u32>(traced.launch.block));
  for (u32 place = lanes.first_warp * kWarpSize; place < end; ++place) {
    if (lanes.rect(place).contains(point))
      return globalPosition(lanes.block_idx, traced.launch.block, unflatten(place, traced.launch.block));
  }
  return std::nullopt;
}

}  // namespace gridscope
