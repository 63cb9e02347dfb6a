// The one owner of all that a person has made: the deck in the editor, the decks that it replaced, code that
// was typed in the presenter, the answers to exercises, and the settings.
//
// It holds one promise: whatever was typed is on screen, one Undo away, or in a copy that the person was told
// of. Panels edit step() in place, and keep() sees the result after each frame. All that takes the place of
// something else goes through open, replaceInStep or present.
#pragma once

#include <deque>

#include "app/ui/state/notice.hpp"
#include "app/ui/state/show.hpp"
#include "app/ui/state/workspace.hpp"

namespace gridscope {

class Work {
 public:
  explicit Work(Settings stored, bool is_embedded = false)
      : settings(stored), stored_(std::move(stored)), is_embedded_(is_embedded) {}

  Workspace& workspace() { return workspace_; }
  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  // Null in the editor.
  Show* show() { return show_ ? &*show_ : nullptr; }
  [[nodiscard]] const Show* show() const { return show_ ? &*show_ : nullptr; }
  // What is on screen.
  [[nodiscard]] const Deck& deck() const { return show_ ? show_->deck() : workspace_.deck; }
  Step& step() { return show_ ? show_->live : workspace_.deck.step(); }

  // Ends any show, and puts `next` in the editor. Undo brings back what was there. False, with nothing
  // changed, if that holds typing of which no copy can be kept.
  bool open(Workspace next);
  // Gives each untouched exercise in the editor's deck the code that was last written for it.
  void resumeExercises();
  // For a change that overwrites the step on screen, or its code. It is a step of undo by itself.
  void replaceInStep(const std::function<void(Step&)>& change);
  // These too refuse as open does.
  bool present(Show show);
  bool endShow();

  // Call when no control is held, so that a whole drag is one step.
  void commit();
  void undo();
  void redo();
  [[nodiscard]] bool canUndo() const { return workspace_.history.canUndo() || !earlier_.empty(); }
  [[nodiscard]] bool canRedo() const { return workspace_.history.canRedo() || !later_.empty(); }

  // Stores whatever has changed. A failure becomes news.
  void keep();
  // Code that has been written to source files is safe, even if no copy of it can be kept.
  void noteSaved(const Sources& sources) { saved_code_.steps.emplace_back().scene.code.sources = sources; }
  // Those of other work than what is open here, the latest first.
  [[nodiscard]] std::vector<std::filesystem::path> otherCopies() const;
  // At a start: mentions the copies that closed windows and tabs have left since the last one.
  void tellOfCopies();
  void addFinishedElsewhere() { addFinished(settings, loadSettings()); }
  // What the person must hear, once.
  Notice takeNews() { return std::exchange(news_, {}); }

  // Whether anything has been typed that is in no file; and whether some of that is in no copy either.
  [[nodiscard]] bool hasUnsavedWriting() const;
  [[nodiscard]] bool isAtRisk() const { return !failure_.empty() && hasUnsavedWriting(); }
  // The code for an earlier issue of the exercise on screen. Null if there is none.
  const std::string* earlierAnswer();

  Settings settings;

 private:
  enum class Loss : u8 { Large, Any };

  void keepAll(Loss counts);
  void keepCopy(UnsavedCopy& copy, const Deck& deck, const Deck& safe, bool is_unsaved, Loss counts);
  void keepAnswer();
  [[nodiscard]] bool hasUnsavedTyping() const;
  bool mayLeave(bool only_show);
  void leaveShow();
  void swapWith(std::deque<Workspace>& from, std::deque<Workspace>& to);
  void tell(std::string text, bool is_error = false) { news_.add({std::move(text), is_error, false, true}); }

  Workspace workspace_{{}, {}};
  std::deque<Workspace> earlier_;  // that Undo goes back to, the latest last
  std::deque<Workspace> later_;
  std::optional<Show> show_;
  Settings stored_;
  bool is_embedded_;          // in a course page, so it stores only what is typed there
  bool has_started_ = false;  // until then, there is nothing to go back to
  bool has_asked_to_last_ = false;
  std::optional<Deck> seen_;  // by the last keep
  std::optional<Deck> seen_in_show_;
  Sources kept_answer_;
  Deck saved_code_;
  std::pair<SharedExercise, std::optional<std::string>> earlier_answer_;
  std::string failure_;  // why the last edit is in no copy
  Notice news_;
};

}  // namespace gridscope
