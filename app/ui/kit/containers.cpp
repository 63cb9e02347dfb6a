#include "app/ui/kit/containers.hpp"

#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/kit/widgets.hpp"

namespace gridscope {
namespace {

constexpr ImGuiWindowFlags kPlain =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

void limitNextPopup(double width, double height) {
  const Vec2 room = glm::max(Vec2(screenRect().max.x - 16, height - 8), 32.0);
  width = std::min(width, room.x);
  ImGui::SetNextWindowSizeConstraints(toImGui(Vec2(width, 0)), toImGui(Vec2(width, room.y)));
}

}  // namespace

Panel::Panel(const char* name, const Rect& rect, Kind kind, Vec2 padding) {
  ImGuiWindowFlags flags = kPlain | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBackground;
  flags |= kind == Kind::Overlay ? ImGuiWindowFlags_NoInputs : ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (kind != Kind::Scrolling) flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  ImGui::SetNextWindowPos(toImGui(rect.min));
  ImGui::SetNextWindowSize(toImGui(glm::max(glm::ceil(rect.size()), 1.0)));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, toImGui(padding));
  ImGui::Begin(name, nullptr, flags);
  ImGui::PopStyleVar();
}

Panel::~Panel() { ImGui::End(); }

Popup Popup::menu(const char* name, bool open_now, const Rect& anchor, double width) {
  if (open_now) ImGui::OpenPopup(name);
  const Vec2 screen = screenRect().max;
  const bool upward = anchor.min.y > 0.7 * screen.y;
  const Vec2 corner{std::max(8.0, std::min(anchor.min.x, screen.x - width - 8)),
                    upward ? anchor.min.y - 4 : anchor.max.y + 4};
  ImGui::SetNextWindowPos(toImGui(corner), ImGuiCond_Always, {0, upward ? 1.0F : 0.0F});
  limitNextPopup(width, upward ? corner.y : screen.y - corner.y);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 8});
  const bool shown = ImGui::BeginPopup(name, kPlain);
  ImGui::PopStyleVar();
  if (shown && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) close();
  return Popup(shown);
}

Popup Popup::dialog(Painter& ui, const char* title, double width, bool& open) {
  if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  ImGui::SetNextWindowPos(toImGui(screenRect().center()), ImGuiCond_Always, {0.5F, 0.5F});
  limitNextPopup(width, screenRect().max.y - 8);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, isCompact() ? ImVec2(12, 12) : ImVec2(24, 18));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 10);
  const bool shown = ImGui::BeginPopupModal(title, nullptr, kPlain | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar(2);
  if (!shown) return Popup(false);
  ImGui::GetCurrentContext()->DimBgRatio = 1;  // fading in would need frames that nothing else asks for
  Rect row = nextRow(controlHeight() + 2);
  if (button(ui, takeRight(row, 72), "Close") || ImGui::IsKeyPressed(ImGuiKey_Escape, false)) open = false;
  label(ui, row, title, ui.theme().ink, Face::SansBold, 20);
  nextRow(10);
  return Popup(true);
}

Popup::~Popup() {
  if (shown_) ImGui::EndPopup();
}

void Popup::close() { ImGui::CloseCurrentPopup(); }

bool Popup::anyIsOpen() { return ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup); }

void frameStage(const Painter& ui, const Rect& stage) {
  const auto line = [&](Vec2 from, Vec2 to) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(toImGui(from), toImGui(to), toImGui(ui.theme().line));
  };
  const double width = std::max(1.0, std::floor(ui.density())) / ui.density();
  for (const double y : {stage.min.y - width, stage.max.y}) line({0, y}, {screenRect().max.x, y + width});
  for (const double x : {stage.min.x - width, stage.max.x}) line({x, stage.min.y}, {x + width, stage.max.y});
}

Rect nextRow(double height, double gap) {
  const Vec2 corner = fromImGui(ImGui::GetCursorScreenPos()) + Vec2(0, gap);
  const Rect row{corner, corner + Vec2(rowWidth(), height)};
  ImGui::Dummy(toImGui(Vec2(0, height + gap)));
  return row;
}

double rowWidth() { return std::max(1.0F, ImGui::GetContentRegionAvail().x); }

void visibleRows(size_t count, double height, const std::function<void(size_t, Rect)>& draw) {
  const Rect all = nextRow(height * double(count));
  const ImRect& sight = ImGui::GetCurrentWindow()->ClipRect;
  for (size_t i = indexBelow((sight.Min.y - all.min.y) / height, count + 1); i < count; ++i) {
    const double top = all.min.y + height * double(i);
    if (top >= sight.Max.y) break;
    draw(i, {{all.min.x, top}, {all.max.x, top + height}});
  }
}

Rect takeLeft(Rect& row, double width, double gap) {
  const Rect piece{row.min, {row.min.x + width, row.max.y}};
  row.min.x += width + gap;
  return piece;
}

Rect takeRight(Rect& row, double width, double gap) {
  const Rect piece{{row.max.x - width, row.min.y}, row.max};
  row.max.x -= width + gap;
  return piece;
}

}  // namespace gridscope
