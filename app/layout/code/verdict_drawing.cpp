#include "app/layout/code/verdict_drawing.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/layout/code/source_drawing.hpp"
#include "app/layout/text_wrap.hpp"

namespace gridscope {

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
  }
  if (const auto& order = run.report.other_order) {
    const OtherOrder::Difference& first = order->differences[0];
    add(fmt::format("Here {} is {}; with {}, it is {}.", first.what, first.usual, describe(order->turns),
                    first.other),
        theme.ink, Face::SansBold);
  }
  for (const std::string& note : verdict.notes) add(note, theme.caution, Face::Sans);
  if (verdict.remarks.empty()) add(kWhatWasChecked, theme.muted, Face::Sans);
  if (run.launch() != nullptr) add(fillsOf(*run.launch()), theme.muted, Face::Sans);
  return drawing;
}

}  // namespace gridscope
