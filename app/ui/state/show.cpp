#include "app/ui/state/show.hpp"

#include "app/launch/parse_numbers.hpp"
#include "app/scene/captions.hpp"
#include "app/scene/code_run.hpp"
#include "app/scene/typed_answer.hpp"

namespace gridscope {

Show::Show(Kind kind, Deck deck, ThemeName theme) : kind_(kind), deck_(std::move(deck)), theme_(theme) {
  load(deck_.step());
}

Show Show::practice(ThemeName theme, Topic topic) {
  Deck deck;
  deck.title = "Practice";
  Show show(Kind::Practice, deck, theme);
  show.topic_ = topic;
  show.forward();
  return show;
}

void Show::load(const Step& step) {
  live = step;
  if (kind_ != Kind::OwnDeck) live.scene.theme = theme_;
  revealed_ = false;
  verdict_ = Verdict::None;
  typed_answer.clear();
}

void Show::reveal() {
  revealed_ = true;
  if (question_.thread) live.scene.selection = question_.thread;
}

bool Show::forward() {
  if (hidesAnswer()) {
    // A clicker's button to blank the screen sends a B, which is no answer.
    typed_answer.find_first_not_of(" bB") == std::string::npos ? reveal() : judge(isRight(typed_answer));
    return true;
  }
  if (kind_ != Kind::Practice) return goTo(deck_.current + 1);
  question_ = makeQuestion(random_, topic_);
  load(question_.step);
  return true;
}

bool Show::back() {
  if (kind_ == Kind::Practice) return false;
  if (live.asks && revealed_) return goTo(deck_.current);
  if (!goTo(deck_.current - 1)) return false;
  revealed_ = true;
  return true;
}

bool Show::goTo(size_t step) {
  if (kind_ == Kind::Practice || step >= deck_.steps.size()) return false;
  edited_code_[deck_.current] = live.scene.code.sources;
  deck_.current = step;

  load(deck_.step());
  if (edited_code_.contains(step)) live.scene.code.sources = edited_code_[step];
  return true;
}

std::optional<Deck> Show::withTypedCode() const {
  std::optional<Deck> typed;
  const auto take = [&](size_t step, const Sources& sources) {
    if (sources == deck_.steps[step].scene.code.sources) return;
    if (!typed) typed = deck_;
    typed->steps[step].scene.code.sources = sources;
  };
  for (const auto& [step, sources] : edited_code_) {
    if (step != deck_.current) take(step, sources);
  }
  take(deck_.current, live.scene.code.sources);
  return typed;
}

void Show::restoreTypedCode(const Deck& typed) {
  for (size_t step = 0; step < std::min(typed.steps.size(), deck_.steps.size()); ++step)
    edited_code_[step] = typed.steps[step].scene.code.sources;
}

void Show::replaceSources(const Sources& before, const Sources& after) {
  for (Step& step : deck_.steps) {
    if (step.scene.code.sources == before) setSources(step.scene, after);
  }
  std::erase_if(edited_code_, [&](const auto& entry) { return entry.second == before; });
  if (live.scene.code.sources == before) setSources(live.scene, after);
}

bool Show::isRight(std::string_view as_typed) const {
  if (kind_ != Kind::Practice) return isAccepted(as_typed, live);
  const std::string typed = withoutWorking(as_typed, !question_.thread);
  if (!question_.thread) return parseWhole(typed, ~Wide(0)) == question_.number;
  constexpr u64 kMissing = kMaxDataExtent + 1;
  if (parseDim3(typed, kMissing, kMaxDataExtent)[live.scene.launch.rank() - 1] == kMissing)
    throw InputError("a coordinate is missing");
  return parseDim3(typed, 0, kMaxDataExtent) == question_.thread;
}

void Show::answer(Dim3 thread) { judge(thread == question_.thread); }

void Show::judge(bool right) {
  verdict_ = right ? Verdict::Right : Verdict::Wrong;
  right_ += right ? 1 : 0;
  ++answers_;
  reveal();
}

}  // namespace gridscope
