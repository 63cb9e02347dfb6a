#include "app/ui/state/actions.hpp"

#include <imgui.h>

#include "app/figure/link.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/platform/files.hpp"
#include "app/ui/state/source_actions.hpp"

namespace gridscope {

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

void replaceWorkspace(Session& session, Workspace workspace) {
  const bool unsaved = session.workspace.hasUnsavedEdits();
  if (!attempt(session, [&] { session.workspace.keepUnsaved(session.settings); })) {
    session.notice.text += " Save or undo your edits first, or they would be lost.";
    return;
  }
  leaveShow(session);
  session.workspace = std::move(workspace);
  session.runner.forget();
  session.settings.unsaved_copy.clear();
  session.editing_deck = session.workspace.deck.steps.size() > 1;
  session.notice = {unsaved ? "Your unsaved edits are kept under File, Unsaved work." : ""};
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
  if (session.workspace.deck != deck) return;
  session.dialog = Dialog::None;
  // Only the presenter shows captions and hides answers.
  if (session.embedded || deck.steps.size() > 1 || deck.step().asks || !deck.step().caption.empty())
    session.show.emplace(Show::Kind::OwnDeck, deck, deck.step().scene.theme);
}

void followLink(Session& session, std::string_view link) {
  attempt(session, [&] { showLinkedDeck(session, openLink(link)); });
}

void followCopiedLink(Session& session) {
  const char* copied = ImGui::GetClipboardText();
  if (copied != nullptr && isLink(copied)) {
    followLink(session, copied);
  } else {
    session.notice = {"The clipboard holds no link to a scene."};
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
  if (const auto file = session.workspace.file()) {
    saveAs(session, *file);
  } else {
    session.dialog = Dialog::Save;
  }
}

void saveAs(Session& session, const std::filesystem::path& file) {
  attempt(session, [&] {
    session.workspace.saveAs(file);
    session.settings.addRecentFile(toUtf8(std::filesystem::absolute(file)));
    session.notice = {savedMessage(file)};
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

void openTab(Scene& scene, Tab tab) {
  if (tab == Tab::Warps && scene.color_by == ColorBy::Block) scene.color_by = ColorBy::WarpState;
  if (tab != Tab::Warps && scene.tab == Tab::Warps && scene.color_by == ColorBy::WarpState)
    scene.color_by = ColorBy::Block;
  scene.tab = tab;
}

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
  session.notice = {"Copied to the clipboard."};
}

}  // namespace gridscope
