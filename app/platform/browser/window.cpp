#include "app/platform/window.hpp"

#include <emscripten/emscripten.h>
#include <emscripten/html5_webgl.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

#include "app/platform/browser.hpp"
#include "app/platform/browser/input.hpp"
#include "app/platform/browser/page.hpp"

namespace gridscope {
namespace {

void connectClipboard(ImGuiPlatformIO& platform) {
  platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
    page().call<void>("copyText", std::string(text));
  };
  platform.Platform_GetClipboardTextFn = [](ImGuiContext*) {
    static std::string text;
    text = page().call<std::string>("pastedText");
    return text.c_str();
  };
}

}  // namespace

// The page has already made the canvas's context, and this takes it over.
Window::Window(const Options& /*options*/) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#view", &attributes);
  if (context == 0) throw NoWindow("this browser has no WebGL2");
  emscripten_webgl_make_context_current(context);
  measure();
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigMacOSXBehaviors = page()["isApple"].as<bool>();
  connectClipboard(ImGui::GetPlatformIO());
  ImGui_ImplOpenGL3_Init("#version 300 es");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
  emscripten_webgl_destroy_context(emscripten_webgl_get_current_context());
}

void Window::close() {}  // a page may not close its tab

void Window::wake() { page().call<void>("wake"); }

void Window::beginFrame(double density) {
  ImGui_ImplOpenGL3_NewFrame();
  const double now = emscripten_get_now() / 1000;
  ImGui::GetIO().DeltaTime = float(std::max(now - std::exchange(last_frame_time_, now), 1e-5));
  startImGuiFrame(density);
  applyPinch();
}

void Window::setTitle(const std::string& title) {
  if (std::exchange(title_, title) != title) page().call<void>("setTitle", title);
}

void Window::setFullScreen(bool full) { page().call<void>("setFullScreen", full); }

bool Window::isFullScreen() const { return page().call<bool>("isFullScreen"); }

void Window::measure() {
  on_screen_.clear();
  const emscripten::val canvas = page()["canvas"];
  pixels_ = {canvas["width"].as<int>(), canvas["height"].as<int>()};
}

double Window::contentScale() const { return emscripten_get_device_pixel_ratio(); }

std::string Window::glRenderer() { return page().call<std::string>("renderer"); }

void askBrowserForFile() { page().call<void>("askForFile"); }

void openInNewTab(const std::string& address) { page().call<void>("openInNewTab", address); }

bool Window::hasTouchScreen() { return page().call<bool>("hasTouchScreen"); }

}  // namespace gridscope
