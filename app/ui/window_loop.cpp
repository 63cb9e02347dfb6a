#include "app/ui/window_loop.hpp"

#include <imgui.h>

#include "app/platform/files.hpp"
#include "app/ui/state/actions.hpp"
#include "app/ui/state/source_actions.hpp"

namespace gridscope {
namespace {

void openRequestedDeck(Session& session, const WindowRequest& request) {
  Deck deck = request.deck;
  const bool of_source = request.file && isSourceFile(*request.file);
  for (Step& step : deck.steps) {
    if (!request.theme_given && (!request.file || of_source)) step.scene.theme = session.settings.theme;
  }
  session.requests.go_to_selection = request.go_to_selection;
  if (request.lesson) {
    session.scene().theme = deck.step().scene.theme;
    startLesson(session, deck);
    return;
  }
  if (!request.file) openTab(deck.step().scene, deck.step().scene.tab);
  session.workspace = Workspace(deck, request.file);
  session.editing_deck = deck.steps.size() > 1;
  if (!request.file) return;
  if (of_source)
    session.workspace.addOrigin({*request.file, request.include_folders, deck.step().scene.code.sources});
  const std::string file = toUtf8(std::filesystem::absolute(*request.file));
  session.settings.addRecentFile(file);
  if (!session.settings.unsaved_copy.empty() && session.settings.unsaved_origin == file) {
    session.notice = {"Edits to this file were not saved last time. They are under File, Unsaved work."};
  }
}

void resumeUnsavedWork(Session& session) {
  const std::filesystem::path copy = toPath(session.settings.unsaved_copy);
  if (std::error_code ignored; !std::filesystem::exists(copy, ignored)) return;
  attempt(session, [&] {
    session.workspace = Workspace::recover(copy, session.settings.unsaved_origin);
    session.workspace.keepUnsaved(session.settings);
    session.editing_deck = session.workspace.deck.steps.size() > 1;
    session.notice = {"This is where you left off. File, New starts afresh."};
  });
}

std::string titleOf(Workspace& workspace) {
  const SourceOrigin* origin = workspace.origin();
  const auto file = workspace.file() || origin == nullptr ? workspace.file() : origin->file();
  if (!file) return "gridscope";
  return (workspace.hasUnsavedEdits() ? "*" : "") + toUtf8(file->filename()) + " - gridscope";
}

}  // namespace

void applyRequest(Session& session, const WindowRequest& request) {
  if (request.linked) {
    showLinkedDeck(session, request.deck);
    session.requests.go_to_selection = request.go_to_selection;
    return;
  }
  openRequestedDeck(session, request);
  if (request.resume) resumeUnsavedWork(session);
}

void WindowLoop::remember(bool edited) {
  attempt(session_, [&] {
    if (edited) session_.workspace.keepUnsaved(session_.settings);
    if (std::exchange(stored_, session_.settings) != session_.settings) saveSettings(session_.settings);
  });
}

double WindowLoop::frame(App& app) {
  std::vector<std::filesystem::path> dropped;
  for (const std::string& file : session_.window.takeDroppedFiles()) dropped.push_back(toPath(file));
  openFiles(session_, dropped);
  followDisk(session_);
  const double patience = app.frame();
  const Deck& deck = session_.workspace.deck;
  if (!ImGui::IsAnyItemActive() && !session_.editing_code) session_.workspace.history.commit(deck);
  const bool edited = !ImGui::IsAnyMouseDown() && differsByAnEdit(deck, last_copied_);
  if (edited) last_copied_ = deck;
  remember(edited);
  session_.window.setTitle(titleOf(session_.workspace));
  return patience;
}

void WindowLoop::finish() {
  leaveShow(session_);
  remember(true);
}

}  // namespace gridscope
