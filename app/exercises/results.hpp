// Keeps what a run leaves in its device buffers, each as it is when it is freed or the program ends.
#pragma once

#include <map>
#include <set>

#include "app/report/exercise.hpp"
#include "app/runner/run_listeners.hpp"

namespace gridscope::exercises {

using namespace runner;

constexpr u64 kMostResultElements = u64{1} << 22;  // in one case

class Results final : public ResultListener {
 public:
  // One that a kernel of the solution wrote.
  struct Written {
    ExpectedBuffer buffer;
    std::string pointer;  // as the host code names it
    Span made_at;
    std::vector<Span> copied_to;  // where that host memory was made
    bool is_changed = false;      // the kernels did more than put back what it held
  };

  // For a solution.
  Results() = default;
  // For a submission, whose buffers are matched with those expected.
  explicit Results(const ExerciseCase& expected) : matches(expected.buffers.size()), expected_(&expected) {}

  void watch(WatchedProgram& program) override;
  void count(const Traffic& launch) override;

  std::vector<Written> written;
  std::vector<std::optional<WrongBuffer>> matches;  // empty where the submission has no such buffer
  Traffic traffic;
  std::optional<Span> early_exit;
  bool is_over_limit = false;

 private:
  struct Tracked {
    Span made_at;
    std::string place;
    std::optional<Written> result;  // once a kernel has written it
    std::optional<size_t> first_contents;
    u32 launch = 0;
    std::string name;
  };

  void noteAllocation(const Run& run, Span where, const Allocation& allocation);
  void noteLaunch(WatchedLaunch& launch);
  void noteCopy(Run& run, const Transfer& transfer);
  void keep(Run& run, Allocation& allocation, Tracked& tracked);
  void match(Run& run, Allocation& allocation, const Tracked& tracked);

  const ExerciseCase* expected_ = nullptr;
  std::map<u32, Tracked> tracked_;  // by allocation
  std::map<std::string, u32> calls_;
  std::set<size_t> matched_by_place_;
  u64 kept_elements_ = 0;
};

}  // namespace gridscope::exercises
