#include "app/platform/background_job.hpp"

#include <atomic>
#include <optional>

#include "app/platform/desktop/deep_thread.hpp"
#include "app/platform/window.hpp"

namespace gridscope {

struct BackgroundJob::State {
  void run(Function function, std::string_view request) {
    try {
      result = function(request, [this](double now) {
        progress = now;
        return !cancelled;
      });
    } catch (const std::bad_alloc&) {
      failure = "there is not enough memory";
    } catch (const std::exception& error) {
      failure = error.what();
    }
    finished = true;
    if (!cancelled) Window::wake();
  }

  std::atomic<bool> cancelled = false;
  std::atomic<bool> finished = false;
  std::atomic<double> progress = 0;
  std::string result;
  std::optional<std::string> failure;
  std::optional<DeepThread> thread;  // last, so that it ends before the rest is destroyed
};

BackgroundJob::BackgroundJob(Function function, std::string request) : state_(std::make_unique<State>()) {
  try {
    state_->thread.emplace(
        [state = state_.get(), function, bytes = std::move(request)] { state->run(function, bytes); });
  } catch (const JobError& error) {
    state_->failure = error.what();
    state_->finished = true;
  }
}

BackgroundJob::~BackgroundJob() { state_->cancelled = true; }

bool BackgroundJob::finished() const { return state_->finished; }

double BackgroundJob::progress() const { return state_->progress; }

std::string BackgroundJob::take() {
  state_->thread.reset();
  if (state_->failure) throw JobError(*state_->failure);
  return std::move(state_->result);
}

}  // namespace gridscope
