#include "app/layout/code/threads_drawing.hpp"

#include <set>

#include "app/layout/annotations.hpp"
#include "app/layout/cells.hpp"

namespace gridscope {
namespace {

// A block with an error must not vanish because it is small, or behind others.
void addErrorRings(Drawing& drawing, const Traced& traced, const auto& view) {
  constexpr double kRing = 11;
  const Dim3 block = traced.launch.block;
  if (traced.branch != nullptr || view.zoom() * double(std::min(block.x, block.y)) >= 6) return;
  std::set<std::pair<int, int>> taken;
  for (size_t i = 0; i < traced.detail.blocks.size(); ++i) {
    const auto error = errorIn(traced.run.block_marks[i].any);
    if (!error) continue;
    const Vec2 at = view.centerOf(traced.globalOf({traced.detail.blocks[i].block, 0}));
    if (!view.plot().contains(at) || !taken.emplace(int(at.x / kRing), int(at.y / kRing)).second) continue;
    drawing.add(Box{Rect::around(at, Vec2(kRing - 2)), styleOf(*error, traced.theme).fill, traced.theme.paper,
                    1, kRing});
  }
}

void addTouchers(Drawing& drawing, const Traced& traced, const Picture& picture) {
  if (!traced.scene.code.view.element) return;
  for (const Touch& touch : traced.detail.touches) {
    for (const Rect& cell : picture.rectsOf(traced.globalOf(touch.thread))) {
      const Rect rect = Rect::around(cell.center(), glm::max(cell.size(), 7.0));
      drawing.add(Box{rect, {}, traced.theme.axis[1], 3, std::min(0.1 * smaller(cell.size()), 8.0)});
    }
  }
}

}  // namespace

Drawing drawThreadCells(const Picture& picture) {
  Drawing drawing;
  if (picture.strip) return drawing;
  drawing.add(Clip{picture.plot().grown(2)});
  if (const auto* flat = std::get_if<FlatView>(&picture.view))
    addCells(drawing, picture, *flat, {}, true);
  else
    addCells(drawing, picture, std::get<SolidView>(picture.view));
  drawing.add(Clip{kEverywhere});
  return drawing;
}

Drawing annotateThreads(const Traced& traced, const Picture& picture, const MeasureText& measure,
                        std::optional<Dim3> hovered) {
  Drawing drawing = annotate(picture, lookUpFrom(picture.scene.launch), measure, hovered);
  if (!traced.scene.hides_answers) {
    if (!picture.strip) picture.withView([&](const auto& view) { addErrorRings(drawing, traced, view); });
    addTouchers(drawing, traced, picture);
  }
  drawing.add(Clip{kEverywhere});
  return drawing;
}

Drawing drawThreads(const Traced& traced, const Picture& picture, const MeasureText& measure) {
  Drawing drawing = drawThreadCells(picture);
  std::ranges::move(annotateThreads(traced, picture, measure).shapes, std::back_inserter(drawing.shapes));
  return drawing;
}

}  // namespace gridscope
