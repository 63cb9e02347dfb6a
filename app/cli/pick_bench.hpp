// Times the questions that the Code tab asks of a recording.
#pragma once

#include <string>
#include <vector>

namespace gridscope {

struct PickTiming {
  std::string program;
  double run_ms = 0;      // main, once
  double thread_ms = 0;   // a thread of another block, with that block's timeline
  double element_ms = 0;  // an element of the result, with its flow
  double step_ms = 0;     // laying out another place on the timeline
  double scroll_ms = 0;   // another part of every long buffer, which the window asks for after a distant pick
};

std::vector<PickTiming> measurePicks(int repeats);

}  // namespace gridscope
