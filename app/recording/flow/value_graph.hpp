// Which values were made from which. Only those that stem from memory are in it.
#pragma once

#include <string_view>
#include <vector>

#include "app/report/source.hpp"

namespace gridscope::recording {

using ValueId = u32;  // a node of the graph, or 0 for a value that stems from no element

struct ValueGraph {
  static constexpr size_t kMostNodes = 4'000'000;

  // An element as the launch found it, or as a thread left it.
  struct Place {
    u32 buffer = 0;
    u32 step = 0;  // in its block's timeline, if that is recorded
    i64 element = 0;
    u64 block = 0;  // that stored it, or first read it
    bool is_stored = false;
  };

  // Its inputs come before it.
  struct Node {
    ValueId a = 0;
    ValueId b = 0;
    u32 place = 0;         // 0 for an operation
    u8 operation = 0;      // in kOperations
    bool is_used = false;  // as an index or a condition, or printed
  };

  static constexpr std::string_view kOperations[] = {"+", "-", "×", "/", "max", "min", "f"};
  enum Operation : u8 { Add, Subtract, Multiply, Divide, Most, Least, Other };

  std::vector<Node> nodes{1};
  std::vector<Place> places{1};
  bool is_cut = false;
};

}  // namespace gridscope::recording
