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

inline Vec2 pointer() { return fromImGui(ImGui::GetIO().MousePos); }

constexpr Vec2 kLeastWidePage{830, 465};
constexpr double kLeastUprightWidth = 300;

// A phone, or a tablet held upright, where the panels go under the stage.
inline bool isUpright() {
  const Vec2 size = fromImGui(ImGui::GetIO().DisplaySize);
  return size.x < kLeastWidePage.x && size.y > size.x;
}

// A window too small to use shows a corner of the page, so that no layout ever runs out of room.
inline Rect screenRect() {
  const Vec2 least{isUpright() ? kLeastUprightWidth : kLeastWidePage.x, kLeastWidePage.y};
  return {Vec2(0), glm::max(fromImGui(ImGui::GetIO().DisplaySize), least)};
}

}  // namespace gridscope
