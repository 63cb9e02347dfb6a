#include "app/ui/state/work.hpp"

#include <algorithm>

#include "app/launch/parse_numbers.hpp"
#include "app/platform/browser.hpp"
#include "app/scene/writing.hpp"
#include "app/ui/state/exercise_progress.hpp"

namespace gridscope {
namespace {

constexpr size_t kMostEarlier = 10;
constexpr size_t kLargeText = 40;  // bytes; deleting less is ordinary editing
constexpr const char* kKept = "Your unsaved edits are kept under File, Unsaved work.";

// With one scene there is no deck to protect, and the lecturer expects to carry on from where the show is.
bool editsTheDeck(const Show& show) {
  return show.kind() == Show::Kind::OwnDeck && show.deck().steps.size() == 1;
}

// The texts of `before` that are neither in `after` nor safe.
std::vector<std::string_view> writingLost(const Deck& before, const Deck& after, const Deck& safe) {
  const std::vector<std::string_view> unsaved = writingMissingFrom(safe, before);
  std::vector<std::string_view> lost = writingMissingFrom(after, before);
  std::erase_if(lost, [&](std::string_view text) { return std::ranges::count(unsaved, text) == 0; });
  return lost;
}

}  // namespace

void Work::keepCopy(UnsavedCopy& copy, const Deck& deck, const Deck& safe, bool is_unsaved, Loss counts) {
  // A copy that holds writing which is gone now stays as it is, and a new one begins.
  const std::vector<std::string_view> added = writingMissingFrom(copy.held(), deck);
  const auto is_gone = [&](std::string_view text) {
    const auto is_other = [&](std::string_view now) { return isOtherText(text, now); };
    return counts == Loss::Any || (text.size() >= kLargeText && std::ranges::all_of(added, is_other));
  };
  if (copy.file() && std::ranges::any_of(writingLost(copy.held(), deck, safe), is_gone)) {
    copy = {};
    tell("What you had written is kept under File, Unsaved work.");
  }
  const bool has_writing = !writingMissingFrom(safe, deck).empty();
  if (!is_unsaved || (is_embedded_ && !has_writing)) return copy.discard(deck);
  copy.keep(deck, subjectOf(deck, &copy == &workspace_.copy ? workspace_.file() : std::nullopt));
  if constexpr (kInBrowser) {
    if (has_writing && !std::exchange(has_asked_to_last_, true)) askForLastingStorage();
  }
}

// Only edits count, so that looking at someone's finished file does not replace one's own work.
void Work::keepAnswer() {
  const Scene& scene = step().scene;
  if (!hasAnswer(scene)) kept_answer_ = {};
  if (!hasAnswer(scene) || scene.code.sources == kept_answer_) return;
  const Deck safe = show_ && !editsTheDeck(*show_) ? show_->deck() : workspace_.inFiles();
  if (writingMissingFrom(safe, {.steps = {{.scene = scene}}}).empty()) return;
  keepProgress(*scene.code.exercise, scene.code.sources.files()[0].text);
  kept_answer_ = scene.code.sources;
}

void Work::keepAll(Loss counts) {
  std::optional<Deck> typed = show_ ? show_->withTypedCode() : std::nullopt;
  if (show_ && editsTheDeck(*show_)) {
    if (show_->live.scene.code.sources != workspace_.deck.step().scene.code.sources)
      workspace_.deck.step() = show_->live;
    typed.reset();
  }
  const bool is_unsaved = workspace_.hasUnsavedEdits();
  const bool deck_changed =
      !seen_ || differsInContent(workspace_.deck, *seen_) || (!is_unsaved && workspace_.copy.file());
  const bool show_changed =
      typed.has_value() != seen_in_show_.has_value() || (typed && typed->steps != seen_in_show_->steps);
  if (!deck_changed && !show_changed) return;
  seen_ = workspace_.deck;
  seen_in_show_ = typed;
  failure_.clear();
  try {
    const bool had_copy = workspace_.copy.file().has_value();
    keepCopy(workspace_.copy, workspace_.deck, workspace_.inFiles(), is_unsaved, counts);
    if (had_copy || workspace_.copy.file())
      settings.unsaved = workspace_.copy.file() ? workspace_.unsavedWork() : UnsavedWork{};
    if (show_) keepCopy(show_->copy, typed.value_or(show_->deck()), show_->deck(), typed.has_value(), counts);
    keepAnswer();
  } catch (const FileError& error) {
    failure_ = error.what();
  } catch (const InputError& error) {
    failure_ = error.what();
  }
  if (!failure_.empty())
    tell("Your edits are not being kept: " + failure_ + ". So save your work before you leave.", true);
}

void Work::keep() {
  has_started_ = true;
  keepAll(Loss::Large);
  if (settings == stored_ || is_embedded_) return;
  try {
    saveChanges(std::exchange(stored_, settings), settings);
  } catch (const FileError& error) {
    if (failure_.empty())
      tell("Your settings and finished lessons are not being kept: " + std::string(error.what()) + ".", true);
  }
}

// In a show that leaves the deck alone.
bool Work::hasUnsavedTyping() const {
  const std::optional<Deck> typed = show_ && !editsTheDeck(*show_) ? show_->withTypedCode() : std::nullopt;
  return typed && !writingLost(*typed, saved_code_, show_->deck()).empty();
}

bool Work::hasUnsavedWriting() const {
  return hasUnsavedTyping() || !writingLost(workspace_.deck, saved_code_, workspace_.inFiles()).empty();
}

// It writes again even if nothing has changed, since another window may have deleted the copy.
bool Work::mayLeave(bool only_show) {
  if (!has_started_) return true;
  const Notice before = news_;
  seen_.reset();
  keepAll(Loss::Large);
  if (failure_.empty()) return true;
  news_ = before;
  // Sliders are quickly set again, and a show that edits the deck leaves its code there.
  if (!(only_show ? hasUnsavedTyping() : hasUnsavedWriting())) return true;
  tell("What you typed would be lost: " + failure_ + ". Save it first with Ctrl+S, or undo it.", true);
  return false;
}

void Work::leaveShow() {
  if (!show_) return;
  if (show_->kind() == Show::Kind::OwnDeck) workspace_.deck.current = show_->deck().current;
  if (editsTheDeck(*show_)) workspace_.deck.step() = show_->live;
  if (show_->copy.file()) tell("The code that you typed while presenting is kept under File, Unsaved work.");
  show_.reset();
  seen_in_show_.reset();
}

bool Work::endShow() {
  if (!mayLeave(true)) return false;
  leaveShow();
  return true;
}

bool Work::present(Show show) {
  if (show_ && !endShow()) return false;
  show_ = std::move(show);
  return true;
}

bool Work::open(Workspace next) {
  if (!mayLeave(false)) return false;
  leaveShow();
  if (has_started_) {
    mayLeave(false);  // the show may have changed the scene
    if (workspace_.copy.file() && failure_.empty()) tell(kKept);
    if (workspace_.copy.file()) settings.unsaved = {};
    commit();
    workspace_.history.forgetRedo();  // so that Redo after an Undo comes back here
    earlier_.push_back(std::move(workspace_));
    if (earlier_.size() > kMostEarlier) earlier_.pop_front();
    later_.clear();
  }
  workspace_ = std::move(next);
  seen_.reset();
  earlier_answer_.first = {};
  earlier_answer_.second.reset();
  return true;
}

void Work::replaceInStep(const std::function<void(Step&)>& change) {
  keepAll(Loss::Large);
  commit();
  change(step());
  keepAll(Loss::Any);
  commit();
}

void Work::commit() {
  if (workspace_.history.commit(workspace_.deck)) later_.clear();
}

void Work::swapWith(std::deque<Workspace>& from, std::deque<Workspace>& to) {
  if (from.empty() || !mayLeave(false)) return;
  if (workspace_.copy.file() && failure_.empty()) tell(kKept);
  to.push_back(std::exchange(workspace_, std::move(from.back())));
  from.pop_back();
  settings.unsaved = {};
  seen_.reset();
}

void Work::undo() {
  commit();
  workspace_.history.canUndo() ? workspace_.history.undo(workspace_.deck) : swapWith(earlier_, later_);
}

void Work::redo() {
  commit();
  workspace_.history.canRedo() ? workspace_.history.redo(workspace_.deck) : swapWith(later_, earlier_);
}

void Work::resumeExercises() {
  for (Step& step : workspace_.deck.steps) {
    Code& code = step.scene.code;
    if (!code.exercise || code.sources.empty() || hasAnswer(step.scene)) continue;
    if (std::optional<std::string> answer = progressOn(*code.exercise)) {
      code.sources = code.sources.withText(0, std::move(*answer));
      tell("This is where you left off. Start again brings back the blank exercise.");
    } else if (progressOnEarlierIssue(*code.exercise)) {
      tell(
          "You wrote code for an earlier version of this exercise. It is kept: “Use my earlier code” brings "
          "it in.");
    }
  }
  // It is part of what was opened, so that one Undo goes back to what was there before.
  workspace_.history = History(workspace_.deck);
}

const std::string* Work::earlierAnswer() {
  auto& [exercise, code] = earlier_answer_;
  if (const SharedExercise& shown = step().scene.code.exercise; exercise != shown) {
    exercise = shown;
    code = shown ? progressOnEarlierIssue(*shown) : std::nullopt;
  }
  return code ? &*code : nullptr;
}

void Work::tellOfCopies() {
  if (is_embedded_) return;
  const std::vector<DatedFile> copies = unsavedCopies();
  const auto is_news = [&](const DatedFile& copy) {
    const bool is_on_screen =
        copy.path == workspace_.copy.file() || (show_ && copy.path == show_->copy.file());
    return !is_on_screen &&
           (copy.written > settings.copies_told || copy.path == toPath(settings.unsaved.copy));
  };
  if (std::ranges::any_of(copies, is_news))
    tell(workspace_.copy.file() ? "Other unsaved edits are kept under File, Unsaved work." : kKept);
  if (!copies.empty()) settings.copies_told = copies.front().written;
  // Work that gave way to something else is not picked up again unasked.
  if (!workspace_.copy.file()) settings.unsaved = {};
}

std::vector<std::filesystem::path> Work::otherCopies() const {
  std::vector<std::filesystem::path> copies;
  for (const DatedFile& copy : unsavedCopies()) {
    if (copy.path != workspace_.copy.file()) copies.push_back(copy.path);
  }
  return copies;
}

}  // namespace gridscope
