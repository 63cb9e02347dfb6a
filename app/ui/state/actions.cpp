#include "app/ui/state/actions.hpp"

#include <imgui.h>

#include "app/editor/source_text.hpp"
#include "app/figure/link.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/platform/files.hpp"
#include "app/ui/state/exercise_actions.hpp"
#include "app/ui/state/source_actions.hpp"
#include "app/ui/state/source_files.hpp"

namespace gridscope {
namespace {

void stepHistory(Session& session, void (History::*step)(Deck&)) {
  Workspace& workspace = session.workspace;
  const Sources before = sourcesOf(workspace.deck.step().scene);
  const bool was_typed = !workspace.deck.step().scene.code.sources.empty();
  (workspace.history.*step)(workspace.deck);
  const Scene& scene = workspace.deck.step().scene;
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

void replaceWorkspace(Session& session, Workspace workspace, bool resumes) {
  // Work that was left unsaved last time counts too: a link opens in its place.
  const bool unsaved = session.workspace.hasUnsavedEdits() || !session.settings.unsaved.copy.empty();
  if (!attempt(session, [&] { session.workspace.keepUnsaved(session.settings); })) {
    session.notice.text += " Save or undo your edits first, or they would be lost.";
    return;
  }
  leaveShow(session);
  session.workspace = std::move(workspace);
  session.runner.forget();
  session.settings.unsaved = {};
  session.editing_deck = session.workspace.deck.steps.size() > 1;
  session.notice = {unsaved ? "Your unsaved edits are kept under File, Unsaved work." : ""};
  if (resumes) resumeExercise(session);
  attempt(session, [&] { session.workspace.keepUnsaved(session.settings); });
}

void openFile(Session& session, const std::filesystem::path& file) {
  if (isSourceFile(file)) return openFiles(session, {file});
  attempt(session, [&] {
    replaceWorkspace(session, Workspace::open(file));
    session.settings.addRecentFile(toUtf8(std::filesystem::absolute(file)));
  });
}

void showLinkedDeck(Session& session, const Deck& deck) {
  replaceWorkspace(session, Workspace(deck, {}));
  if (deck.step().scene.code.exercise) session.dialog = Dialog::None;
  if (differsInContent(session.workspace.deck, deck)) return;
  session.dialog = Dialog::None;
  // Only the presenter shows captions and hides answers.
  if (session.embedded || deck.steps.size() > 1 || deck.step().asks || !deck.step().caption.empty())
    session.show.emplace(Show::Kind::OwnDeck, deck, deck.step().scene.theme).linked = true;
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
  const auto file = session.workspace.file();
  if (!file) {
    session.dialog = Dialog::Save;
  } else if (isReadOnly(*file) || session.workspace.changedOnDisk()) {
    session.dialog = Dialog::Conflict;
  } else {
    saveAs(session, *file);
  }
}

void saveAs(Session& session, const std::filesystem::path& file) {
  attempt(session, [&] {
    session.workspace.saveAs(file);
    session.settings.addRecentFile(toUtf8(std::filesystem::absolute(file)));
    session.notice = {savedMessage(file), false, true};
    session.workspace.keepUnsaved(session.settings);
  });
}

void present(Session& session) {
  session.notice = {};
  if (!session.show) session.show.emplace(Show::Kind::OwnDeck, session.workspace.deck, session.scene().theme);
  session.window.setFullScreen(true);
}

void startLesson(Session& session, const Deck& lesson) {
  session.runner.forget();
  session.coming_exercise.reset();
  session.show.emplace(Show::Kind::Lesson, lesson, session.workspace.deck.step().scene.theme);
  session.settings.welcomed = true;
  session.notice = {};
}

void leaveShow(Session& session) {
  if (!session.show) return;
  if (session.show->kind() == Show::Kind::OwnDeck) {
    Deck& deck = session.workspace.deck;
    deck.current = session.show->deck().current;
    // With one scene there is no deck to protect, and the lecturer expects to carry on from here.
    if (deck.steps.size() == 1) deck.step() = session.show->live;
  }
  if (session.show->kind() != Show::Kind::OwnDeck) session.runner.forget();
  session.show.reset();
  session.window.setFullScreen(false);
}

void undo(Session& session) { stepHistory(session, &History::undo); }

void redo(Session& session) { stepHistory(session, &History::redo); }

void fitViews(Scene& scene) {
  scene.camera().reset();
  scene.viewpoint.memory.reset();
  scene.code.view.cameras.clear();
}

void setTheme(Session& session, ThemeName theme) {
  session.settings.theme = theme;
  session.scene().theme = theme;
  for (Step& step : session.workspace.deck.steps) step.scene.theme = theme;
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
