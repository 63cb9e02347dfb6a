// The program's entry points in a browser, where the page owns the loop and calls in for each frame.
#include <emscripten/bind.h>
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "app/figure/export.hpp"
#include "app/figure/link.hpp"
#include "app/platform/browser/page.hpp"
#include "app/platform/files.hpp"
#include "app/ui/state/actions.hpp"
#include "app/ui/state/source_actions.hpp"
#include "app/ui/window_loop.hpp"
#include "app/web/tab_state.hpp"

namespace gridscope {
namespace {

// What outlives the OpenGL context.
struct Work {
  Workspace workspace{{}, {}};
  Settings settings;
  std::optional<Show> show;
  bool editing_deck = false;
  bool embedded = false;
};

struct Running {
  explicit Running(Work work) : session(window, std::move(work.workspace), std::move(work.settings)) {
    session.show = std::move(work.show);
    session.editing_deck = work.editing_deck;
    session.embedded = work.embedded;
    session.recording.chooseRecorder({std::nullopt, "a browser cannot run CUDA"}, std::nullopt);
  }

  Window window{{}};
  Session session;
  WindowLoop loop{session, session.settings};
  App app{session};
};

std::optional<Running> running;
std::optional<Work> suspended;
std::optional<Deck> linked;  // what the address bar holds

void openAddress(const std::string& fragment) {
  Session& session = running->session;
  linked.reset();
  attempt(session, [&] { showLinkedDeck(session, linked.emplace(openLink(fragment))); });
  if (!session.show) session.embedded = false;  // the editor has room to say what is wrong
}

void start(const std::string& site, const std::string& fragment, bool embed, const std::string& tab) {
  Session& session = running.emplace(Work{.settings = loadSettings(), .embedded = embed}).session;
  session.settings.site = site;
  if (!fragment.empty()) {
    openAddress(fragment);
    if (linked) restoreTab(session, tab);
  } else if (embed) {
    showLinkedDeck(session, Deck{});
  } else if (!restoreTab(session, tab)) {
    applyRequest(session, {.resume = true});
  }
}

// Keeps the browser's own text input at the caret, for accents, input methods and on-screen keyboards.
void reportCursors() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const ImVec2 caret = context.PlatformImeData.InputPos;
  const float density = context.IO.DisplayFramebufferScale.x;
  page().call<void>("setTyping", context.WantTextInputNextFrame == 1, running->app.wantsDigits(),
                    caret.x * density, caret.y * density);
  page().call<void>("setTextCursor", context.MouseCursor == ImGuiMouseCursor_TextInput);
}

double frame() {
  try {
    const double patience = running->loop.frame(running->app);
    reportCursors();
    const Session& session = running->session;
    if (linked && !session.embedded && differsInContent(session.workspace.deck, *linked)) {
      linked.reset();
      page().call<void>("forgetLink");
    }
    return patience;
  } catch (const std::exception& error) {
    page().call<void>("stop", std::string(error.what()));
    return Window::kUntilAnEvent;
  }
}

bool inputWaits() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

void resize() { running->window.measure(); }

void suspend() {
  Session& session = running->session;
  suspended = {std::move(session.workspace), std::move(session.settings), std::move(session.show),
               session.editing_deck, session.embedded};
  running.reset();
}

void resume() {
  running.emplace(std::move(*suspended));
  suspended.reset();
}

std::string tabState() { return describeTab(running->session); }

void warn(const std::string& text) { running->session.notice = {text, true}; }

bool admitsFile(const std::string& name, double bytes) {
  if (bytes > kMostFigureBytes)
    warn(fmt::format("Cannot open {}: it is over {} MiB.", name, kMostFigureBytes >> 20));
  return bytes <= kMostFigureBytes && !running->session.embedded;
}

void openPaths(const emscripten::val& names) {
  std::vector<std::filesystem::path> paths;
  for (const std::string& name : emscripten::vecFromJSArray<std::string>(names))
    paths.push_back(toPath(name));
  running->session.dialog = Dialog::None;
  openFiles(running->session, paths);
}

}  // namespace

EMSCRIPTEN_BINDINGS(program) {
  emscripten::function("start", start);
  emscripten::function("frame", frame);
  emscripten::function("inputWaits", inputWaits);
  emscripten::function("resize", resize);
  emscripten::function("suspend", suspend);
  emscripten::function("resume", resume);
  emscripten::function("tabState", tabState);
  emscripten::function("warn", warn);
  emscripten::function("openAddress", openAddress);
  emscripten::function("admitsFile", admitsFile);
  emscripten::function("openPaths", openPaths);
}

}  // namespace gridscope
