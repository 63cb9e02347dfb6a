// A deck, a lesson or practice, as presenter mode steps through it. Sliders change a copy of the
// step, so answering a question from the class does not damage the deck.
#pragma once

#include "app/lessons/lessons.hpp"
#include "app/ui/state/unsaved_copies.hpp"

namespace gridscope {

class Show {
 public:
  enum class Kind : std::uint8_t { OwnDeck, Lesson, Practice };
  enum class Verdict : std::uint8_t { None, Right, Wrong };

  // Lessons and practice take on `theme`.
  Show(Kind kind, Deck deck, ThemeName theme);
  static Show practice(ThemeName theme, Topic topic = Topic::All);

  // Judges a typed answer, reveals a hidden one, or else moves on. True if what is shown changed. Throws
  // InputError if the text is not an answer at all.
  bool forward();
  bool back();
  bool goTo(size_t step);
  // Practice only.
  void answer(Dim3 thread);

  // The deck with the code that has been typed into its steps. Empty if there is none.
  [[nodiscard]] std::optional<Deck> withTypedCode() const;
  // Takes that back, after a reload.
  void restoreTypedCode(const Deck& typed);
  // For a file that has changed on disk, which is no typing.
  void replaceSources(const Sources& before, const Sources& after);

  // Whether letters go to the answer, and are no shortcuts.
  [[nodiscard]] bool awaitsTyping() const { return hidesAnswer() && takesAnswer(); }

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const Deck& deck() const { return deck_; }
  [[nodiscard]] bool hidesAnswer() const { return live.asks && !revealed_; }
  [[nodiscard]] bool takesAnswer() const { return kind_ == Kind::Practice || !live.accepts.empty(); }
  [[nodiscard]] Topic topic() const { return topic_; }
  [[nodiscard]] bool atEnd() const {
    return kind_ != Kind::Practice && !hidesAnswer() && deck_.current + 1 == deck_.steps.size();
  }
  [[nodiscard]] bool wantsThread() const { return question_.thread.has_value(); }
  // A question in practice is about one thread, and any other question needs one.
  [[nodiscard]] bool letsSelect(std::optional<Dim3> cell) const {
    return kind_ != Kind::Practice && (cell || !live.asks);
  }

  [[nodiscard]] Verdict verdict() const { return verdict_; }
  [[nodiscard]] int rightAnswers() const { return right_; }
  [[nodiscard]] int answers() const { return answers_; }

  Step live;
  bool blanked = false;
  bool linked = false;  // someone else made it, so its answers are not the viewer's to stumble on
  std::string typed_answer;
  UnsavedCopy copy;  // of the deck with its typed code

 private:
  void load(const Step& step);
  [[nodiscard]] bool isRight(std::string_view typed) const;
  void judge(bool right);
  void reveal();

  Kind kind_;
  Deck deck_;
  std::map<size_t, Sources> edited_code_;  // by step. Typing is too much work to lose to a click
  ThemeName theme_;
  bool revealed_ = false;

  std::mt19937_64 random_{std::random_device()()};
  Question question_;
  Topic topic_ = Topic::All;
  Verdict verdict_ = Verdict::None;
  int right_ = 0;
  int answers_ = 0;
};

}  // namespace gridscope
