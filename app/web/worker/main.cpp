// The entry point of the module that a worker runs.
#include <emscripten/bind.h>

#include "app/platform/browser/worker.hpp"
#include "app/recording/run_code.hpp"

EMSCRIPTEN_BINDINGS(interpreter) {
  emscripten::function("runJob", gridscope::runInWorker<gridscope::checkOnWire>);
}
