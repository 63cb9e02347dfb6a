// The text inside the 2D lattice: numbers in cells, and titles on blocks and slices.
#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"

namespace gridscope {
namespace {

struct VisibleCells {
  std::vector<Dim3> globals;
  std::vector<Vec2> centers;
};

VisibleCells visibleCells(const FlatView& view) {
  VisibleCells cells;
  const std::vector<AxisPlace> columns = view.visible(0, Nesting::Cells);
  for (const AxisPlace& row : view.visible(1, Nesting::Cells)) {
    for (const AxisPlace& column : columns) {
      if (const auto global = view.layout().cellAt({column, row})) {
        cells.globals.push_back(*global);
        cells.centers.push_back(view.cellRect(FlatPlace{column, row}).center());
      }
    }
  }
  return cells;
}

std::vector<TextRun> blockTitle(const Picture& picture, Dim3 block_idx, bool spelled_out) {
  const ColorBy color_by = picture.palette.colorBy();
  if (!needsHardware(color_by))
    return coloredCoordinates(picture.scene, block_idx, spelled_out ? "blockIdx " : "");
  const BlockRun run = picture.replay.schedule->of(block_idx);
  const TextRun fact{color_by == ColorBy::Sm ? "SM " + decimal(run.sm) : "#" + decimal(run.start_order),
                     themeOf(picture.scene.theme).ink};
  if (!spelled_out) return {fact};
  std::vector<TextRun> runs = coloredCoordinates(picture.scene, block_idx);
  runs.push_back({" " + fact.text, fact.color});
  return runs;
}

}  // namespace

void addSliceTitles(Drawing& drawing, const Scene& scene, const FlatView& view) {
  const FlatAxis& down = view.layout().axis(1);
  const double width = view.layout().axis(0).panelPitch() * view.cellSize().x - 6;
  const double band = (down.panel_gap - down.block_gap) * view.cellSize().y;
  const double size =
      sizeToFit(4 + decimal(view.lattice().cells.z - 1).size(), width, std::min(band * 0.85, 16.0));
  if (view.lattice().cells.z == 1 || size == 0) return;
  const Theme& theme = themeOf(scene.theme);
  const std::vector<AxisPlace> columns = view.visible(0, Nesting::Panels);
  for (const AxisPlace& row : view.visible(1, Nesting::Panels)) {
    for (const AxisPlace& column : columns) {
      const u64 z = view.layout().globalOf({column, row}).z;
      if (z >= view.lattice().cells.z) continue;
      Vec2 at = view.cellRect(FlatPlace{column, row}).min -
                Vec2(0, down.block_gap * view.cellSize().y + 0.55 * size);
      at.x = std::max(at.x, std::min(view.plot().min.x, at.x + width - monoWidth(12, size)));
      const std::string title = "z = " + decimal(z);
      const std::string detail = "  threadIdx.z " + decimal(z % scene.launch.block.z);
      drawing.add(Text{at, title, size, theme.axis[2], Face::MonoBold, Align::Left});
      const double detail_size = std::max(kSmallestText, size - 3);
      const double indent = monoWidth(title.size(), size);
      if (scene.launch.block.z > 1 && indent + monoWidth(detail.size(), detail_size) <= width) {
        drawing.add(Text{at + Vec2(indent, 0.5), detail, detail_size, theme.muted, Face::Mono, Align::Left});
      }
    }
  }
}

int addLabels(Drawing& drawing, const Picture& picture, const FlatView& view, const LookUp& look_up) {
  const Scene& scene = picture.scene;
  const double cell = view.zoom();
  const size_t typical = labelOf(scene, threadAt(scene.launch, view.middleCell())).size();
  if (scene.label == Label::None || labelSize(typical, cell) == 0) return 0;

  const VisibleCells cells = visibleCells(view);
  const std::vector<ThreadRecord> records = look_up(cells.globals);
  std::vector<std::string> labels;
  std::vector<std::string> sublabels;
  for (const ThreadRecord& record : records) {
    labels.push_back(labelOf(scene, record));
    if (cell >= 40 && picture.small_print) sublabels.push_back(sublabelOf(scene, record));
  }
  // Parentheses are not worth small type.
  if (labelSize(longest(labels), cell) < kRulerText) {
    for (std::string& label : labels) std::erase_if(label, [](char c) { return c == '(' || c == ')'; });
  }
  // One size for all, or the eye reads the sizes as a pattern.
  const double size = labelSize(longest(labels), cell);
  if (size == 0) return 0;
  const double small = longest(sublabels) == 0
                           ? 0
                           : sizeToFit(longest(sublabels), 0.8 * cell, std::min(0.12 * cell + 5.5, size));
  for (size_t i = 0; i < records.size(); ++i) {
    const Color ink = labelInk(scene, picture.palette, records[i]);
    // The end of a number that the edge cuts off would read as another number.
    const double reach = monoWidth(labels[i].size(), size) / 2 - 1;
    if (cells.centers[i].x - reach < view.plot().min.x || cells.centers[i].x + reach > view.plot().max.x)
      continue;
    if (!labels[i].empty()) {
      drawing.add(
          Text{cells.centers[i] - Vec2(0, 0.62 * small), std::move(labels[i]), size, ink, Face::MonoBold});
    }
    if (small > 0)
      drawing.add(
          Text{cells.centers[i] + Vec2(0, 0.26 * cell), std::move(sublabels[i]), small, ink.withAlpha(0.86)});
  }
  return small > 0 ? 2 : 1;
}

void addTitles(Drawing& drawing, const Picture& picture, const FlatView& view, bool cells_labeled,
               bool on_blocks) {
  addSliceTitles(drawing, picture.scene, view);
  const Vec2 block = view.blockSize();
  if (picture.scene.hides_answers || block.x < 12 || block.y < kSmallestText) return;

  std::vector<std::pair<Dim3, Rect>> blocks;
  size_t short_length = 0;
  size_t long_length = 0;
  const std::vector<AxisPlace> columns = view.visible(0, Nesting::Blocks);
  for (const AxisPlace& row : view.visible(1, Nesting::Blocks)) {
    for (const AxisPlace& column : columns) {
      const Dim3 global = view.layout().globalOf({column, row});
      if (!picture.scene.launch.hasThread(global)) continue;
      const Dim3 block_idx = global / picture.scene.launch.block;
      short_length = std::max(short_length, lengthOf(blockTitle(picture, block_idx, false)));
      long_length = std::max(long_length, lengthOf(blockTitle(picture, block_idx, true)));
      if (sizeToFit(short_length, block.x, kSmallestText) == 0) return;
      blocks.emplace_back(block_idx, view.blockRect({column, row}));
    }
  }

  // Titles stand above their blocks if there is room, and else on them.
  const double band = view.layout().axis(1).block_gap * view.cellSize().y;
  const double tallest = std::min({0.86 * band, 0.25 * band + 10, 18.0});
  const bool above = tallest >= kSmallestText && !on_blocks;
  // On a block, a title would hide the numbers or the outlines of its warps.
  if (!above && (cells_labeled || (picture.scene.outline_warps && view.zoom() >= 3 && !on_blocks))) return;
  const double width = above ? block.x : 0.84 * block.x;
  const double most = above ? tallest : std::min(0.6 * block.y, 17.0);
  const bool spelled_out = sizeToFit(long_length, width, most) >= std::min(kRulerText, std::floor(most));
  const double size = sizeToFit(spelled_out ? long_length : short_length, width, most);
  if (size == 0) return;
  for (const auto& [block_idx, rect] : blocks) {
    const std::vector<TextRun> title = blockTitle(picture, block_idx, spelled_out);
    const double length = monoWidth(lengthOf(title), size);
    if (above) {
      const double x = std::max(rect.min.x, std::min(view.plot().min.x + 2, rect.max.x - length));
      const Vec2 at{x, rect.min.y - 0.06 * view.cellSize().y - 0.56 * size};
      drawing.runs(at, title, size, Align::Left);
    } else if (const Rect shown = view.plot().clamp(rect); shown.size().x > length && shown.size().y > size) {
      drawing.add(Box{Rect::around(shown.center(), {length + 6, size + 4}),
                      themeOf(picture.scene.theme).paper.withAlpha(0.86),
                      {},
                      0,
                      4});
      drawing.runs(shown.center(), title, size, Align::Center);
    }
  }
}

}  // namespace gridscope
