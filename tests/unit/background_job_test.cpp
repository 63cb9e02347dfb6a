#include "app/platform/background_job.hpp"

#include <gmock/gmock.h>

#include <array>
#include <thread>

namespace gridscope {
namespace {

using KeepGoing = BackgroundJob::KeepGoing;

std::string resultOf(BackgroundJob::Function function, std::string request) {
  BackgroundJob job(function, std::move(request));
  while (!job.finished()) std::this_thread::yield();
  return job.take();
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is volatile so that each frame is kept
int descend(int depth, volatile char* above) {
  std::array<volatile char, 1024> frame{};
  frame[0] = *above;
  return depth == 0 ? 0 : descend(depth - 1, frame.data()) + frame[0];
}

TEST(BackgroundJob, TakesBytesAndGivesBytes) {
  const auto reverse = [](std::string_view in, const KeepGoing&) {
    return std::string(in.rbegin(), in.rend());
  };
  EXPECT_EQ(resultOf(reverse, std::string("a\0\xff", 3)), std::string("\xff\0a", 3));
}

TEST(BackgroundJob, ReportsProgressAndEndsWhenDestroyed) {
  const BackgroundJob job(
      [](std::string_view, const KeepGoing& keep_going) {
        while (keep_going(42)) std::this_thread::yield();
        return std::string();
      },
      "");
  while (job.progress() != 42) std::this_thread::yield();
  EXPECT_FALSE(job.finished());
}

TEST(BackgroundJob, PassesOnAFailure) {
  const auto fail = [](std::string_view, const KeepGoing&) -> std::string {
    throw std::logic_error("no luck");
  };
  EXPECT_THAT([&] { resultOf(fail, ""); }, testing::ThrowsMessage<JobError>(testing::StrEq("no luck")));
}

TEST(BackgroundJob, HasMoreStackThanAnOrdinaryThread) {
  const auto recurse = [](std::string_view, const KeepGoing&) {
    volatile char one = 1;
    return std::to_string(descend(12000, &one));
  };
  EXPECT_EQ(resultOf(recurse, ""), "12000");
}

}  // namespace
}  // namespace gridscope
