// A register of device code: one value for each lane, in the cheapest form that holds them.
#pragma once

#include "app/engine/frames.hpp"
#include "app/engine/patterns.hpp"

namespace gridscope::engine {

struct Register {
  // Unless it varies, a lane's value is `bits`, plus that of the pattern if there is one.
  u64 bits = 0;
  const Pattern* pattern = nullptr;
  bool varies = false;
  FromSkippedWork from_skipped;
  bool has_overflow_delta = false;
  bool has_undefined = false;
  // These go by lane, and count only if the flags above say so. They keep their memory from one value to the
  // next.
  std::vector<u64> values;
  std::vector<u64> overflow_delta;  // how far each value is from the exact one, after a 32-bit index wrapped
  std::vector<UndefinedTag> tags;

  // Makes it one plain number.
  void set(u64 value, const Pattern* plus = nullptr) {
    bits = value;
    pattern = plus;
    varies = has_overflow_delta = has_undefined = false;
    from_skipped = false;
  }
  [[nodiscard]] bool isUniform() const { return !varies && pattern == nullptr; }
  [[nodiscard]] u64 operator[](u32 lane) const {
    return varies ? values[lane] : pattern != nullptr ? bits + u64(pattern->values[lane]) : bits;
  }
  [[nodiscard]] u64 overflowDeltaAt(u32 lane) const { return has_overflow_delta ? overflow_delta[lane] : 0; }
  [[nodiscard]] UndefinedTag tagAt(u32 lane) const { return has_undefined ? tags[lane] : 0; }
};

using DeviceFrame = Frame<Register>;

}  // namespace gridscope::engine
