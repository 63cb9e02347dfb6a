#include "app/layout/legend.hpp"

#include <fmt/format.h>

#include "app/launch/numbers.hpp"

namespace gridscope {
namespace {

constexpr double kLegendText = 14.5;
constexpr double kLine = 24;
constexpr double kSwatch = 17;
constexpr u32 kRampSteps = 24;

}  // namespace

Legend::Legend(const Scene& scene, const Palette& palette, double width, const MeasureText& measure)
    : theme_(themeOf(scene.theme)) {
  auto marks = activityOf(scene).marksInUse(scene);
  // The ways at a branch take the place of all colors.
  if (marks.empty() || marks[0].first != Mark::WentTrue) addColors(scene, palette);
  for (auto& [mark, meaning] : marks)
    entries_.push_back(legendEntry(styleOf(mark, theme_), std::move(meaning)));
  arrange(width, measure);
}

Legend::Legend(const Theme& theme, std::vector<Entry> entries, double width, const MeasureText& measure)
    : theme_(theme), entries_(std::move(entries)) {
  arrange(width, measure);
}

void Legend::arrange(double width, const MeasureText& measure) {
  Vec2 at{0};
  for (Entry& entry : entries_) {
    const double needed = entry.swatchWidth() * double(entry.swatches.size()) + 7 +
                          measure(entry.text, Face::Sans, kLegendText);
    if (at.x > 0 && at.x + needed > width) at = {0, at.y + kLine};
    entry.at = at;
    at.x += needed + 20;
  }
}

void Legend::addColors(const Scene& scene, const Palette& palette) {
  const auto& shades = palette.shades();
  const auto first = [&](Wide count) {
    return std::vector(shades.begin(), shades.begin() + int(std::min<Wide>(count, 4)));
  };
  if (palette.isRamp() && palette.highestValue() == 0) {
    entries_.push_back({{shades[0]}, fmt::format("{} is 0 throughout", choiceOf(palette.colorBy()).title)});
  } else if (palette.isRamp()) {
    std::vector<Color> ramp(kRampSteps);
    for (u32 step = 0; step < kRampSteps; ++step)
      ramp[step] = shades[step * (Palette::kShades - 1) / (kRampSteps - 1)];
    entries_.push_back({ramp, fmt::format("{}, 0 to {}", choiceOf(palette.colorBy()).title,
                                          decimal(palette.highestValue()))});
  } else if (palette.colorBy() == ColorBy::Block) {
    entries_.push_back({first(volume(scene.launch.grid)), "blocks"});
  } else if (palette.colorBy() == ColorBy::Warp) {
    const u32 warps = warpsPerBlock(scene.launch.block);
    entries_.push_back({first(warps), warps == 1 ? "warp 0, each block's only one"
                                                 : fmt::format("warps 0 to {} of each block", warps - 1)});
  } else {
    for (const WarpState state : {WarpState::Full, WarpState::Divergent, WarpState::Idle}) {
      entries_.push_back({{shades[size_t(state)]}, fmt::format("{} warp", name(state))});
    }
  }
}

Legend::Entry legendEntry(const Paint& paint, std::string text) {
  return {{paint.fill}, std::move(text), paint.hatch, paint.stripes};
}

double Legend::Entry::swatchWidth() const {
  return swatches.size() == 1 ? kSwatch : swatches.size() == kRampSteps ? 4 : 11;
}

double Legend::height() const { return entries_.back().at.y + kLine; }

void Legend::draw(Drawing& drawing, Vec2 corner) const {
  for (const Entry& entry : entries_) {
    const Vec2 start = corner + entry.at + Vec2(0, (kLine - kSwatch) / 2);
    Vec2 at = start;
    for (const Color color : entry.swatches) {
      drawing.add(Box{{at, at + Vec2(entry.swatchWidth(), kSwatch)}, color});
      at.x += entry.swatchWidth();
    }
    const Rect all{start, at + Vec2(0, kSwatch)};
    addHatch(drawing, cornersOf(all), entry.hatch, entry.stripes);
    drawing.add(Box{all, {}, theme_.hatch});
    drawing.add(
        Text{at + Vec2(7, kSwatch / 2), entry.text, kLegendText, theme_.muted, Face::Sans, Align::Left});
  }
}

}  // namespace gridscope
