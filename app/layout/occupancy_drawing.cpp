#include "app/layout/occupancy_drawing.hpp"

#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/launch/occupancy.hpp"
#include "app/layout/annotations.hpp"

namespace gridscope {
namespace {

constexpr u32 kBars = 32;  // one for each number of warps in a block

// The three parts, one above the other, each under its heading.
struct Sections {
  explicit Sections(const Rect& canvas) : has_plot(canvas.size().y >= 520) {
    const double room =
        std::max(canvas.size().y - (has_plot ? 3 * kHeadingHeight + 60 : 2 * kHeadingHeight + 16), 90.0);
    double y = canvas.min.y;
    const auto next = [&](double height) {
      y += kHeadingHeight + height + 8;
      return Rect{{canvas.min.x, y - height - 8}, {canvas.max.x, y - 8}};
    };
    limits = next(std::min((has_plot ? 0.32 : 0.44) * room, 160.0));
    slots = next(std::min((has_plot ? 0.36 : 0.56) * room, 220.0));
    plot = next(room - limits.size().y - slots.size().y);
    plot.min += Vec2(48, 8);
    plot.max.x = std::max(plot.max.x - 8, plot.min.x + kBars);
  }

  bool has_plot;  // on a projector, large type for the rest matters more
  Rect limits;
  Rect slots;
  Rect plot;
};

Rect headingOver(const Rect& section) {
  return {section.min - Vec2(0, kHeadingHeight), {section.max.x, section.min.y}};
}

std::string_view titleOf(Limiter limiter) {
  return std::array{"block slots", "warp slots", "registers", "shared memory"}[static_cast<size_t>(limiter)];
}

std::string reasonOf(Limiter limiter, const Launch& launch, const Occupancy& occupancy) {
  const SmResources& sm = occupancy.sm;
  switch (limiter) {
    case Limiter::Blocks: return fmt::format("{} on an SM", sm.blocks);
    case Limiter::Warps: return fmt::format("{} on an SM, {} a block", sm.warps, occupancy.block_warps);
    case Limiter::Registers:
      if (launch.registers == 0) return "not known: nvcc -Xptxas -v tells";
      return fmt::format("{} parts of {}, {} a warp", sm.partitions, grouped(sm.registers / sm.partitions),
                         grouped(occupancy.warp_registers));
    case Limiter::Shared: break;
  }
  if (launch.shared_bytes > launch.sharedLimit()) return "more than a block may ask for";
  const bool padded = occupancy.block_shared != launch.allSharedBytes();
  return fmt::format("{} KiB, {} a block{}", sm.shared_kib, counted(occupancy.block_shared, "byte"),
                     padded ? " as allocated" : "");
}

void addLimits(Drawing& drawing, const Scene& scene, const Occupancy& occupancy, const Rect& area) {
  const Theme& theme = themeOf(scene.theme);
  const bool answers = !scene.hides_answers;
  const double pitch = area.size().y / (kLimiters.size() + 1.3);
  const double text = std::clamp(std::floor(0.75 * pitch), 11.0, 16.0);
  const std::string verdict =
      occupancy.blocks() == 0
          ? "No block fits on an SM, so the launch fails"
          : fmt::format("{} on each SM: {} of {} warps, or {}", counted(occupancy.blocks(), "block"),
                        occupancy.warps(), occupancy.sm.warps,
                        percent(occupancy.warps(), occupancy.sm.warps));
  drawing.add(Text{area.min + Vec2(0, 0.5 * pitch), answers ? verdict : "How many blocks fit on each SM?",
                   std::min(text + 6, std::floor(area.size().x / 23)),
                   occupancy.blocks() == 0 && answers ? theme.bad : theme.ink, Face::SansBold, Align::Left});
  double y = area.min.y + 1.8 * pitch;
  for (const Limiter limiter : kLimiters) {
    const u32 allowed = occupancy.blocksAllowedBy(limiter);
    const bool binds = answers && allowed == occupancy.blocks();
    const Color color = binds ? theme.axis[0] : theme.ink;
    const Face face = binds ? Face::SansBold : Face::Sans;
    if (binds)
      drawing.add(Box{
          Rect::around({area.center().x, y}, {area.size().x, pitch - 2}), color.withAlpha(0.1), {}, 0, 5});
    drawing.add(Text{{area.min.x + 8, y}, std::string(titleOf(limiter)), text, color, face, Align::Left});
    if (area.size().x >= 38 * text)
      drawing.add(Text{{area.min.x + 8.6 * text, y},
                       reasonOf(limiter, scene.launch, occupancy),
                       text,
                       theme.muted,
                       Face::Sans,
                       Align::Left});
    const std::string room = allowed != Occupancy::kUnlimited ? "room for " + counted(allowed, "block")
                             : limiter == Limiter::Registers  ? "not counted"
                                                              : "no limit";
    if (answers)
      drawing.add(
          Text{{area.max.x - 8, y}, (binds ? "binds: " : "") + room, text, color, face, Align::Right});
    y += pitch;
  }
}

void addSlots(Drawing& drawing, const Scene& scene, const Occupancy& occupancy, const Rect& area) {
  constexpr u32 kColumns = 16;
  constexpr double kNames = 118;
  const Theme& theme = themeOf(scene.theme);
  const u32 blocks = scene.hides_answers ? 0 : occupancy.blocks();
  const auto fillOf = [&](u32 block) { return mix(theme.paper, hueColor(block), theme.tint + 0.1); };
  const u32 rows = ceilDiv(occupancy.sm.warps, kColumns);
  const Vec2 pitch = (area.size() - Vec2(kNames, 0)) / Vec2(kColumns, rows + 2);
  const auto addName = [&](Limiter limiter, double row) {
    drawing.add(Text{area.min + Vec2(0, (row + 0.5) * pitch.y), std::string(titleOf(limiter)), 15,
                     theme.muted, Face::Sans, Align::Left});
  };
  addName(Limiter::Warps, 0);
  for (u32 slot = 0; slot < occupancy.sm.warps; ++slot) {
    const Vec2 corner = area.min + Vec2(kNames, 0) + pitch * Vec2(slot % kColumns, slot / kColumns);
    const Rect rect = Rect{corner, corner + pitch}.grown(-1.5);
    const u32 block = slot / occupancy.block_warps;
    drawing.add(Box{rect, block < blocks ? fillOf(block) : theme.panel,
                    block < blocks ? hueColor(block) : theme.line, 1, 4});
    const double size = sizeToFit(2, rect.size().x, std::min(15.0, rect.size().y));
    if (block < blocks && size > 0)
      drawing.add(Text{rect.center(), decimal(block), size, inkOn(fillOf(block))});
  }
  const auto addBar = [&](Limiter limiter, double row, double share) {
    addName(limiter, row);
    const Rect bar{area.min + Vec2(kNames + 1.5, (row + 0.2) * pitch.y),
                   {area.max.x - 1.5, area.min.y + (row + 0.85) * pitch.y}};
    drawing.add(Box{bar, theme.panel, theme.line});
    for (u32 block = 0; block < blocks && share > 0; ++block) {
      const Vec2 x = bar.min.x + Vec2(block, block + 1) * share * bar.size().x;
      drawing.add(Box{{{x[0], bar.min.y}, {x[1], bar.max.y}}, fillOf(block), hueColor(block)});
    }
  };
  addBar(Limiter::Registers, rows,
         double(occupancy.warp_registers * occupancy.block_warps) / occupancy.sm.registers);
  addBar(Limiter::Shared, rows + 1, double(occupancy.block_shared) / (1024.0 * occupancy.sm.shared_kib));
}

void addPlot(Drawing& drawing, const Scene& scene, const Occupancy& current, const Rect& plot,
             std::optional<u32> hovered) {
  const Theme& theme = themeOf(scene.theme);
  for (u32 quarter = 0; quarter <= 4; quarter += plot.size().y < 80 ? 2 : 1) {
    const double y = plot.max.y - plot.size().y * quarter / 4;
    drawing.line({plot.min.x, y}, {plot.max.x, y}, theme.line);
    drawing.add(Text{{plot.min.x - 8, y}, percent(quarter, 4), 13, theme.muted, Face::Mono, Align::Right});
  }
  const double pitch = plot.size().x / kBars;
  std::string note = "threads per block";
  for (u32 warps = 1; warps <= kBars; ++warps) {
    Launch launch = scene.launch;
    launch.block = {u64{warps} * kWarpSize, 1, 1};
    const u32 resident = scene.hides_answers ? 0 : occupancyOf(launch).value_or(current).warps();
    const double right = plot.min.x + warps * pitch;
    const Rect bar{{right - pitch + 1.5, plot.max.y - plot.size().y * resident / current.sm.warps},
                   {right - 1.5, plot.max.y}};
    const bool pointed = hovered == launch.block.x;
    const Color other = mix(theme.paper, hueColor(0), pointed ? 1 : theme.tint + 0.16);
    drawing.add(Box{bar, warps == current.block_warps ? theme.axis[0] : other});
    if (warps == current.block_warps) {
      const Vec2 tip{bar.center().x, plot.max.y + 1};
      drawing.add(Path{{tip, tip + Vec2(5, 6), tip + Vec2(-5, 6)}, {}, 0, true, theme.axis[0]});
    }
    if (warps == 1 || warps % 4 == 0)
      drawing.add(Text{{bar.center().x, plot.max.y + 15}, decimal(launch.block.x), 13, theme.muted});
    if (pointed)
      note = fmt::format("{} threads give {}: click to use them", launch.block.x,
                         percent(resident, current.sm.warps));
  }
  drawing.add(
      Text{{plot.center().x, plot.max.y + 34}, note, 14.5, hovered ? theme.ink : theme.muted, Face::Sans});
}

}  // namespace

Drawing drawOccupancy(const Scene& scene, const Rect& canvas, std::optional<u32> hovered, double reserved) {
  const Theme& theme = themeOf(scene.theme);
  const Launch& launch = scene.launch;
  const Sections sections(canvas);
  Drawing drawing;
  addHeading(
      drawing, theme, {canvas.min, {canvas.max.x - reserved, canvas.min.y + kHeadingHeight}}, "Occupancy",
      {fmt::format("compute capability {}", launch.arch->name),
       counted(volume(launch.block), "thread") + " a block",
       launch.registers == 0 ? "if registers allow" : counted(launch.registers, "register") + " a thread",
       std::string(launch.gpu != nullptr ? launch.gpu->name : launch.arch->cards)});
  const auto occupancy = occupancyOf(launch);
  if (!occupancy) {
    drawing.add(Text{sections.limits.min + Vec2(0, 16),
                     "Occupancy is worked out for compute capability 3.0 and later.", 17, theme.ink,
                     Face::Sans, Align::Left});
    return drawing;
  }
  addLimits(drawing, scene, *occupancy, sections.limits);
  addHeading(drawing, theme, headingOver(sections.slots), "One SM",
             {"each color and number is a resident block"});
  addSlots(drawing, scene, *occupancy, sections.slots);
  if (!sections.has_plot) return drawing;
  const Rect plot_section{{canvas.min.x, sections.plot.min.y - 8}, sections.plot.max};
  addHeading(drawing, theme, headingOver(plot_section), "By block size",
             {"with the same registers and shared memory"});
  addPlot(drawing, scene, *occupancy, sections.plot, hovered);
  return drawing;
}

std::optional<u32> pickBlockSize(const Rect& canvas, Vec2 point) {
  const Sections sections(canvas);
  const Rect& plot = sections.plot;
  if (!sections.has_plot || !plot.contains(point)) return std::nullopt;
  return u32(indexBelow((point.x - plot.min.x) / plot.size().x * kBars, kBars) + 1) * kWarpSize;
}

Dim3 blockOfSize(const Launch& launch, u32 threads) {
  return launch.rank() == 1 ? Dim3{threads, 1, 1} : Dim3{kWarpSize, threads / kWarpSize, 1};
}

}  // namespace gridscope
