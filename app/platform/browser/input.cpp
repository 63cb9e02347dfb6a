#include "app/platform/browser/input.hpp"

#include <emscripten/bind.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <cmath>
#include <utility>

namespace gridscope {
namespace {

float pinched_notches = 0;

void movePointer(float x, float y, bool finger) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMouseSourceEvent(finger ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  io.MouseDoubleClickMaxDist = finger ? 20 : 6;
  io.AddMousePosEvent(x, y);
}

void removePointer() { ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX); }

void setButton(int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }

void turnWheel(float across, float up) { ImGui::GetIO().AddMouseWheelEvent(across, up); }

void pinch(float factor) {
  constexpr float kZoomPerNotch = 1.25;
  pinched_notches += std::log(factor) / std::log(kZoomPerNotch);
}

bool scrollPanel(int axis, float pixels) {
  for (ImGuiWindow* window = ImGui::GetCurrentContext()->HoveredWindow; window != nullptr;
       window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr) {
    if (window->ScrollMax[axis] <= 0 || (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) != 0) continue;
    const float from =
        window->ScrollTarget[axis] < FLT_MAX ? window->ScrollTarget[axis] : window->Scroll[axis];
    const float to = from + pixels / ImGui::GetIO().DisplayFramebufferScale.y;
    axis == 0 ? ImGui::SetScrollX(window, to) : ImGui::SetScrollY(window, to);
    return true;
  }
  return false;
}

void setModifiers(bool control, bool shift, bool alt, bool meta) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddKeyEvent(ImGuiMod_Ctrl, control);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddKeyEvent(ImGuiMod_Alt, alt);
  io.AddKeyEvent(ImGuiMod_Super, meta);
}

void setKey(const std::string& name, bool down) {
  for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_GamepadStart; ++key) {
    if (name == ImGui::GetKeyName(ImGuiKey(key))) ImGui::GetIO().AddKeyEvent(ImGuiKey(key), down);
  }
}

void typeText(const std::u32string& text) {
  for (const char32_t character : text) ImGui::GetIO().AddInputCharacter(character);
}

void setFocus(bool focused) { ImGui::GetIO().AddFocusEvent(focused); }

}  // namespace

// Not as queued events: ImGui gives a move and a turn of the wheel a frame each, so it would fall behind.
void applyPinch() {
  if (pinched_notches == 0) return;
  ImGuiIO& io = ImGui::GetIO();
  io.MouseWheel += std::exchange(pinched_notches, 0);
  io.KeyCtrl = true;  // as desktops report a pinch, so that sliders leave it alone
}

EMSCRIPTEN_BINDINGS(input) {
  emscripten::function("movePointer", movePointer);
  emscripten::function("removePointer", removePointer);
  emscripten::function("setButton", setButton);
  emscripten::function("turnWheel", turnWheel);
  emscripten::function("pinch", pinch);
  emscripten::function("scrollPanel", scrollPanel);
  emscripten::function("setModifiers", setModifiers);
  emscripten::function("setKey", setKey);
  emscripten::function("typeText", typeText);
  emscripten::function("setFocus", setFocus);
}

}  // namespace gridscope
