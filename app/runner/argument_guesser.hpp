// What a kernel's parameters are when nobody says: guesses from their names and the data's extent.
#pragma once

#include <string>
#include <vector>

#include "app/lang/types.hpp"

namespace gridscope::runner {

struct Tie {
  u64 value = 0;
  std::string follows;  // "data width"
};

class ArgumentGuesser {
 public:
  // `numbers` are the names of its whole-number parameters, and `rank` is how many axes it uses.
  ArgumentGuesser(Dim3 data, const std::vector<std::string>& numbers, int rank);

  [[nodiscard]] Tie scalar(const std::string& name, const lang::Type& type) const;
  // The values that the scalars got, where those are sizes.
  void learn(const std::string& name, u64 value);
  // In items of the pointer's type. `place` counts the kernel's pointers from 0.
  [[nodiscard]] Tie buffer(const std::string& name, size_t place) const;

 private:
  enum class Role : u8 { None, Width, Height, Depth, Count, Side, Inner, Pitch, Bins, Channels, Offset };

  [[nodiscard]] Role roleOf(const std::string& name) const;

  Dim3 data_;
  int rank_;
  bool has_rows_ = false;
  std::map<Role, u64> known_;
};

}  // namespace gridscope::runner
