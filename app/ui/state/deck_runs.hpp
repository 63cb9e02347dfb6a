// Runs the code of each of a deck's steps in turn, in the background, for an export of them all.
#pragma once

#include "app/ui/state/code_runner.hpp"

namespace gridscope {

class DeckRuns {
 public:
  // True once every step has its run, which lasts as long as this does.
  bool update(Deck& deck, double now);
  [[nodiscard]] size_t done() const { return runs_.size(); }
  [[nodiscard]] std::string whyHalted() const { return runner_.whyHalted(); }

 private:
  CodeRunner runner_;
  std::vector<std::shared_ptr<const CodeRun>> runs_;
};

}  // namespace gridscope
