#include "app/figure/shapes.hpp"

#include <cmath>

#include "app/figure/typeset.hpp"
#include "app/layout/text_wrap.hpp"

namespace gridscope {
namespace {

Rect united(const Rect& a, const Rect& b) { return {glm::min(a.min, b.min), glm::max(a.max, b.max)}; }

Rect moved(const Rect& rect, Vec2 by) { return {rect.min + by, rect.max + by}; }

}  // namespace

Rect boundsOf(const Drawing& drawing) {
  std::optional<Rect> bounds;
  Rect clip = kEverywhere;
  const auto include = [&](const Rect& rect) {
    if (rect.overlaps(clip)) bounds = united(bounds.value_or(clip.clamp(rect)), clip.clamp(rect));
  };
  const auto includeText = [&](const Text& text) {
    if (text.text.empty()) return;
    const TypeLine line = typeset(text);
    include(
        boundsOf({line.at(0, -0.8), line.at(0, 0.2), line.at(line.width, -0.8), line.at(line.width, 0.2)}));
  };
  for (const auto& shape : drawing.shapes) {
    std::visit(Overloaded{[&](const Box& box) { include(box.rect); },
                          [&](const Path& path) {
                            if (!path.points.empty()) include(boundsOf(path.points));
                          },
                          includeText, [&](const Clip& next) { clip = next.rect; }},
               shape);
  }
  return bounds.value_or(Rect{});
}

void append(Drawing& drawing, Drawing part, Vec2 offset) {
  bool clipped = false;
  for (auto& shape : part.shapes) {
    std::visit(Overloaded{[&](Box& box) { box.rect = moved(box.rect, offset); },
                          [&](Path& path) {
                            for (Vec2& point : path.points) point += offset;
                          },
                          [&](Text& text) { text.at += offset; },
                          [&](Clip& clip) {
                            clipped = clip.rect != kEverywhere;
                            if (clipped) clip.rect = moved(clip.rect, offset);
                          }},
               shape);
    drawing.shapes.push_back(std::move(shape));
  }
  if (clipped) drawing.add(Clip{kEverywhere});
}

Drawing scaled(Drawing drawing, double factor) {
  const auto scale = [&](Rect& rect) { rect = {rect.min * factor, rect.max * factor}; };
  for (auto& shape : drawing.shapes) {
    std::visit(Overloaded{[&](Box& box) {
                            scale(box.rect);
                            box.radius *= factor;
                          },
                          [&](Path& path) {
                            for (Vec2& point : path.points) point *= factor;
                          },
                          [&](Text& text) {
                            text.at *= factor;
                            text.size *= factor;
                          },
                          [&](Clip& clip) {
                            if (clip.rect != kEverywhere) scale(clip.rect);
                          }},
               shape);
  }
  return drawing;
}

void addArrow(Drawing& drawing, std::vector<Vec2> points, Color color) {
  const Vec2 tip = points.back();
  const Vec2 along = glm::normalize(tip - points[points.size() - 2]);
  const Vec2 side{-along.y, along.x};
  points.back() -= 7.0 * along;
  drawing.add(Path{std::move(points), color, 2});
  drawing.add(
      Path{{tip, tip - 10.0 * along + 4.5 * side, tip - 10.0 * along - 4.5 * side}, {}, 0, true, color});
}

double addParagraph(Drawing& drawing, const Rect& room, std::string_view text, double size, Color color,
                    Face face) {
  constexpr size_t kMoreThanFits = 20'000;
  const double pitch = 1.32 * size;
  std::vector<StyledLine> lines =
      wrapCaption(text.substr(0, kMoreThanFits), room.size().x, face, size, measureText);
  if (const auto most = size_t(std::max(1.0, room.size().y / pitch)); lines.size() > most) {
    lines = wrapCaption(text.substr(0, kMoreThanFits), room.size().x - size, face, size, measureText);
    lines.resize(most);
    lines.back().push_back({"…", face});
  }
  for (size_t i = 0; i < lines.size(); ++i)
    addStyledLine(drawing, room.min + Vec2(0, (double(i) + 0.5) * pitch), lines[i], size, color, measureText);
  return double(lines.size()) * pitch;
}

}  // namespace gridscope
