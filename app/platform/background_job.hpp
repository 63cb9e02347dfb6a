// Long work that must not block the window: on a thread on the desktop, and in a browser in a Web Worker
// with a module of its own. So a job shares nothing with its caller but bytes in and out.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gridscope {

// The job threw, or ran out of memory or stack. The message is a lowercase clause.
struct JobError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class BackgroundJob {
 public:
  // A job calls this every few milliseconds with any measure of its progress, and returns soon after a false.
  using KeepGoing = std::function<bool(double progress)>;
  // It must not use the window, files, or any variable that the caller has set. What it keeps for the next
  // job may be lost. A browser lets it nest only a few thousand calls.
  using Function = std::string (*)(std::string_view request, const KeepGoing& keep_going);

  // Starts at once, and is cheap enough to do after every keystroke.
  BackgroundJob(Function function, std::string request);
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  // Cancels the job, if it is still running.
  ~BackgroundJob();

  // The window is woken when this turns true, but not for progress.
  [[nodiscard]] bool finished() const;
  // The latest that the job has reported, or 0.
  [[nodiscard]] double progress() const;
  // What the function returned. Call it once, after it has finished. Throws JobError.
  std::string take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridscope
