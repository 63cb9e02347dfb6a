#include "app/ui/kit/painter.hpp"

#include <cmath>

#include "app/ui/kit/to_imgui.hpp"
#include "embedded/fonts.hpp"

namespace gridscope {
namespace {

constexpr std::array kFontFiles{"Ubuntu-R.ttf", "Ubuntu-M.ttf", "SourceCodePro-Regular.ttf",
                                "SourceCodePro-Semibold.ttf"};
constexpr double kHalfDigitHeight = 0.335;  // of the font size
constexpr float kMeasuringSize = 200;       // large enough that ImGui loads advances without rasterizing

bool isMono(Face face) { return face == Face::Mono || face == Face::MonoBold; }

// ImGui sizes a font by its line, and everyone else by its em.
double lineHeight(Face face, double size) { return size * (isMono(face) ? 1.257 : 1.121); }

template <class Visit>
void forEachCharacter(std::string_view text, Visit visit) {
  for (const char *at = text.data(), *end = at + text.size(); at < end;) {
    auto character = static_cast<unsigned>(static_cast<unsigned char>(*at));
    at += character < 0x80 ? 1 : ImTextCharFromUtf8(&character, at, end);
    visit(ImWchar(character < ' ' ? ' ' : character));
  }
}

void strokePath(ImDrawList& list, Color color, double width, bool closed) {
  const ImDrawFlags flags = closed ? ImDrawFlags_Closed : ImDrawFlags_None;
#if IMGUI_VERSION_NUM >= 19276  // the last two arguments changed places
  list.PathStroke(toImGui(color), float(width), flags);
#else
  list.PathStroke(toImGui(color), flags, float(width));
#endif
}

void styleImGui(const Theme& theme) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.ItemSpacing = {0, 0};
  style.WindowMinSize = {1, 1};
  style.WindowBorderSize = 0;
  style.PopupRounding = 8;
  style.ScrollbarSize = 10;
  style.AntiAliasedLinesUseTex = false;  // those are baked for a density of 1
  const auto set = [&](ImGuiCol slot, Color color) {
    style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(toImGui(color));
  };
  for (const ImGuiCol slot : {ImGuiCol_FrameBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavCursor}) set(slot, {});
  for (const ImGuiCol slot : {ImGuiCol_Text, ImGuiCol_InputTextCursor}) set(slot, theme.ink);
  for (const ImGuiCol slot :
       {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive})
    set(slot, theme.muted);
  for (const ImGuiCol slot : {ImGuiCol_Border, ImGuiCol_ScrollbarGrab}) set(slot, theme.hatch);
  set(ImGuiCol_WindowBg, theme.panel);
  set(ImGuiCol_PopupBg, theme.paper);
  set(ImGuiCol_TextSelectedBg, theme.axis[1].withAlpha(0.25));
  set(ImGuiCol_ModalWindowDimBg, rgb(0x10141c).withAlpha(0.4));
}

}  // namespace

Painter::Painter() {
  ImGuiIO& io = ImGui::GetIO();
  io.ConfigInputTextCursorBlink = false;  // blinking would keep the window awake
  const auto load = [&](size_t face, bool merged) {
    const std::string_view bytes = embedded::fonts(kFontFiles[face]);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merged;
    return io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), int(bytes.size()),
                                          float(lineHeight(Face(face), 16)), &config);
  };
  for (size_t face = 0; face < fonts_.size(); ++face) {
    fonts_[face] = load(face, false);
    load(size_t(otherTypeface(Face(face))), true);  // for the characters that only it has, as in figures
  }
}

void Painter::beginFrame(const Theme& theme, double density, double text_size) {
  theme_ = &theme;
  density_ = density;
  text_size_ = text_size;
  wants_digits_ = false;
  styleImGui(theme);
  probe_.beginFrame(density);
}

void Painter::draw(const Drawing& drawing) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(list.GetClipRectMin(), list.GetClipRectMax());
  for (const auto& any : drawing.shapes) {
    std::visit(
        [&]<class Shape>(const Shape& shape) {
          if constexpr (std::is_same_v<Shape, Clip>) {
            list.PopClipRect();
            list.PushClipRect(toImGui(shape.rect.min), toImGui(shape.rect.max), true);
          } else {
            draw(shape);
          }
        },
        any);
  }
  list.PopClipRect();
}

void Painter::draw(const Box& box) {
  const Vec2 corner = glm::round(box.rect.min * density_);
  const Rect pixels{corner, glm::max(glm::round(box.rect.max * density_), corner + 1.0)};
  if (box.fill.a != 0) boxes_.draw(pixels, box.radius * density_, 0, box.fill, density_);
  if (box.stroke.a == 0) return;
  const double width = std::max(1.0, std::round(box.stroke_width * density_));
  const double outside = std::floor(width / 2);
  boxes_.draw(pixels.grown(outside), box.radius > 0 ? box.radius * density_ + outside : 0, width, box.stroke,
              density_);
}

void Painter::draw(const Path& path) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (path.fill.a != 0 && path.points.size() >= 3) {
    // ImGui smooths the edge outward only if the points run clockwise.
    const Vec2 a = path.points[1] - path.points[0];
    const Vec2 b = path.points[2] - path.points[1];
    for (const Vec2 point : path.points) list.PathLineTo(toImGui(point));
    if (a.x * b.y < a.y * b.x) std::ranges::reverse(list._Path);
    list.PathFillConvex(toImGui(path.fill));
  }
  if (path.stroke.a == 0) return;
  for (const Vec2 point : path.points) list.PathLineTo(toImGui(point));
  strokePath(list, path.stroke, std::max(path.stroke_width, 1 / density_), path.closed);
}

void Painter::draw(const Text& text) {
  constexpr double kLargestRaster = 160;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const double line = lineHeight(text.face, text.size);
  const double pixels = std::clamp(std::round(line * density_), 1.0, kLargestRaster);
  ImFontBaked& baked = *fonts_[size_t(text.face)]->GetFontBaked(float(pixels), 1);
  // Glyphs keep their rasterized size, which is sharp, and only their spacing is exact.
  const double advance_scale = line / pixels;
  const double glyph_scale = pixels < kLargestRaster ? 1 / density_ : advance_scale;
  const double width =
      text.align == Align::Left && !probe_.enabled() ? 0 : measure(text.text, text.face, text.size);
  Vec2 pen = text.at - text.right * (width * static_cast<int>(text.align) / 2) +
             text.down * (kHalfDigitHeight * text.size);
  if (text.right == Vec2(1, 0)) pen = snapped(pen);
  if (probe_.enabled() &&
      Rect{fromImGui(list.GetClipRectMin()), fromImGui(list.GetClipRectMax())}.contains(text.at)) {
    probe_.noteText(text.text, text.at + text.right * (width * (1 - static_cast<int>(text.align)) / 2),
                    text.size);
  }
  const ImU32 color = toImGui(text.color);
  forEachCharacter(text.text, [&](ImWchar character) {
    const ImFontGlyph glyph = *baked.FindGlyph(character);
    const auto at = [&](float x, float y) {
      return toImGui(pen + (text.right * double(x) + text.down * double(y - baked.Ascent)) * glyph_scale);
    };
    if (glyph.Visible != 0) {
      list.PrimReserve(6, 4);
      writeQuad(
          list,
          {at(glyph.X0, glyph.Y0), at(glyph.X1, glyph.Y0), at(glyph.X1, glyph.Y1), at(glyph.X0, glyph.Y1)},
          {glyph.U0, glyph.V0}, {glyph.U1, glyph.V1}, color);
    }
    pen += text.right * (glyph.AdvanceX * advance_scale);
  });
}

void Painter::drawTexture(unsigned texture, const Rect& rect, double opacity, bool upside_down) {
  const float top = upside_down ? 1 : 0;
  ImGui::GetWindowDrawList()->AddImage(ImTextureID(texture), toImGui(rect.min), toImGui(rect.max), {0, top},
                                       {1, 1 - top}, toImGui(rgb(0xffffff).withAlpha(opacity)));
}

double Painter::measure(std::string_view text, Face face, double size) const {
  double width = 0;
  if (isMono(face)) {
    forEachCharacter(text, [&](ImWchar) { width += monoWidth(1, size); });
    return width;
  }
  ImFontBaked& baked = *fonts_[size_t(face)]->GetFontBaked(kMeasuringSize, 1);
  forEachCharacter(text, [&](ImWchar character) { width += baked.GetCharAdvance(character); });
  return width * lineHeight(face, size) / kMeasuringSize;
}

void Painter::pushFont(Face face, double size) const {
  ImGui::PushFont(fonts_[size_t(face)], float(lineHeight(face, size)));
}

}  // namespace gridscope
