#include "app/ui/kit/round_boxes.hpp"

#include "app/ui/kit/to_imgui.hpp"

namespace gridscope {

// A quarter of a disc or a ring, with its center at the bottom right.
int RoundBoxes::stampFor(int radius, int line_width) {
  const auto [known, is_new] = stamps_.try_emplace({radius, line_width});
  if (!is_new) return known->second;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontAtlasRect place;
  known->second = atlas.AddCustomRect(radius, radius, &place);
  for (int y = 0; y < radius && known->second != ImFontAtlasRectId_Invalid; ++y) {
    auto* row = static_cast<ImU32*>(atlas.TexData->GetPixelsAt(place.x, place.y + y));
    for (int x = 0; x < radius; ++x) {
      const double inside = radius - glm::length(Vec2(radius - x, radius - y) - 0.5);
      const auto cover = [&](double depth) { return std::clamp(inside - depth + 0.5, 0.0, 1.0); };
      row[x] = toImGui(rgb(0xffffff).withAlpha(
          cover(0) - (line_width > 0 && line_width < radius ? cover(line_width) : 0)));
    }
  }
  return known->second;
}

void RoundBoxes::draw(const Rect& rect, double radius, double line_width, Color color, double density) {
  constexpr double kLargestRadius = 200;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 size = rect.size();
  const double half = std::floor(smaller(size) / 2);
  if (line_width >= half) line_width = 0;
  const double corner =
      radius < 1.5 ? 0 : std::min({std::max(std::round(radius), line_width), half, kLargestRadius});
  const auto quad = [&, scale = 1 / density](Vec2 from, Vec2 to, ImVec2 uv0, ImVec2 uv1) {
    const ImVec2 a = toImGui((rect.min + from) * scale);
    const ImVec2 c = toImGui((rect.min + to) * scale);
    writeQuad(list, {a, {c.x, a.y}, c, {a.x, c.y}}, uv0, uv1, toImGui(color));
  };
  const auto fill = [&](Vec2 from, Vec2 to) {
    if (to.x <= from.x || to.y <= from.y) return;
    list.PrimReserve(6, 4);
    quad(from, to, list._Data->TexUvWhitePixel, list._Data->TexUvWhitePixel);
  };
  const double cap = line_width > 0 ? line_width : corner;
  const double side = std::max(corner, line_width);
  fill({corner, 0}, {size.x - corner, cap});
  fill({corner, size.y - cap}, {size.x - corner, size.y});
  fill({0, side}, {line_width > 0 ? line_width : size.x, size.y - side});
  fill({size.x - line_width, side}, {size.x, size.y - side});

  ImFontAtlasRect stamp;
  if (corner == 0 || !ImGui::GetIO().Fonts->GetCustomRect(stampFor(int(corner), int(line_width)), &stamp))
    return;
  list.PrimReserve(24, 16);
  for (const Vec2 end : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)})
    quad(end * size, end * size + corner * (1.0 - 2.0 * end), stamp.uv0, stamp.uv1);
}

}  // namespace gridscope
