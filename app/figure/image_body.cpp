// A picture under its blocks, with the regions that its edges make marked and counted.
#include <fmt/format.h>

#include "app/figure/bodies.hpp"
#include "app/figure/image_bands.hpp"
#include "app/figure/landscape.hpp"
#include "app/figure/shapes.hpp"
#include "app/launch/numbers.hpp"
#include "app/layout/warps/warp_drawing.hpp"

namespace gridscope {
namespace {

constexpr double kKeyWidth = 280;
constexpr double kBadge = 22;
const Vec2 kRulers{34};

// Blocks that the data's edges all cut in the same way, or blocks that do nothing, or missing ones.
struct Region {
  std::string name;
  Color color;
  std::vector<Rect> rects;
  std::vector<std::string> facts;
};

class ImagePainter {
 public:
  ImagePainter(const Subject& subject, Vec2 room)
      : subject_(subject),
        launch_(subject.scene.launch),
        theme_(themeOf(subject.scene.theme)),
        layer_(focusedThread(subject.scene).block_idx.z),
        axes_(layOutBands(launch_, subject.scene.x_role, room - kRulers - Vec2(kKeyWidth + 24, 4))),
        room_(room) {}

  Body draw() {
    const Rect data{Vec2(0), {axes_[0].dataEnd(), axes_[1].dataEnd()}};
    const Rect grid{Vec2(0), {axes_[0].gridEnd(), axes_[1].gridEnd()}};
    const Paint stopped = styleOf(Mark::Stopped, theme_);
    drawing_.add(Box{grid, stopped.fill});
    addHatch(drawing_, cornersOf(grid), stopped.hatch, Stripes::Rising);
    if (volume(launch_.data) > 0) append(drawing_, drawLandscape(data, theme_));
    const bool lined = addBlockLines(grid);
    drawing_.add(Box{data, {}, theme_.ink, 1});
    addRulers(data);

    const std::vector<Region> regions = findRegions();
    for (const Region& region : regions) addRegion(region);
    for (size_t i = 0; i < regions.size(); ++i)
      addBadge(drawing_, regions[i].rects.front().center(), i, regions[i].color);
    addKey(regions, Rect{Vec2(0), glm::max(data.max, grid.max)});

    std::vector<std::string> notes{"blockDim " + coordinates(subject_.scene, launch_.block),
                                   "threads and warps are counted in one block"};
    if (!data.contains(grid))
      notes.emplace_back(subject_.scene.guard ? "hatched: stopped by the guard"
                                              : "hatched: outside the data");
    std::vector<std::string> caveats;
    if (!axes_[0].to_scale || (!axes_[1].to_scale && launch_.rank() > 1))
      caveats.emplace_back("not to scale");
    if (!lined) caveats.emplace_back("too many blocks to draw each one");
    if (launch_.rank() == 3) caveats.push_back(fmt::format("only the layer with blockIdx.z = {}", layer_));
    return {std::move(drawing_), std::move(notes), false, std::move(caveats)};
  }

 private:
  [[nodiscard]] std::string answer(Wide count) const { return subject_.blank ? "______" : grouped(count); }
  [[nodiscard]] std::string answer(Wide count, const std::string& noun) const {
    return subject_.blank ? answer(count) + " " + noun + "s" : counted(count, noun);
  }

  // False if some are too close together to draw.
  bool addBlockLines(const Rect& grid) {
    bool all = true;
    for (int side = 0; side < 2; ++side) {
      for (const Band& band : axes_[size_t(side)].bands) {
        if (band.kind == Band::Kind::Missing) continue;
        const double pitch = (band.to - band.from) / double(band.blocks);
        all = all && pitch >= 3;
        for (u64 block = 1; pitch >= 3 && block < band.blocks; ++block) {
          Rect line = grid;
          line.min[side] = line.max[side] = band.from + double(block) * pitch;
          drawing_.line(line.min, line.max, theme_.ink.withAlpha(0.5), std::min(1.0, pitch / 16));
        }
      }
    }
    return all;
  }

  // Bare "2 blocks of 16" would read as what the data needs, so any other grid says how far it reaches.
  [[nodiscard]] std::string blocksAlong(int axis) const {
    const u64 blocks = launch_.grid[axis];
    const u64 reach = launch_.extent()[axis];
    const u64 data = launch_.data[axis];
    std::string text = fmt::format("{} of {}", counted(blocks, "block"), launch_.block[axis]);
    if (reach < data || reach - data >= launch_.block[axis])
      text += fmt::format(" {}{} {}", blocks == 1 ? "covers" : "cover", reach < data ? " only" : "", reach);
    return text;
  }

  void addRulers(const Rect& data) {
    for (int side = 0; side < (launch_.rank() == 1 ? 1 : 2); ++side) {
      const int axis = axes_[size_t(side)].axis;
      const Color color = theme_.axis[size_t(axis)];
      const Vec2 along = side == 0 ? Vec2(1, 0) : Vec2(0, 1);
      const Vec2 out = along - 1.0;
      const Vec2 end = along * data.max;
      drawing_.add(Path{{4.0 * out, 10.0 * out, end + 10.0 * out, end + 4.0 * out}, color, 1.5});
      std::string text = fmt::format("{} {}", axis == 0 ? "width" : "height", launch_.data[axis]);
      const double length = axes_[size_t(side)].bands.back().to;
      if (const std::string longer = text + ": " + blocksAlong(axis);
          !subject_.blank && monoWidth(longer.size(), 15) < length) {
        text = longer;
      }
      const double middle = std::max(data.max[side], std::min(monoWidth(text.size(), 15), length)) / 2;
      drawing_.add(Text{along * middle + 22.0 * out, text, 15, color, Face::MonoBold, Align::Center,
                        side == 0 ? Vec2(1, 0) : Vec2(0, -1), side == 0 ? Vec2(0, 1) : Vec2(1, 0)});
    }
  }

  [[nodiscard]] std::vector<std::string> factsOf(const Band& across, const Band& down) const {
    Dim3 block_idx{0, 0, layer_};
    block_idx[axes_[0].axis] = across.first_block;
    block_idx[axes_[1].axis] = down.first_block;
    const Dim3 origin = block_idx * launch_.block;
    const Dim3 working = componentMin(launch_.data - componentMin(launch_.data, origin), launch_.block);
    const WarpMasks masks = warpMasksOfBlock(launch_, block_idx);
    const bool multiplies = across.blocks > 1 && down.blocks > 1 && !subject_.blank;
    return {
        (multiplies ? fmt::format("{} × {} = ", across.blocks, down.blocks) : "") +
            answer(Wide(across.blocks) * down.blocks, "block"),
        fmt::format("threads that work: {} of {}", answer(volume(working)), grouped(volume(launch_.block))),
        fmt::format("warps that diverge: {} of {}", answer(u32(std::popcount(masks.working & masks.stopped))),
                    warpsPerBlock(launch_.block))};
  }

  [[nodiscard]] std::vector<Region> findRegions() const {
    using enum Band::Kind;
    std::vector<Region> regions;
    Region idle{"Outside", theme_.muted};
    Region missing{"Not covered", theme_.bad};
    Wide idle_blocks = 0;
    for (const Band& down : axes_[1].bands) {
      for (const Band& across : axes_[0].bands) {
        Rect rect{{across.from, down.from}, {across.to, down.to}};
        if (across.kind == Missing || down.kind == Missing) {
          rect.max = glm::min(rect.max, Vec2(axes_[0].dataEnd(), axes_[1].dataEnd()));
          if (smaller(rect.size()) > 0 && volume(launch_.data) > 0) missing.rects.push_back(rect);
        } else if (across.kind == Idle || down.kind == Idle) {
          idle.rects.push_back(rect);
          idle_blocks += Wide(across.blocks) * down.blocks;
        } else {
          const size_t cuts = (across.kind == Cut ? 1U : 0U) + (down.kind == Cut ? 2U : 0U);
          regions.push_back({std::array{"Inside", "Right edge", "Bottom edge", "Corner"}[cuts],
                             std::array{theme_.good, theme_.axis[0], theme_.axis[1], theme_.axis[2]}[cuts],
                             {rect},
                             factsOf(across, down)});
        }
      }
    }
    idle.facts = {answer(idle_blocks, "block"), "no thread works"};
    const Dim3 slice{launch_.data.x, launch_.data.y, 1};
    missing.facts = {answer(volume(slice) - volume(componentMin(slice, launch_.extent())), "element") +
                         (launch_.rank() == 3 ? " of each slice" : ""),
                     "that no thread reaches"};
    for (const Region& region : {idle, missing}) {
      if (!region.rects.empty()) regions.push_back(region);
    }
    return regions;
  }

  void addRegion(const Region& region) {
    for (const Rect& rect : region.rects) {
      if (region.color == theme_.bad)
        addHatch(drawing_, cornersOf(rect), theme_.bad.withAlpha(0.5), Stripes::Crossed);
      drawing_.add(Box{rect.grown(-1.25), {}, region.color, 2.5});
    }
  }

  void addBadge(Drawing& drawing, Vec2 at, size_t index, Color color) const {
    drawing.add(Box{Rect::around(at, Vec2(kBadge)), color, theme_.paper, 1.5, kBadge / 2});
    drawing.add(Text{at, std::string(1, char('A' + index)), 14, theme_.paper, Face::SansBold});
  }

  [[nodiscard]] Drawing keyOf(const std::vector<Region>& regions, double size) const {
    Drawing key;
    double y = 0;
    const auto write = [&](const std::string& text, Color color, Face face) {
      y += addParagraph(key, {{kBadge + 8, y}, {kKeyWidth, 1e4}}, text, size, color, face);
    };
    for (size_t i = 0; i < regions.size(); ++i) {
      const Region& region = regions[i];
      addBadge(key, {kBadge / 2, y + 0.66 * size}, i, region.color);
      write(region.name + ": " + region.facts.front(), region.color, Face::SansBold);
      for (const std::string& fact : std::span(region.facts).subspan(1)) write(fact, theme_.ink, Face::Sans);
      y += 0.8 * size;
    }
    return key;
  }

  void addKey(const std::vector<Region>& regions, const Rect& beside) {
    double size = 16;
    while (size > 6 && boundsOf(keyOf(regions, size)).size().y > room_.y) size *= 0.95;
    Drawing key = keyOf(regions, size);
    const double height = boundsOf(key).size().y;
    const double top = std::min((beside.max.y - height) / 2, room_.y - kRulers.y - height);
    append(drawing_, std::move(key), {beside.max.x + 24, top});
  }

  const Subject& subject_;
  const Launch& launch_;
  const Theme& theme_;
  u64 layer_;
  std::array<BandedAxis, 2> axes_;
  Vec2 room_;
  Drawing drawing_;
};

}  // namespace

Body drawImage(const Subject& subject, Vec2 room) { return ImagePainter(subject, room).draw(); }

}  // namespace gridscope
