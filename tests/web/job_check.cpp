// Drives the browser's BackgroundJob for jobs.test.mjs, in a module of its own.
#include <emscripten/bind.h>

#include <array>
#include <optional>

#include "app/platform/browser/worker.hpp"

namespace gridscope {
namespace {

std::optional<BackgroundJob> job;

// NOLINTNEXTLINE(readability-non-const-parameter): it is volatile so that each frame is kept
int descend(int depth, volatile char* above) {
  std::array<volatile char, 1024> frame{};
  frame[0] = *above;
  return depth == 0 ? 0 : descend(depth - 1, frame.data()) + frame[0];
}

std::string work(std::string_view request, const BackgroundJob::KeepGoing& keep_going) {
  if (request == "throw") throw std::logic_error("no luck");
  while (request == "spin" && keep_going(42)) {
  }
  volatile char one = 1;
  if (request.starts_with("descend "))
    return std::to_string(descend(std::stoi(std::string(request.substr(8))), &one));
  return {request.rbegin(), request.rend()};
}

void start(const std::string& request) { job.emplace(work, request); }
bool finished() { return job->finished(); }
double progress() { return job->progress(); }

std::string take() {
  try {
    return job->take();
  } catch (const JobError& error) {
    return std::string("JobError: ") + error.what();
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(check) {
  emscripten::function("runJob", runInWorker<work>);
  emscripten::function("start", start);
  emscripten::function("finished", finished);
  emscripten::function("progress", progress);
  emscripten::function("take", take);
}

}  // namespace gridscope
