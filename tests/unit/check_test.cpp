// What the window relies on in the checker. tests/cli has its results.
#include <gtest/gtest.h>

#include "app/recording/recorded_run.hpp"

namespace gridscope {
namespace {

TEST(Check, CanBeCanceledWhereverCodeRuns) {
  const std::string kernel = "__global__ void k(int* a) { while (a[0] == 0) a[1]++; }";
  for (const char* main :
       {"int main() { int* a; cudaMalloc(&a, 8); k<<<1, 1>>>(a); }", "int main() { while (true) {} }",
        "int main() { undeclared = 1; while (true) {} }"}) {
    int asked = 0;
    const Request request{.files = {{"a.cu", kernel + main}}, .runs_main = true};
    EXPECT_FALSE(RecordedRun().answer(request, [&](double) { return ++asked < 3; })) << main;
    EXPECT_EQ(asked, 3) << main;
  }
}

}  // namespace
}  // namespace gridscope
