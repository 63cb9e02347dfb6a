#pragma once

#include <deque>

#include "app/scene/deck.hpp"

namespace gridscope {

// Whether two decks differ in more than where the user is looking: the step, camera, selection,
// picks, tab and theme.
bool differsByAnEdit(const Deck& a, const Deck& b);

// Whether it was made to be shown: it has steps, a title, a caption or a question.
bool isPresentation(const Deck& deck);
// Whether one holds work that the other lacks. In a presentation, where each step looks is part of the work.
bool differsInContent(const Deck& a, const Deck& b);

// Undo and redo. Looking around is not an edit, and is not undone.
class History {
 public:
  explicit History(const Deck& deck) : states_{deck} {}

  // True if there was an edit to take as a step.
  bool commit(const Deck& deck);
  void forgetRedo() { states_.resize(current_ + 1); }
  void undo(Deck& deck);
  void redo(Deck& deck);
  [[nodiscard]] bool canUndo() const { return current_ > 0; }
  [[nodiscard]] bool canRedo() const { return current_ + 1 < states_.size(); }

 private:
  void restore(Deck& deck) const;

  std::deque<Deck> states_;
  size_t current_ = 0;
};

}  // namespace gridscope
