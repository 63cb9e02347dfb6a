#include "app/ui/state/actions.hpp"

#include <imgui.h>

#include "app/editor/source_text.hpp"
#include "app/figure/link.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/platform/browser.hpp"
#include "app/platform/files.hpp"
#include "app/scene/writing.hpp"
#include "app/ui/state/exercise_actions.hpp"
#include "app/ui/state/source_files.hpp"
#include "app/ui/state/source_opening.hpp"

namespace gridscope {
namespace {

void showNewWorkspace(Session& session) {
  session.runner.forget();
  session.editing_deck = session.workspace().deck.steps.size() > 1;
  session.notice = {};
}

void stepHistory(Session& session, void (Work::*step)()) {
  const Scene& first = session.scene();
  const Sources before = sourcesOf(first);
  const bool was_typed = !first.code.sources.empty();
  session.work.commit();
  const History& history = session.workspace().history;
  const bool is_undo = step == &Work::undo;
  const bool swaps =
      is_undo ? !history.canUndo() && session.work.canUndo() : !history.canRedo() && session.work.canRedo();
  (session.work.*step)();
  if (swaps) return showNewWorkspace(session);
  const Scene& scene = session.scene();
  const Sources after = sourcesOf(scene);
  if (!was_typed && scene.code.sources.empty()) return;
  const auto [old, now] = std::ranges::mismatch(before.files(), after.files());
  if (old == before.files().end() || now == after.files().end() || old->name != now->name) return;
  const auto at = u32(TextChange(old->text, now->text).at);
  session.requests.reveal =
      Span{u32(now - after.files().begin()), u32(SourceText(now->text).lineAt(at)) + 1, at, at};
  if (scene.tab != Tab::Code)
    session.notice = {"That changed " + now->name + ", on the Code tab.", false, true};
}

}  // namespace

bool attempt(Session& session, const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const InputError& error) {
    session.notice = {asSentence(error.what()), true};
  } catch (const FileError& error) {
    session.notice = {asSentence(error.what()), true};
  } catch (const std::bad_alloc&) {
    session.notice = {"There is not enough memory for that.", true};
  }
  return false;
}

bool replaceWorkspace(Session& session, Workspace workspace, bool resumes) {
  const bool was_presenting = session.presents();
  if (!session.work.open(std::move(workspace))) return false;
  if (was_presenting) session.window.setFullScreen(false);
  showNewWorkspace(session);
  if (resumes) session.work.resumeExercises();
  return true;
}

void openFile(Session& session, const std::filesystem::path& file) {
  if (isSourceFile(file)) return openFiles(session, {file});
  attempt(session, [&] {
    if (replaceWorkspace(session, Workspace::open(file)))
      session.settings.addRecentFile(toUtf8(std::filesystem::absolute(file)));
  });
}

void showLinkedDeck(Session& session, const Deck& deck) {
  if (!replaceWorkspace(session, Workspace(deck, {}))) return;
  session.dialog = Dialog::None;
  // Only the presenter hides answers, but an exercise by itself needs the editor's room.
  const Step& step = deck.step();
  const bool is_exercise = deck.steps.size() == 1 && step.scene.code.exercise && !step.asks;
  if (is_exercise || (!session.embedded && deck.steps.size() == 1 && !step.asks && step.caption.empty()))
    return;
  Deck shown = deck;
  for (size_t i = 0; i < deck.steps.size(); ++i)  // an exercise may have been resumed
    shown.steps[i].scene.code.sources = session.workspace().deck.steps[i].scene.code.sources;
  Show show(Show::Kind::OwnDeck, std::move(shown), step.scene.theme);
  show.linked = true;
  session.work.present(std::move(show));
}

void followLink(Session& session, std::string_view link) {
  attempt(session, [&] { showLinkedDeck(session, openLink(link)); });
}

void openCopied(Session& session) {
  const char* clipboard = ImGui::GetClipboardText();
  const std::string copied = clipboard != nullptr ? clipboard : "";
  if (looksLikeCode(copied)) {
    openPastedCode(session, copied);
  } else if (isLink(copied)) {
    followLink(session, copied);
  } else {
    session.notice = {"The clipboard holds no link to a scene, and no code.", false, true};
  }
}

void recoverCopy(Session& session, const std::filesystem::path& copy) {
  attempt(session, [&] { replaceWorkspace(session, Workspace::recover(copy)); });
}

void startAfresh(Session& session) {
  Deck deck;
  deck.step().scene.theme = session.settings.theme;
  replaceWorkspace(session, Workspace(deck, {}));
}

void save(Session& session) {
  const auto file = session.workspace().file();
  if (!file) {
    session.dialog = Dialog::Save;
  } else if (isReadOnly(*file) || session.workspace().changedOnDisk()) {
    session.dialog = Dialog::Conflict;
  } else {
    saveAs(session, *file);
  }
}

void saveAs(Session& session, const std::filesystem::path& file) {
  attempt(session, [&] {
    session.workspace().saveAs(file);
    session.settings.addRecentFile(toUtf8(std::filesystem::absolute(file)));
    const bool is_answered = std::ranges::any_of(session.workspace().deck.steps, hasAnswer, &Step::scene);
    session.notice = {
        savedMessage(file) + (is_answered ? ", with the code that was written in the exercise" : ""), false,
        true};
  });
}

void present(Session& session) {
  session.notice = {};
  if (!session.presents())
    session.work.present({Show::Kind::OwnDeck, session.workspace().deck, session.scene().theme});
  session.window.setFullScreen(true);
}

void startLesson(Session& session, const Deck& lesson) {
  if (!session.work.present({Show::Kind::Lesson, lesson, session.workspace().deck.step().scene.theme}))
    return;
  session.runner.forget();
  session.coming_exercise.reset();
  session.settings.welcomed = true;
  session.notice = {};
}

void startPractice(Session& session, Topic topic) {
  if (session.work.present(Show::practice(session.workspace().deck.step().scene.theme, topic)))
    session.runner.forget();
}

void leaveShow(Session& session) {
  if (!session.presents()) return;
  const bool is_own = session.show()->kind() == Show::Kind::OwnDeck;
  if (!session.work.endShow()) return;
  if (!is_own) session.runner.forget();
  session.window.setFullScreen(false);
}

void openInWholeProgram(Session& session) {
  Deck deck = session.presents() ? session.show()->withTypedCode().value_or(session.work.deck())
                                 : session.work.deck();
  deck.step() = session.step();
  if constexpr (kInBrowser) attempt(session, [&] { openInNewTab(makeLink(session.settings.site, deck)); });
}

void undo(Session& session) { stepHistory(session, &Work::undo); }

void redo(Session& session) { stepHistory(session, &Work::redo); }

void fitViews(Scene& scene) {
  scene.camera().reset();
  scene.viewpoint.memory.reset();
  scene.code.view.cameras.clear();
}

void setTheme(Session& session, ThemeName theme) {
  session.settings.theme = theme;
  session.scene().theme = theme;
  for (Step& step : session.workspace().deck.steps) step.scene.theme = theme;
}

void zoomInterface(Session& session, int steps) {
  const double zoom = steps == 0 ? 1 : std::round(session.settings.zoom * 10 + steps) / 10;
  session.settings.zoom = std::clamp(zoom, Settings::kLeastZoom, Settings::kMostZoom);
}

void copyText(Session& session, const std::string& text) {
  ImGui::SetClipboardText(text.c_str());
  session.notice = {"Copied to the clipboard.", false, true};
}

}  // namespace gridscope
