// Computes with registers, for the lanes that are running.
#pragma once

#include "app/engine/device/register.hpp"
#include "app/engine/math.hpp"

namespace gridscope::engine {

// Each operation gives `out` a value for the running lanes, and may leave anything in the others. `out` is
// never one of the operands. It is from skipped work, or undefined, where one of them is.
class LaneArithmetic {
 public:
  explicit LaneArithmetic(Budget& budget) : budget_(budget) {}
  LaneArithmetic(const LaneArithmetic&) = delete;
  LaneArithmetic& operator=(const LaneArithmetic&) = delete;
  ~LaneArithmetic() { budget_.giveBack(taken_); }

  // For a launch. Registers of the last one must not be used again.
  void reset(Dim3 block);
  void activate(const LaneSet& lanes) { active_.assign(lanes, warps()); }
  [[nodiscard]] const ActiveLanes& active() const { return active_; }
  [[nodiscard]] u32 blockLanes() const { return block_lanes_; }
  [[nodiscard]] u32 warps() const { return (block_lanes_ + kWarpSize - 1) / kWarpSize; }
  [[nodiscard]] const Pattern* flatPattern() const { return patterns_.flat(); }

  void threadIdx(Register& out, int axis);
  void copy(Register& out, const Register& a);
  void binary(Register& out, lang::Arithmetic operation, lang::Scalar scalar, const Register& a,
              const Register& b);
  void multiplyAdd(Register& out, bool single, const Register& a, const Register& b, const Register& c);
  void convert(Register& out, const lang::Operation& conversion, const Register& a);
  void widen(Register& out, lang::Scalar scalar, const Register& a);
  void narrow(Register& out, const Register& a);
  void select(Register& out, const Register& test, const Register& yes, const Register& no);
  // base + index * scale, as a pointer.
  void offset(Register& out, const Register& base, const Register& index, u64 scale);
  void callPure(Register& out, PureFunction function, bool single, const Register& a, const Register& b,
                const Register& c);
  // Adds what `from` has of skipped work and of undefined lanes.
  void inherit(Register& out, const Register& from) {
    out.from_skipped |= from.from_skipped;
    if (from.has_undefined) [[unlikely]]
      inheritTags(out, from);
  }
  // Marks a lane's value as undefined, unless it already is.
  void tag(Register& out, u32 lane, UndefinedTag tag) const;

  // The running lanes that hold 1. All hold 0 or 1.
  LaneSet whereTrue(const Register& test);
  // Gives the running lanes of `to` their values in `from`, which may be spoiled.
  void assign(Register& to, Register& from, bool keeps_other_lanes);

  // Makes it vary, and gives its values to be filled in by lane.
  u64* varying(Register& out);
  // The values of the running lanes, one after another. They last until the next call with the same `spare`,
  // which is from 0 to 2.
  lang::Operand byPosition(const Register& reg, size_t spare);

 private:
  [[nodiscard]] bool isOneNumber(const Register& reg) const {
    return reg.isUniform() || active_.count() == 1;
  }
  // Lanes between the running ones are computed too, unless there are many of them.
  [[nodiscard]] bool isSparse() const { return active_.span() > 6 * active_.count(); }
  // From the first running lane to the last.
  lang::Operand bySpan(const Register& reg, size_t spare, bool must_vary = false);
  void apply(Register& out, const lang::Operation& operation, const Register& a, const Register& b,
             bool is_slow);
  bool setLinear(Register& out, const Register& a, u64 times, const Register* plus);
  bool followPatterns(Register& out, lang::Arithmetic operation, lang::Scalar scalar, const Register& a,
                      const Register& b);
  u64* overflowDeltasOf(Register& out) const;
  void inheritTags(Register& out, const Register& from);

  Budget& budget_;
  u64 taken_ = 0;  // by the registers' values
  Dim3 block_;
  u32 block_lanes_ = 1;
  Patterns patterns_;
  ActiveLanes active_;
  std::array<std::vector<u64>, 3> spares_;
};

}  // namespace gridscope::engine
