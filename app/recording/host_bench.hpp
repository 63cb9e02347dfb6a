// Times host loops in the interpreter, beside the same loops as this program's compiler builds them with -O2.
#pragma once

#include <string>
#include <vector>

namespace gridscope {

struct HostTiming {
  std::string name;
  double interpreted_ms = 0;
  double compiled_ms = 0;
};

std::vector<HostTiming> measureHostLoops(int repeats);

}  // namespace gridscope
