#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include "app/layout/geometry.hpp"
#include "app/layout/theme.hpp"

namespace gridscope {

inline ImVec2 toImGui(Vec2 point) { return {float(point.x), float(point.y)}; }
inline ImRect toImGui(const Rect& rect) { return {toImGui(rect.min), toImGui(rect.max)}; }
inline ImU32 toImGui(Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }
inline Vec2 fromImGui(ImVec2 point) { return {point.x, point.y}; }

// Into room that PrimReserve has made. A frame has thousands, and ImGui's own is a call into its library.
inline void writeQuad(ImDrawList& list, const std::array<ImVec2, 4>& corners, ImVec2 uv0, ImVec2 uv1,
                      ImU32 color) {
  for (const unsigned corner : {0U, 1U, 2U, 0U, 2U, 3U})
    *list._IdxWritePtr++ = ImDrawIdx(list._VtxCurrentIdx + corner);
  *list._VtxWritePtr++ = {corners[0], uv0, color};
  *list._VtxWritePtr++ = {corners[1], {uv1.x, uv0.y}, color};
  *list._VtxWritePtr++ = {corners[2], uv1, color};
  *list._VtxWritePtr++ = {corners[3], {uv0.x, uv1.y}, color};
  list._VtxCurrentIdx += 4;
}

inline Vec2 pointer() { return fromImGui(ImGui::GetIO().MousePos); }

constexpr Vec2 kLeastWidePage{830, 465};
constexpr double kLeastUprightWidth = 300;

// A phone, or a tablet held upright, where the panels go under the stage.
inline bool isUpright() {
  const Vec2 size = fromImGui(ImGui::GetIO().DisplaySize);
  return size.x < kLeastWidePage.x && size.y > size.x;
}

constexpr Vec2 kLeastDeskPage{1000, 520};
constexpr Vec2 kLeastSidewaysPage{560, 280};

// Whether controls are large enough for a finger. App says so for a touch screen.
inline bool usesFingers() {
  return isUpright() || (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_IsTouchScreen) != 0;
}

// A phone on its side, where one panel at a time goes beside the stage.
inline bool isSideways() {
  const Vec2 size = fromImGui(ImGui::GetIO().DisplaySize);
  constexpr double kLeastTabletHeight = 600;  // for the desktop's panels, with controls for fingers
  return !isUpright() && usesFingers() && (size.x < kLeastDeskPage.x || size.y < kLeastTabletHeight);
}

inline bool isCompact() { return isUpright() || isSideways(); }

// A window too small to use shows a corner of the page, so that no layout ever runs out of room.
inline Rect screenRect() {
  const Vec2 least = isSideways()
                         ? kLeastSidewaysPage
                         : Vec2(isUpright() ? kLeastUprightWidth : kLeastWidePage.x, kLeastWidePage.y);
  return {Vec2(0), glm::max(fromImGui(ImGui::GetIO().DisplaySize), least)};
}

}  // namespace gridscope
