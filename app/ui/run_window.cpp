#include "app/ui/run_window.hpp"

#include <imgui.h>

#include <future>

#include "app/platform/files.hpp"
#include "app/ui/window_loop.hpp"

namespace gridscope {
namespace {

// Starts CUDA on another thread, because that takes seconds, and wakes the window when it is ready.
class BackgroundSearch {
 public:
  BackgroundSearch()
      : thread_([this] {
          promise_.set_value(findGpu());
          Window::wake();
        }) {}
  BackgroundSearch(const BackgroundSearch&) = delete;
  BackgroundSearch& operator=(const BackgroundSearch&) = delete;
  ~BackgroundSearch() { thread_.join(); }

  // Gives the result once.
  std::optional<GpuSearch> take() {
    const bool ready =
        result_.valid() && result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    return ready ? std::optional(result_.get()) : std::nullopt;
  }

 private:
  std::promise<GpuSearch> promise_;
  std::future<GpuSearch> result_ = promise_.get_future();
  std::thread thread_;
};

void takeScreenshot(Session& session, App& app, const std::filesystem::path& file) {
  constexpr int kLeastFrames = 3;  // for panels to learn their sizes
  int frames = 0;
  app.always_draws = true;
  ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouse;  // wherever the pointer happens to lie
  session.window.run([&] {
    const double patience = app.frame();
    if (++frames < kLeastFrames) return 0.0;
    if (patience < Window::kUntilAnEvent) return patience;
    const glm::ivec2 size = session.window.pixels();
    Image image(size.x, size.y);
    readPixels(size, image);
    writeAtomically(file, encodePng(image));
    session.window.close();
    return 0.0;
  });
}

void runUntilClosed(Session& session, App& app, bool search_for_gpu) {
  std::optional<BackgroundSearch> search;
  if (search_for_gpu) search.emplace();
  WindowLoop loop(session);
  session.window.run([&] {
    if (const auto found = search ? search->take() : std::nullopt)
      session.recording.chooseRecorder(*found, std::nullopt);
    return loop.frame(app);
  });
  loop.finish();
}

}  // namespace

void runWindow(const WindowRequest& request) {
  Window window({.size = request.size});
  // A screenshot looks the same for everyone, and leaves no trace.
  Session session(window, Work(request.screenshot ? Settings{.welcomed = true} : loadSettings()));
  applyRequest(session, request);

  const bool waits_for_cuda = request.backend || request.screenshot;
  if (waits_for_cuda)
    session.recording.chooseRecorder(request.backend == Backend::Cpu ? GpuSearch{} : findGpu(),
                                     request.backend);
  App app(session);
  if (request.screenshot) {
    takeScreenshot(session, app, *request.screenshot);
  } else {
    runUntilClosed(session, app, !waits_for_cuda);
  }
}

}  // namespace gridscope
