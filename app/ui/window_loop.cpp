#include "app/ui/window_loop.hpp"

#include <imgui.h>

#include "app/platform/files.hpp"
#include "app/ui/state/actions.hpp"
#include "app/ui/state/exercise_actions.hpp"
#include "app/ui/state/source_files.hpp"
#include "app/ui/state/source_opening.hpp"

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
  if (Scene& scene = deck.step().scene; !request.file) openTab(scene, std::exchange(scene.tab, Tab::Launch));
  replaceWorkspace(session, Workspace(deck, request.file), false);
  if (!request.file) return;
  if (of_source)
    session.workspace().addOrigin({*request.file, request.source_options, deck.step().scene.code.sources});
  const std::string file = toUtf8(std::filesystem::absolute(*request.file));
  session.settings.addRecentFile(file);
  if (const UnsavedWork& unsaved = session.settings.unsaved;
      !unsaved.copy.empty() && (unsaved.origin.path == file || unsaved.source == file)) {
    session.notice = {"Edits to this file were not saved last time."};
  }
}

// So that the window can still tell the code's edits from its file.
void findSourceAgain(Workspace& workspace, const std::filesystem::path& file) {
  try {
    workspace.addOrigin({file, {}, sceneOfSources(readSources(file).files).code.sources});
  } catch (const std::runtime_error&) {
    return;  // the copy holds the code itself
  }
}

void resumeUnsavedWork(Session& session) {
  const UnsavedWork unsaved = session.settings.unsaved;
  if (unsaved.copy.empty() || !fileExists(toPath(unsaved.copy))) return;
  attempt(session, [&] {
    replaceWorkspace(session, Workspace::recover(toPath(unsaved.copy), unsaved.origin), false);
    if (!unsaved.source.empty()) findSourceAgain(session.workspace(), toPath(unsaved.source));

    session.notice = {"This is where you left off. File, New starts afresh."};
  });
}

std::string titleOf(Workspace& workspace) {
  const SourceOrigin* origin = workspace.origin();
  const auto file = workspace.file() || origin == nullptr ? workspace.file() : origin->file();
  const Deck& deck = workspace.deck;
  if (!file && !isPresentation(deck)) return "gridscope";
  const std::string name = file ? toUtf8(file->filename()) : deck.title.empty() ? "Untitled" : deck.title;
  return (workspace.hasUnsavedEdits() ? "*" : "") + name + " - gridscope";
}

}  // namespace

void applyRequest(Session& session, const WindowRequest& request) {
  if (request.linked) {
    showLinkedDeck(session, request.deck);
    session.requests.go_to_selection = request.go_to_selection;
  } else {
    openRequestedDeck(session, request);
    if (!request.screenshot) session.work.resumeExercises();
    if (request.resume) resumeUnsavedWork(session);
  }
  if (!request.screenshot) session.work.tellOfCopies();
}

void WindowLoop::keep() {
  session_.work.keep();
  const Notice news = session_.work.takeNews();
  if (news.text.empty()) return;
  const Notice before = session_.notice;
  session_.notice.add(news);
  if (session_.notice != before) Window::wake();
}

double WindowLoop::frame(App& app) {
  std::vector<std::filesystem::path> dropped;
  for (const std::string& file : session_.window.takeDroppedFiles()) dropped.push_back(toPath(file));
  openFiles(session_, dropped);
  followDisk(session_);

  const double patience = app.frame();
  if (!ImGui::IsAnyItemActive() && !session_.editing_code) session_.work.commit();
  if (!ImGui::IsAnyMouseDown()) keep();
  session_.window.setTitle(titleOf(session_.workspace()));
  return patience;
}

void WindowLoop::finish() {
  leaveShow(session_);
  session_.work.keep();
}

}  // namespace gridscope
