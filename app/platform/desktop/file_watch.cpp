#include "app/platform/file_watch.hpp"

#include <atomic>
#include <future>
#include <thread>

#include "app/platform/window.hpp"

namespace gridscope {
namespace {

namespace fs = std::filesystem;

using Stamps = std::vector<std::pair<fs::file_time_type, std::uintmax_t>>;

Stamps stampsOf(const std::vector<fs::path>& paths) {
  Stamps stamps;
  std::error_code ignored;  // a missing file has a stamp of its own
  for (const fs::path& path : paths)
    stamps.emplace_back(fs::last_write_time(path, ignored), fs::file_size(path, ignored));
  return stamps;
}

}  // namespace

// It polls, which works on every system and on network drives.
struct FileWatch::State {
  void poll(const std::vector<fs::path>& paths, Stamps told) {
    Stamps last = told;
    while (stopped.wait_for(std::chrono::milliseconds(150)) == std::future_status::timeout) {
      // An editor may be halfway through saving, so a change counts once it has held still.
      const Stamps now = stampsOf(paths);
      if (std::exchange(last, now) != now || std::exchange(told, now) == now) continue;
      changed = true;
      Window::wake();
    }
  }

  std::atomic<bool> changed = false;
  std::promise<void> stop;
  std::future<void> stopped = stop.get_future();
  std::thread thread;
};

FileWatch::FileWatch(const std::vector<fs::path>& paths) : state_(std::make_unique<State>()) {
  state_->thread = std::thread(&State::poll, state_.get(), paths, stampsOf(paths));
}

FileWatch::~FileWatch() {
  state_->stop.set_value();
  state_->thread.join();
}

bool FileWatch::takeChange() { return state_->changed.exchange(false); }

}  // namespace gridscope
