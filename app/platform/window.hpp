// The window, its OpenGL context and its events. ImGui's context lives and dies with it.
#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

struct GLFWcursor;
struct GLFWwindow;

namespace gridscope {

// There is no display, or it has no OpenGL 3.3. The message says what to do instead.
struct NoWindow : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Window {
 public:
  struct Options {
    std::optional<glm::ivec2> size;  // in pixels; by default, as much of 1600x900 points as fits
    bool visible = true;
  };

  explicit Window(const Options& options);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Calls `frame` after each event, and sleeps in between, for at most the seconds that it returns.
  // In a browser it is the page that calls for frames: see browser/main.cpp.
  static constexpr double kUntilAnEvent = 1e9;
  void run(const std::function<double()>& frame);
  void close();
  // Ends the sleep. Safe on any thread.
  static void wake();

  // ImGui then works in points of `density` pixels, so no style or widget has to be scaled.
  void beginFrame(double density);
  // Draws what `paint_under` does, and over it what ImGui has collected, into the window. Most events change
  // nothing, so unless `changed`, a frame whose ImGui part is the same as the last one's is not drawn.
  void endFrame(bool changed, const std::function<void()>& paint_under);

  void setTitle(const std::string& title);
  void setFullScreen(bool full);
  [[nodiscard]] bool isFullScreen() const;
  // The files that were dropped on the window since the last call, as UTF-8.
  std::vector<std::string> takeDroppedFiles() { return std::exchange(dropped_, {}); }

  // Reads the size again, after it has changed.
  void measure();
  [[nodiscard]] glm::ivec2 pixels() const { return pixels_; }
  // The pixels per point that look the same size on any screen.
  [[nodiscard]] double contentScale() const;
  // Whether fingers are the main way to point.
  [[nodiscard]] static bool hasTouchScreen();
  // "llvmpipe (LLVM 15.0.6, 256 bits)" and "4.5 (Core Profile) Mesa 22.3.6"
  [[nodiscard]] static std::string glRenderer();
  [[nodiscard]] static std::string glVersion();
  [[nodiscard]] static bool namesSoftware(std::string_view renderer);
  [[nodiscard]] static bool rendersInSoftware() { return namesSoftware(glRenderer()); }

 private:
  void startImGuiFrame(double density);

  glm::ivec2 pixels_{0};
  double pixels_per_unit_ = 1;  // of the pointer's coordinates
  double last_frame_time_ = 0;
  std::vector<std::string> dropped_;
  std::string title_;
  unsigned first_unscaled_event_ = 0;
  std::string on_screen_;  // ImGui's part of it, or nothing if the window's pixels are lost
  std::string next_on_screen_;
  bool drew_ = false;

#ifndef __EMSCRIPTEN__
  struct Placement {
    glm::ivec2 corner{0};
    glm::ivec2 size{0};
  };

  GLFWwindow* handle_ = nullptr;
  GLFWcursor* text_cursor_ = nullptr;
  bool over_text_ = false;
  std::optional<Placement> windowed_;  // what to go back to from full screen
#endif
};

}  // namespace gridscope
