// The worker has a module of its own, which is linked with the one function that it runs. See
// app/web/page/jobs.js.
#include "app/platform/background_job.hpp"

#include "app/platform/browser/page.hpp"

namespace gridscope {

struct BackgroundJob::State {
  emscripten::val job;
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): the desktop keeps the request
BackgroundJob::BackgroundJob(Function /*function*/, std::string request) : state_(std::make_unique<State>()) {
  state_->job = page().call<emscripten::val>("startJob", viewOf(request));
}

BackgroundJob::~BackgroundJob() { state_->job.call<void>("cancel"); }

bool BackgroundJob::finished() const { return state_->job["finished"].as<bool>(); }

double BackgroundJob::progress() const { return state_->job["progress"].as<double>(); }

std::string BackgroundJob::take() {
  if (const emscripten::val failure = state_->job["failure"]; !failure.isNull())
    throw JobError(failure.as<std::string>());
  return state_->job["result"].as<std::string>();
}

}  // namespace gridscope
