// The parts of Window that are the same on the desktop and in a browser.
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>

#include "app/platform/window.hpp"

namespace gridscope {
namespace {

// When a frame is slow, ImGui would see Z pressed with Ctrl already up, or a slider let go before its
// last move. Such a release, and all after it, is taken out to wait for the next frame.
std::vector<ImGuiInputEvent> holdBackReleases(ImVector<ImGuiInputEvent>& queue) {
  bool acted = false;
  ImGuiInputEvent* release = std::ranges::find_if(queue, [&](const ImGuiInputEvent& event) {
    const bool key = event.Type == ImGuiInputEventType_Key;
    const bool button = event.Type == ImGuiInputEventType_MouseButton;
    const bool releases = (key && !event.Key.Down) || (button && !event.MouseButton.Down);
    return std::exchange(acted, acted || !releases) && releases;
  });
  std::vector<ImGuiInputEvent> held(release, queue.end());
  queue.shrink(queue.size() - int(held.size()));
  return held;
}

void copyInto(std::string& bytes, const ImDrawData& data) {
  bytes.clear();
  const auto add = [&](const auto* first, int count) {
    bytes.append(reinterpret_cast<const char*>(first), sizeof(*first) * size_t(count));
  };
  add(&data.DisplaySize, 1);
  add(&data.FramebufferScale, 1);
  for (const ImDrawList* list : data.CmdLists) {
    add(list->VtxBuffer.Data, list->VtxBuffer.Size);
    for (const ImDrawCmd& command : list->CmdBuffer) add(&command.ClipRect, 1);
  }
}

}  // namespace

void Window::startImGuiFrame(double density) {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  const auto to_points = float(pixels_per_unit_ / density);
  for (ImGuiInputEvent& event : context.InputEventsQueue) {
    if (event.Type != ImGuiInputEventType_MousePos || event.EventId < first_unscaled_event_) continue;
    event.MousePos.PosX *= to_points;
    event.MousePos.PosY *= to_points;
  }
  first_unscaled_event_ = context.InputEventsNextEventId;
  // A little extra, because the backend truncates this back to pixels.
  const glm::vec2 size = (glm::dvec2(pixels()) + 0.01) / density;
  context.IO.DisplaySize = {size.x, size.y};
  context.IO.DisplayFramebufferScale = {float(density), float(density)};
  const std::vector<ImGuiInputEvent> held = holdBackReleases(context.InputEventsQueue);
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : held) context.InputEventsQueue.push_back(event);
  ImGui::GetDrawListSharedData()->InitialFringeScale = float(1 / density);
}

void Window::endFrame(bool changed, const std::function<void()>& paint_under) {
  ImGui::Render();
  copyInto(next_on_screen_, *ImGui::GetDrawData());
  drew_ = changed || next_on_screen_ != on_screen_ ||
          std::ranges::any_of(ImGui::GetPlatformIO().Textures, [](const ImTextureData* texture) {
            return texture->Status != ImTextureStatus_OK;
          });
  if (!drew_) return;
  on_screen_.swap(next_on_screen_);
  paint_under();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Window::namesSoftware(std::string_view renderer) {
  return std::ranges::any_of(
      std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Microsoft Basic Render", "GDI Generic"},
      [&](const char* name) { return renderer.find(name) != std::string::npos; });
}

}  // namespace gridscope
