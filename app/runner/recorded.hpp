// A run that has ended, with all that its launches need to run again.
#pragma once

#include "app/runner/device/launch_starts.hpp"
#include "app/runner/run_listeners.hpp"

namespace gridscope::runner {

struct Recorded {
  Request request;
  std::unique_ptr<lang::Program> host;
  std::unique_ptr<lang::Program> device;  // if __CUDA_ARCH__ makes it differ
  LaunchStarts starts;
  Report report;
  const lang::Function* kernel = nullptr;  // if it ran with no main
  u64 work = 0;
};

// Compiles it and runs it with every check on. The same request always gives the same report. Throws
// Cancelled.
std::unique_ptr<Recorded> runOnce(const Request& request, const KeepGoing& keep_going,
                                  ResultListener* results = nullptr);

}  // namespace gridscope::runner
