#include "app/platform/background_job.hpp"

#include <atomic>
#include <optional>

#include "app/platform/window.hpp"

#ifdef _WIN32
#define NOMINMAX
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#endif

namespace gridscope {

// std::thread cannot be given a stack, and gets only 512 KB on macOS.
class DeepThread {
 public:
  explicit DeepThread(std::function<void()> work) : work_(std::move(work)) {
    constexpr unsigned kStackBytes = 64U << 20;
#ifdef _WIN32
    const auto enter = [](void* self) -> unsigned {
      static_cast<DeepThread*>(self)->work_();
      return 0;
    };
    handle_ = reinterpret_cast<HANDLE>(
        _beginthreadex(nullptr, kStackBytes, enter, this, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
    const bool started = handle_ != nullptr;
#else
    const auto enter = [](void* self) -> void* {
      static_cast<DeepThread*>(self)->work_();
      return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    const bool started = pthread_create(&handle_, &attributes, enter, this) == 0;
    pthread_attr_destroy(&attributes);
#endif
    if (!started) throw JobError("the system could not start a thread");
  }
  DeepThread(const DeepThread&) = delete;
  DeepThread& operator=(const DeepThread&) = delete;

  ~DeepThread() {
#ifdef _WIN32
    WaitForSingleObject(handle_, INFINITE);
    CloseHandle(handle_);
#else
    pthread_join(handle_, nullptr);
#endif
  }

 private:
  std::function<void()> work_;
#ifdef _WIN32
  HANDLE handle_ = nullptr;
#else
  pthread_t handle_{};
#endif
};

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
