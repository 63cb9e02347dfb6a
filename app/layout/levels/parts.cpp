#include "app/layout/levels/parts.hpp"

#include "app/layout/paint.hpp"

namespace gridscope {

size_t longestLabel(const Scene& scene) {
  const Launch& launch = scene.launch;
  const Dim3 last = launch.extent() - kOnes;
  const Label label = chosenLabel(scene);
  if (label == Label::Index || label == Label::None) return activityOf(scene).longestIndex(scene);
  Scene shown{.launch = launch, .label = label};
  return labelOf(shown, threadAt(launch, last)).size();
}

void addFunnel(Drawing& drawing, const Theme& theme, const Rect& from, const Rect& to) {
  const bool beside = to.min.x - from.max.x > to.min.y - from.max.y;
  const std::vector<Vec2> corners =
      beside ? std::vector<Vec2>{{from.max.x, from.min.y}, to.min, {to.min.x, to.max.y}, from.max}
             : std::vector<Vec2>{{from.min.x, from.max.y}, from.max, {to.max.x, to.min.y}, to.min};
  drawing.add(Path{corners, {}, 0, true, theme.ink.withAlpha(0.085)});
}

void addThread(Drawing& drawing, const LevelInk& ink, const ThreadRecord& thread, const Rect& rect,
               double size, double small) {
  addTile(drawing, rect, paintOf(ink.scene, ink.palette, thread, Grain::Threads), 5);
  const Color color = labelInk(ink.scene, ink.palette, thread);
  if (std::string label = labelOf(ink.scene, thread); !label.empty() && size > 0)
    drawing.add(Text{rect.center() - Vec2(0, 0.66 * small), std::move(label), size, color, Face::MonoBold});
  if (std::string label = sublabelOf(ink.scene, thread); !label.empty() && small > 0) {
    if (const double fits = sizeToFit(label.size(), rect.size().x - 4, small); fits > 0)
      drawing.add(Text{rect.center() + Vec2(0, 0.72 * size), std::move(label), fits, color.withAlpha(0.86)});
  }
  if (thread.global == ink.hovered) drawing.add(Box{rect, {}, ink.theme().muted, 2, 5});
}

void addChosen(Drawing& drawing, const Theme& theme, const Rect& rect) {
  drawing.add(
      Box{rect, {}, theme.ink, smaller(rect.size()) < 14 ? 2.0 : 3.0, smaller(rect.size()) < 14 ? 1.0 : 5.0});
}

}  // namespace gridscope
