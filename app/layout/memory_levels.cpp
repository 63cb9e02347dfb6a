#include "app/layout/memory_levels.hpp"

#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/layout/levels/parts.hpp"

namespace gridscope {

std::vector<MemoryLevel> memoryLevels(const Scene& scene, const Rect& area) {
  constexpr double kLeastPitch = 42;
  const MemoryView plain(scene, area);
  const size_t digits = decimal(std::max<Wide>(plain.length(), 1) - 1).size();
  if (!scene.levels || scene.viewpoint.memory || area.size().y < 56 ||
      sizeToFit(digits, plain.elementWidth() - 4, 15) >= 11)
    return {{plain}};

  const Launch& launch = scene.launch;
  const Dim3 focus =
      scene.selection && inside(*scene.selection, launch.data) ? *scene.selection : focusOf(scene);
  const Dim3 nearest = scene.guard ? componentMin(focus, componentMax(launch.data, kOnes) - kOnes) : focus;
  const Wide element = std::min(dataIndex(nearest, launch.data, launch.order), plain.length() - 1);
  const Wide readable = toWide(std::max(1.0, area.size().x / std::max(38.0, monoWidth(digits, 15) + 12)));

  // In between lies one row of the data, or in 1D the part that one block touches.
  std::vector<std::pair<MemoryCamera, std::string>> spans{{{0, plain.length()}, "the whole array"}};
  const Wide run = plain.rowLength() > 0 ? plain.rowLength() : launch.block[plain.fastestAxis()];
  const bool has_middle =
      area.size().y >= 2.6 * kLeastPitch && run > 2 * readable && 2 * run < plain.length();
  MemoryCamera around{0, plain.length()};
  if (has_middle) {
    around = {element / run * run, run};
    around.per_line = std::min(run, plain.length() - around.first);  // the last block may have fewer
    spans.emplace_back(around, plain.rowLength() == 0
                                   ? "one block's part"
                                   : fmt::format("one run of {}", "xyz"[plain.fastestAxis()]));
  }
  // By the page, so that the line holds still under a click.
  const Wide page = around.first + (element - around.first) / readable * readable;
  spans.emplace_back(
      MemoryCamera{std::min(page, around.first + around.per_line - std::min(readable, around.per_line)),
                   std::min(readable, around.per_line)},
      "");

  const auto count = double(spans.size());
  const double height = std::min(40.0, (area.size().y - 6 * (count - 1)) / count - (count > 2 ? 3 : 0));
  const double pitch = (area.size().y - height) / (count - 1);
  std::vector<MemoryLevel> levels;
  for (auto& [camera, name] : spans) {
    Scene looking = scene;
    looking.viewpoint.memory = camera;
    const Vec2 corner = area.min + Vec2(0, pitch * double(levels.size()));
    levels.push_back({MemoryView(looking, {corner, corner + Vec2(area.size().x, height)}), std::move(name)});
  }
  return levels;
}

}  // namespace gridscope
