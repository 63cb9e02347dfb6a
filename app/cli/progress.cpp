#include "app/cli/progress.hpp"

#include <fmt/format.h>

#include "app/platform/terminal.hpp"

namespace gridscope {

Progress::Progress(bool is_wanted) : is_shown_(is_wanted && errorsGoToATerminal()) {}

Progress::~Progress() {
  if (drawn_ != started_) std::fputs("\r\x1B[K", stderr);
}

void Progress::show(double share, std::string_view doing) {
  constexpr size_t kWidth = 30;
  if (!is_shown_ || Clock::now() - drawn_ < std::chrono::milliseconds(100)) return;
  drawn_ = Clock::now();
  const std::string line =
      fmt::format("\r[{:{}}] {}, {:.0f} s\x1B[K", std::string(size_t(share * kWidth), '#'), kWidth, doing,
                  std::chrono::duration<double>(drawn_ - started_).count());
  std::fputs(line.c_str(), stderr);
}

}  // namespace gridscope
