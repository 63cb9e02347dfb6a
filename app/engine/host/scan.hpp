// What scanf makes of its input.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "app/report/source.hpp"

namespace gridscope::engine {

struct Scanned {
  int result = 0;  // how many were assigned, or -1 if the input ended before the first
  size_t used = 0;
  bool has_ended = false;
};

// `assign` gets the bytes for each argument in turn.
Scanned scan(std::string_view input, std::string_view format,
             const std::function<void(std::string_view)>& assign);

}  // namespace gridscope::engine
