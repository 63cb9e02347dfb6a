// The worker's half of a BackgroundJob.
#pragma once

#include "app/platform/background_job.hpp"
#include "app/platform/browser/page.hpp"

namespace gridscope {

// A job is cancelled by ending the whole worker, so it is never asked to stop.
template <BackgroundJob::Function kFunction>
void runInWorker(const std::string& request, const emscripten::val& listener) {
  try {
    const std::string result = kFunction(request, [&](double progress) {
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

}  // namespace gridscope
