// The worker runs the same module, so a function has the same address there. See app/web/page/jobs.js.
#include "app/platform/background_job.hpp"

#include <emscripten/bind.h>

#include "app/platform/browser/page.hpp"

namespace gridscope {
namespace {

// In the worker. A job is cancelled by ending the whole worker, so it is never asked to stop.
void runJob(std::uintptr_t address, const std::string& request, const emscripten::val& listener) {
  const auto function =
      reinterpret_cast<BackgroundJob::Function>(address);  // NOLINT(performance-no-int-to-ptr)
  try {
    const std::string result = function(request, [&](double progress) {
      listener.call<void>("progress", progress);
      return true;
    });
    listener.call<void>("finish", viewOf(result));
  } catch (const std::bad_alloc&) {
    listener.call<void>("fail", std::string("there is not enough memory"));
  } catch (const std::exception& error) {
    listener.call<void>("fail", std::string(error.what()));
  }
}

}  // namespace

struct BackgroundJob::State {
  emscripten::val job;
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): the desktop keeps the request
BackgroundJob::BackgroundJob(Function function, std::string request) : state_(std::make_unique<State>()) {
  state_->job =
      page().call<emscripten::val>("startJob", reinterpret_cast<std::uintptr_t>(function), viewOf(request));
}

BackgroundJob::~BackgroundJob() { state_->job.call<void>("cancel"); }

bool BackgroundJob::finished() const { return state_->job["finished"].as<bool>(); }

double BackgroundJob::progress() const { return state_->job["progress"].as<double>(); }

std::string BackgroundJob::take() {
  if (const emscripten::val failure = state_->job["failure"]; !failure.isNull())
    throw JobError(failure.as<std::string>());
  return state_->job["result"].as<std::string>();
}

EMSCRIPTEN_BINDINGS(jobs) { emscripten::function("runJob", runJob); }

}  // namespace gridscope
