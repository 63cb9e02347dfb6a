#include "app/layout/drawing.hpp"

#include <cmath>

namespace gridscope {

void Drawing::hatch(const Rect& rect, Color color, bool crossed) {
  constexpr double kSpacing = 7;
  const Vec2 size = rect.size();
  for (int stripe = 1; stripe * kSpacing < size.x + size.y; ++stripe) {
    const double along = stripe * kSpacing;
    const Vec2 low{std::max(0.0, along - size.y), std::min(along, size.y)};
    const Vec2 high{std::min(along, size.x), std::max(0.0, along - size.x)};
    line(rect.min + low, rect.min + high, color);
    if (crossed)
      line({rect.max.x - low.x, rect.min.y + low.y}, {rect.max.x - high.x, rect.min.y + high.y}, color);
  }
}

void Drawing::runs(Vec2 at, const std::vector<TextRun>& runs, double size, Align align, Face face) {
  at.x -= monoWidth(lengthOf(runs), size) * static_cast<int>(align) / 2;
  for (const TextRun& run : runs) {
    add(Text{at, run.text, size, run.color, face, Align::Left});
    at.x += monoWidth(run.text.size(), size);
  }
}

double monoWidth(size_t characters, double size) { return double(characters) * size * kMonoAdvance; }

size_t lengthOf(const std::vector<TextRun>& runs) {
  size_t length = 0;
  for (const TextRun& run : runs) length += run.text.size();
  return length;
}

double sizeToFit(size_t characters, double width, double most) {
  const double size = std::min(most, width / monoWidth(std::max<size_t>(characters, 1), 1));
  const double step = size < 16 ? 1 : size < 32 ? 2 : 8;
  return size < kSmallestText ? 0 : std::floor(size / step) * step;
}

}  // namespace gridscope
