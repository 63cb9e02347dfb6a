// The host expressions behind a launch's shape or an allocation's size, and the known mistakes in them.
#pragma once

#include "app/engine/run.hpp"

namespace gridscope::trace {

// A definition, as it last ran.
struct Origin {
  const lang::Definition* definition = nullptr;
  u64 bits = 0;
  Dim3 dim3;
  bool left_remainder = false;
};

struct LaunchOrigins {
  std::vector<Origin> grid;
  std::vector<Origin> block;
};

class Origins {
 public:
  explicit Origins(Run& run) : run_(run) {}

  void record(const lang::Definition& definition, u64 bits, bool left_remainder);
  [[nodiscard]] LaunchOrigins ofLaunch() const {
    return {behind(lang::kGridSubject), behind(lang::kBlockSubject)};
  }
  [[nodiscard]] std::vector<Derivation> derivations(const LaunchOrigins& origins) const;
  // For the size that was just given to this call, if it may be a count of elements or a pointer's size.
  [[nodiscard]] std::optional<SuspectSize> suspectSize(std::string_view function, Span call) const;
  // Adds their causes to the launch's findings.
  void explain(LaunchReport& launch, const LaunchOrigins& origins) const;

 private:
  [[nodiscard]] std::vector<Origin> behind(u32 subject) const;

  Run& run_;
  std::map<u32, std::vector<Origin>> latest_;  // by subject: its last whole definition, and parts since
};

Dim3 readDim3(Memory& memory, u64 pointer);

}  // namespace gridscope::trace
