// Keeps a run of the scene's code up to date in the background, and the last one at hand meanwhile.
#pragma once

#include "app/platform/background_job.hpp"
#include "app/scene/code_run.hpp"
#include "app/scene/deck.hpp"

namespace gridscope {

class CodeRunner {
 public:
  // Takes a finished run, and starts the one that the step now calls for. `now` is in seconds, and `place`
  // tells one step from another. True if there is something new to draw.
  bool update(Step& step, double now, size_t place);
  // Until the next edit, or `resume`.
  void cancel();
  void resume() { halted_.reset(); }
  // With nothing sampled, until the code or its launch changes.
  void runWhole() { whole_ = running_; }
  // For when other work is opened.
  void forget() { *this = {}; }

  // Either may be null, or a little behind the scene.
  [[nodiscard]] const std::shared_ptr<const CodeRun>& latest() const { return latest_; }
  // The latest whose launch is known, so that a half-typed line does not blank the picture.
  [[nodiscard]] const std::shared_ptr<const CodeRun>& drawn() const { return drawn_; }

  [[nodiscard]] bool isRunning() const { return job_ != nullptr; }
  [[nodiscard]] bool hasCaughtUp() const { return !job_ && !halted_ && latest_ && latest_->hasThreads(); }
  // Empty until a run has taken long enough to notice.
  [[nodiscard]] std::optional<double> progress() const {
    return slow_ ? std::optional(job_->progress()) : std::nullopt;
  }
  // Why the scene has no run and none is coming. Empty if that is not so.
  [[nodiscard]] std::string whyHalted() const { return halted_ ? why_halted_ : ""; }

 private:
  [[nodiscard]] bool looksElsewhere(const CodeQuery& wanted) const;
  void collect();
  void halt(std::string why);

  std::shared_ptr<const CodeRun> latest_;
  std::shared_ptr<const CodeRun> drawn_;
  size_t place_ = 0;
  bool of_another_step_ = false;
  std::unique_ptr<BackgroundJob> job_;
  CodeQuery running_;
  double started_at_ = 0;
  bool slow_ = false;
  std::optional<CodeQuery> halted_;
  std::optional<CodeQuery> whole_;
  std::string why_halted_;
};

}  // namespace gridscope
