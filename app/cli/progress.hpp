// A bar on standard error, if that is a terminal. It goes when the work ends.
#pragma once

#include <chrono>
#include <string_view>

namespace gridscope {

class Progress {
 public:
  explicit Progress(bool is_wanted);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(double share, std::string_view doing);

 private:
  using Clock = std::chrono::steady_clock;

  bool is_shown_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_ = started_;
};

}  // namespace gridscope
