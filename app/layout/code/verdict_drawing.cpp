#include "app/layout/code/verdict_drawing.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/layout/code/source_drawing.hpp"
#include "app/layout/text_wrap.hpp"

namespace gridscope {

namespace {

constexpr double kSketchPitch = 1.75;  // in text sizes

std::vector<std::string> rowsOf(const Sketch& sketch) {
  std::vector<std::string> rows;
  for (const Sketch::Bar& bar : sketch.bars) {
    if (rows.empty() || rows.back() != bar.row) rows.push_back(bar.row);
  }
  return rows;
}

}  // namespace

double heightOf(const Sketch& sketch, double size) {
  return sketch.bars.empty() ? 0 : size * (kSketchPitch * double(rowsOf(sketch).size()) + 1.3);
}

void addSketch(Drawing& drawing, const Sketch& sketch, const Rect& area, double size, const Theme& theme,
               const MeasureText& measure) {
  const std::vector<std::string> rows = rowsOf(sketch);
  const double pitch = kSketchPitch * size;
  double left = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    drawing.add(Text{area.min + Vec2(0, pitch * (double(i) + 0.5)), rows[i], size, theme.muted, Face::Sans,
                     Align::Left});
    left = std::max(left, measure(rows[i], Face::Sans, size) + size);
  }
  const double unit = std::min(area.size().x - left, 28 * size) / Sketch::kWidth;
  for (const Sketch::Bar& bar : sketch.bars) {
    const auto row = double(std::ranges::find(rows, bar.row) - rows.begin());
    const Rect rect{area.min + Vec2(left + unit * bar.begin + 1, pitch * row + 2),
                    area.min + Vec2(left + unit * bar.end - 1, pitch * (row + 1) - 2)};
    const Color color = bar.is_at_fault ? theme.bad : theme.axis[1];
    drawing.add(Box{rect, color.withAlpha(0.16), color, bar.is_at_fault ? 2.0 : 1.0, 4});
    const double fitting =
        size * std::min(1.0, (rect.size().x - 8) / std::max(measure(bar.text, Face::Sans, size), 1.0));
    drawing.add(Text{rect.center(), bar.text, fitting, theme.ink, Face::Sans});
  }
  const Vec2 start = area.min + Vec2(left, pitch * double(rows.size()) + 0.6 * size);
  const Vec2 end = start + Vec2(unit * Sketch::kWidth - measure(sketch.axis, Face::Sans, size) - size / 2, 0);
  drawing.add(Box{{start - Vec2(0, 0.5), end + Vec2(-4, 0.5)}, theme.muted});
  drawing.add(Path{{end, end + Vec2(-8, 4), end + Vec2(-8, -4)}, theme.muted, 1, true, theme.muted});
  drawing.add(Text{end + Vec2(size / 2, 0), sketch.axis, size, theme.muted, Face::Sans, Align::Left});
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
    if (text.empty()) return true;
    const std::vector<std::string> lines = wrapText(text, area.size().x, face, size, measure);
    if (y + pitch * (double(lines.size() + lines_after) + 0.5) > area.max.y) return false;
    for (const std::string& line : lines)
      drawing.add(Text{{area.min.x, y += pitch}, line, size, color, face, Align::Left});
    return true;
  };
  add(verdict.caveat, theme.caution, Face::SansBold);
  for (size_t i = 0; i < verdict.remarks.size(); ++i) {
    const Remark& remark = verdict.remarks[i];
    const std::string place = placeOf(run, remark);
    // The later titles matter more than this one's words.
    const size_t kept = std::min<size_t>(verdict.remarks.size() - i - 1, 3);
    if (!add(remark.title + (place.empty() ? "" : ", " + place), colorOf(remark.tone, theme), Face::SansBold))
      break;
    const Cause* cause = remark.finding != nullptr && !remark.finding->causes.empty()
                             ? remark.finding->causes.data()
                             : nullptr;
    if (cause != nullptr) add(cause->message + " " + cause->fix, theme.ink, Face::Sans, kept);
    add(cause != nullptr ? fmt::format("At {}: {}", placeOf(run, remark.finding->where), remark.message)
                         : remark.message,
        theme.ink, Face::Sans, kept);
    const double height = remark.finding != nullptr ? heightOf(remark.finding->sketch, size) : 0;
    if (height == 0 || y + height + pitch * (double(kept) + 1) > area.max.y) continue;
    addSketch(drawing, remark.finding->sketch, {{area.min.x, y + 0.7 * pitch}, area.max}, size, theme,
              measure);
    y += height + pitch / 4;
  }
  if (const auto& order = run.report.other_order) {
    const OtherOrder::Difference& first = order->differences[0];
    add(fmt::format("Here {} is {}; with {}, it is {}.", first.what, first.usual, describe(order->turns),
                    first.other),
        theme.ink, Face::SansBold);
  }
  for (const std::string& note : verdict.notes) add(note, theme.caution, Face::Sans);
  if (verdict.remarks.empty() && !run.report.grade) add(kWhatWasChecked, theme.muted, Face::Sans);
  if (run.launch() != nullptr) add(fillsOf(*run.launch()), theme.muted, Face::Sans);
  return drawing;
}

}  // namespace gridscope
