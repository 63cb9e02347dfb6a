// The libFuzzer target for the compiler and the engine. run.sh builds and runs it.
#include "app/trace/check.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  using namespace gridscope;
  Request request{.files = {{"fuzz.cu", {reinterpret_cast<const char*>(data), size}}},
                  .grid = {2, 1, 1},
                  .block = {8, 5, 1},
                  .data = {13, 5, 1},
                  .shared_bytes = 256,
                  .focus = Focus{.thread = Dim3{3, 1, 0}}};
  request.runs_main = request.files[0].text.find("main") != std::string::npos;
  // Long runs are cut off as the next edit would cut them off. Compiling cannot be, so it must end by itself.
  int reports = 0;
  check(request, [&](double) { return ++reports < 3; });
  return 0;
}
