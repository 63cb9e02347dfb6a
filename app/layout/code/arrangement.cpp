#include "app/layout/code/arrangement.hpp"

#include <cmath>
#include <set>

#include "app/launch/numbers.hpp"
#include "app/layout/code/lanes_drawing.hpp"
#include "app/layout/code/source_drawing.hpp"
#include "app/layout/code/time_view.hpp"
#include "app/layout/code/traffic_table.hpp"
#include "app/layout/text_wrap.hpp"

namespace gridscope {

Arrangement arrangeViews(const Traced& traced, const Rect& area, double gap, bool with_lanes) {
  constexpr double kLeastForBoth = 300;
  const double lanes = !with_lanes ? 0 : std::min(lanesHeight(traced), std::max(0.55 * area.size().y, 150.0));
  const double rest = area.size().y - (lanes > 0 ? lanes + gap : 0);
  bool buffers = traced.scene.show_memory && !traced.launch.buffers.empty();
  bool threads = rest >= 100 && traced.scene.code.view.shows_threads;
  if (lanes > 0 && rest < kLeastForBoth) {
    buffers &= rest >= 100 && traced.branch == nullptr;
    threads &= !buffers;
  }
  // A line of threads needs less height than a plane of them, and many buffers need more.
  const bool crowded = traced.launch.buffers.size() > 3 && traced.scene.code.view.buffer.empty();
  const double share = traced.scene.launch.rank() == 1 || crowded ? 0.47 : 0.56;
  const double upper = !threads ? 0 : buffers ? std::round(share * (rest - gap)) : rest;
  double top = area.min.y;
  const auto take = [&](bool wanted, double height) -> std::optional<Rect> {
    if (!wanted) return std::nullopt;
    top += height + gap;
    return Rect{{area.min.x, top - gap - height}, {area.max.x, top - gap}};
  };
  Arrangement arrangement;
  arrangement.threads = take(threads, upper);
  arrangement.lanes = take(lanes > 0, threads || buffers ? lanes : std::min(area.size().y, 1.7 * lanes));
  arrangement.buffers = take(buffers, area.max.y - top);
  return arrangement;
}

TimeArrangement arrangeTime(const Traced& traced, const Rect& area, std::optional<Rect> lower) {
  const Vec2 room = lower.value_or(area).size();
  if (!lower && room.y < 290) return {area};
  const double beside = room.x - trafficWidth(traced) - 14;
  const bool has_traffic =
      beside >=
      (traced.launch.block.y > 1 ? 190 : std::clamp(20.0 * double(traced.launch.block.x), 230.0, 460.0));
  const double height = std::min(std::max(BlockAtWork::heightFor(traced, has_traffic ? beside : room.x),
                                          has_traffic ? trafficHeight(traced) : 0),
                                 0.34 * room.y);
  const Rect rest = lower.value_or(Rect{{area.min.x, area.max.y - height}, area.max});
  TimeArrangement parts{{area.min, {area.max.x, lower ? area.max.y : rest.min.y - 2}}, rest};
  const double below = rest.min.y + BlockAtWork::heightFor(traced, room.x) + 4;
  if (below + trafficHeight(traced) <= rest.max.y) {
    parts.traffic = {{rest.min.x, below}, rest.max};
    return parts;
  }
  if (!has_traffic) return parts;
  parts.threads->max.x = rest.min.x + beside;
  parts.traffic = {{rest.max.x - trafficWidth(traced), rest.min.y + 2}, rest.max};
  return parts;
}

Drawing drawTime(const Traced& traced, const TimeArrangement& parts, const MeasureText& measure) {
  Drawing drawing = TimeView(traced, parts.arrays, measure).draw();
  for (Drawing part : {parts.threads ? BlockAtWork(traced, *parts.threads).draw(measure) : Drawing{},
                       parts.traffic ? drawTraffic(traced, *parts.traffic) : Drawing{}})
    std::ranges::move(part.shapes, std::back_inserter(drawing.shapes));
  return drawing;
}

Drawing drawVerdict(const CodeRun& run, const Rect& area, double size, const Theme& theme,
                    const MeasureText& measure) {
  const CodeVerdict verdict = verdictOf(run);
  const double pitch = std::round(1.27 * size);
  Drawing drawing;
  double y = area.min.y + pitch / 2 + 2;
  addToneIcon(drawing, {area.min.x + pitch / 2, y}, pitch, verdict.tone, theme);
  drawing.add(Text{{area.min.x + pitch + 7, y},
                   verdict.headline,
                   size + 1,
                   colorOf(verdict.tone, theme),
                   Face::SansBold,
                   Align::Left});
  y += 4;
  // Whole, or not at all.
  const auto add = [&](const std::string& text, Color color, Face face, size_t lines_after = 0) {
    const std::vector<std::string> lines = wrapText(text, area.size().x, face, size, measure);
    if (y + pitch * (double(lines.size() + lines_after) + 0.5) > area.max.y) return false;
    for (const std::string& line : lines)
      drawing.add(Text{{area.min.x, y += pitch}, line, size, color, face, Align::Left});
    return true;
  };
  std::set<std::string> said;
  for (size_t i = 0; i < verdict.remarks.size(); ++i) {
    const Remark& remark = verdict.remarks[i];
    const std::string place = placeOf(run, remark);
    // The later titles matter more than this one's words.
    const size_t kept = std::min<size_t>(verdict.remarks.size() - i - 1, 3);
    if (!add(remark.title + (place.empty() ? "" : ", " + place), colorOf(remark.tone, theme), Face::SansBold))
      break;
    std::string why;
    for (const Cause& cause : remark.finding != nullptr ? remark.finding->causes : std::vector<Cause>()) {
      if (said.insert(cause.message).second)
        why += fmt::format("Why, at {}: {} {} ", placeOf(run, cause.where), cause.message, cause.fix);
    }
    // So does the first of another kind, and a cause matters more than its symptom.
    const auto is_new = [&](const Remark& later) { return !said.contains(later.title); };
    const bool repeats = !said.insert(remark.title).second &&
                         std::ranges::any_of(std::span(verdict.remarks).subspan(i), is_new);
    if (!repeats)
      add(remark.message, theme.ink, Face::Sans,
          kept + wrapText(why, area.size().x, Face::Sans, size, measure).size() * size_t(!why.empty()));
    if (!why.empty()) add(why, theme.ink, Face::Sans);
  }
  for (const std::string& note : verdict.notes) add(note, theme.caution, Face::Sans);
  if (run.launch() != nullptr) add(fillsOf(*run.launch()), theme.muted, Face::Sans);
  return drawing;
}

std::string whyNoThreads(const CodeRun& run) {
  if (run.launch() != nullptr && !run.launch()->valid) return "CUDA refuses this launch, so no thread runs.";
  if (!run.report.diagnostics.empty()) return "The threads appear here once the code runs.";
  return "No kernel was launched, so there are no threads to show.";
}

}  // namespace gridscope
