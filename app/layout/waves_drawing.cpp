#include "app/layout/waves_drawing.hpp"

#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/launch/waves.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/text_wrap.hpp"

namespace gridscope {
namespace {

std::string explanationOf(const Launch& launch, const Waves& waves) {
  const std::string room = fmt::format("Each SM holds {} at once, so a wave is {} × {} = {}. ",
                                       counted(waves.blocks_per_sm, "block"), grouped(waves.sms),
                                       waves.blocks_per_sm, counted(waves.blocksPerWave(), "block"));
  if (waves.last_wave_blocks == waves.blocksPerWave()) return room + "Every wave is full.";
  const u64 idle = waves.idleSmsInLastWave();
  const std::string use =
      idle > 0 ? fmt::format("leaves {} idle", counted(idle, "SM"))
               : fmt::format("is {} full", percent(waves.last_wave_blocks, waves.blocksPerWave()));
  if (waves.count == 1) return room + "The only wave " + use + ".";
  const Wide before = volume(launch.grid) - waves.last_wave_blocks;
  return room +
         fmt::format("The last wave has {} and {}, yet it counts as a whole wave: this takes {} as {} would.",
                     counted(waves.last_wave_blocks, "block"), use,
                     waves.count == 2
                         ? "twice as long"
                         : fmt::format("{}/{} as long", grouped(waves.count), grouped(waves.count - 1)),
                     counted(before, "block"));
}

// A column for each SM, and in it a slot for each block that it holds.
void addWave(Drawing& drawing, const Theme& theme, const Waves& waves, Wide wave, const Rect& rect) {
  const u64 blocks = wave + 1 == waves.count ? waves.last_wave_blocks : waves.blocksPerWave();
  const Vec2 slot = rect.size() / Vec2(waves.sms, waves.blocks_per_sm);
  const Color hue = hueColor(u32(wave % kHues));
  const Color fill = mix(theme.paper, hue, theme.tint + 0.25);
  const auto span = [&](Vec2 from, Vec2 to) { return Rect{rect.min + slot * from, rect.min + slot * to}; };
  const u64 rounds = blocks / waves.sms;
  const u64 rest = blocks % waves.sms;
  drawing.add(Box{rect, theme.panel});
  if (const u64 idle = waves.sms - std::min<u64>(blocks, waves.sms); idle > 0) {
    const Paint style = styleOf(Mark::Stopped, theme);
    addTile(drawing, span(Vec2(blocks, 0), Vec2(waves.sms, waves.blocks_per_sm)), {style.fill, style.hatch});
  }
  if (rounds > 0) drawing.add(Box{span(Vec2(0), Vec2(waves.sms, rounds)), fill});
  if (rest > 0) drawing.add(Box{span(Vec2(0, rounds), Vec2(rest, rounds + 1)), fill});
  for (u32 sm = 1; sm < waves.sms && slot.x >= 3; ++sm)
    drawing.add(
        Box{Rect::around({rect.min.x + sm * slot.x, rect.center().y}, {1, rect.size().y}), theme.paper});
  for (u32 round = 1; round < waves.blocks_per_sm && slot.y >= 3; ++round)
    drawing.add(
        Box{Rect::around({rect.center().x, rect.min.y + round * slot.y}, {rect.size().x, 1}), theme.paper});
  drawing.add(Box{rect, {}, hue, 1.2});

  const Wide first = wave * waves.blocksPerWave();
  const double size =
      sizeToFit(decimal(waves.count * waves.blocksPerWave()).size(), slot.x - 2, std::min(slot.y - 2, 16.0));
  for (u64 block = 0; block < blocks && size > kSmallestText; ++block) {
    const Vec2 place(block % waves.sms, block / waves.sms);
    drawing.add(Text{span(place, place + 1.0).center(), decimal(first + block), size, inkOn(fill)});
  }
}

void addWaves(Drawing& drawing, const Theme& theme, const Waves& waves, const Rect& area,
              const MeasureText& measure) {
  constexpr double kText = 15;
  constexpr double kRuler = 22;
  constexpr double kTitle = 24;
  constexpr double kEllipsis = 24;
  const double room = area.size().y - kRuler;
  const auto most = Wide(std::clamp((room - kEllipsis) / (kTitle + 30), 2.0, 6.0));
  const auto shown = size_t(std::min(waves.count, most));
  const bool skips = waves.count > shown;
  const double height = std::clamp((room - (skips ? kEllipsis : 0)) / double(shown) - kTitle - 6, 8.0,
                                   70.0 + 10 * waves.blocks_per_sm);
  const auto label = [&](Vec2 at, std::string text, Color color, Align align, Face face = Face::Sans) {
    drawing.add(Text{at, std::move(text), kText, color, face, align});
  };
  double y = area.min.y;
  for (size_t place = 0; place < shown; ++place) {
    const bool is_last = place + 1 == shown;
    const Wide wave = is_last ? waves.count - 1 : place;
    if (is_last && skips) {
      label({area.center().x, y + kEllipsis / 2},
            fmt::format("… {} more, all full …", grouped(waves.count - shown)), theme.muted, Align::Center);
      y += kEllipsis;
    }
    const Wide first = wave * waves.blocksPerWave();
    const Wide last = first + (is_last ? waves.last_wave_blocks : waves.blocksPerWave()) - 1;
    const std::string name = "wave " + grouped(wave + 1);
    const std::string blocks = first == last ? "block " + decimal(first)
                                             : fmt::format("blocks {}–{}", decimal(first), decimal(last));
    const double indent = measure(name, Face::SansBold, kText) + 12;
    label({area.min.x, y + kTitle / 2}, name, theme.ink, Align::Left, Face::SansBold);
    if (indent + measure(blocks, Face::Sans, kText) <= area.size().x)
      label({area.min.x + indent, y + kTitle / 2}, blocks, theme.muted, Align::Left);
    const Rect rect{{area.min.x, y + kTitle}, {area.max.x, y + kTitle + height}};
    addWave(drawing, theme, waves, wave, rect);
    y = rect.max.y + 6;
    const u64 idle = is_last ? waves.idleSmsInLastWave() : 0;
    const std::string note = counted(idle, "SM") + " idle";
    const Vec2 size{measure(note, Face::SansBold, kText) + 16, kText + 8};
    if (const double width = rect.size().x * double(idle) / waves.sms; width > size.x) {
      const Vec2 middle{rect.max.x - width / 2, rect.center().y};
      drawing.add(Box{Rect::around(middle, size), theme.paper, {}, 0, 5});
      label(middle, note, theme.caution, Align::Center, Face::SansBold);
    }
  }
  label({area.min.x, y + 6}, "SM 0", theme.muted, Align::Left);
  if (area.size().x > 420)
    label({area.center().x, y + 6}, "a column for each SM; time runs down", theme.muted, Align::Center);
  if (waves.sms > 1) label({area.max.x, y + 6}, "SM " + decimal(waves.sms - 1), theme.muted, Align::Right);
}

}  // namespace

Drawing drawWaves(const Scene& scene, const Rect& canvas, const MeasureText& measure, double reserved) {
  const Theme& theme = themeOf(scene.theme);
  const Launch& launch = scene.launch;
  Drawing drawing;
  addHeading(drawing, theme, {canvas.min, {canvas.max.x - reserved, canvas.min.y + kHeadingHeight}}, "Waves",
             {"a model", "on " + smsOf(launch), "as if all blocks took equally long"});
  double y = canvas.min.y + kHeadingHeight;
  const auto write = [&](const std::string& text, double size, Color color, Face face) {
    for (std::string& line : wrapText(text, canvas.size().x, face, size, measure)) {
      drawing.add(Text{{canvas.min.x, y + 0.6 * size}, std::move(line), size, color, face, Align::Left});
      y += 1.3 * size;
    }
    y += 4;
  };
  const double text = canvas.size().x < 700 ? 15 : 17;
  const auto waves = wavesOf(launch);
  if (scene.hides_answers) {
    write(fmt::format("{} on {}", counted(volume(launch.grid), "block"), smsOf(launch)), text + 5, theme.ink,
          Face::SansBold);
  } else if (!waves) {
    write(launch.arch->sm ? "No block fits on an SM, so the launch fails"
                          : "Waves are worked out for compute capability 3.0 and later.",
          text + 5, launch.arch->sm ? theme.bad : theme.ink, Face::SansBold);
  } else {
    write(fmt::format("{} in {}", counted(volume(launch.grid), "block"), counted(waves->count, "wave")),
          text + 5, theme.ink, Face::SansBold);
    write(explanationOf(launch, *waves), text, theme.ink, Face::Sans);
    addWaves(drawing, theme, *waves, {{canvas.min.x + 1, y}, canvas.max - Vec2(1, 0)}, measure);
  }
  return drawing;
}

}  // namespace gridscope
