#include "app/ui/shortcuts.hpp"

#include <imgui.h>

#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

bool pressed(ImGuiKey key) { return ImGui::IsKeyPressed(key, false); }

void readCommands(Session& session) {
  const ImGuiIO& io = ImGui::GetIO();
  if (pressed(ImGuiKey_Equal) || pressed(ImGuiKey_KeypadAdd)) zoomInterface(session, 1);
  if (pressed(ImGuiKey_Minus) || pressed(ImGuiKey_KeypadSubtract)) zoomInterface(session, -1);
  if (pressed(ImGuiKey_0)) zoomInterface(session, 0);

  if (session.presents() || session.embedded) {
    if (pressed(ImGuiKey_S) && session.scene().runsCode()) session.dialog = Dialog::SaveSource;
    if (pressed(ImGuiKey_E) && !session.embedded) session.dialog = Dialog::Export;
    return;
  }
  if (pressed(ImGuiKey_N)) startAfresh(session);
  if (pressed(ImGuiKey_O)) session.dialog = Dialog::Open;
  if (pressed(ImGuiKey_F) && session.scene().tab == Tab::Code) session.requests.find = true;
  if (pressed(ImGuiKey_E)) session.dialog = Dialog::Export;
  if (pressed(ImGuiKey_S) && io.KeyShift) session.dialog = Dialog::Save;
  if (pressed(ImGuiKey_S) && !io.KeyShift) save(session);
  if (io.WantTextInput) return;  // a field has its own undo
  if (pressed(ImGuiKey_V)) openCopied(session);
  const bool z = ImGui::IsKeyPressed(ImGuiKey_Z);
  if (z && !io.KeyShift) undo(session);
  if ((z && io.KeyShift) || ImGui::IsKeyPressed(ImGuiKey_Y)) redo(session);
}

// By the character typed, so that they work on any keyboard layout.
void readLetter(Session& session, ImWchar letter) {
  Scene& scene = session.scene();
  switch (letter) {
    case 'f':
    case 'F': fitViews(scene); break;
    case 'g':
    case 'G':
      if (session.presents() || scene.tab == Tab::Code) break;
      session.editing_deck = false;
      if (scene.tab != Tab::Printf) openTab(scene, Tab::Launch);
      session.requests.focus_go_to = true;
      break;
    case 'l':
    case 'L':
      if (!session.embedded) session.dialog = Dialog::Lessons;
      break;
    case '2': scene.view = View::Flat; break;
    case '3': scene.view = View::Solid; break;
    case '?': session.dialog = Dialog::Keys; break;
    default: break;
  }
}

}  // namespace

void readShortcuts(Session& session) {
  ImGuiIO& io = ImGui::GetIO();
  if (io.KeyCtrl && pressed(ImGuiKey_Q)) session.window.close();
  if (pressed(ImGuiKey_F11)) session.window.setFullScreen(!session.window.isFullScreen());
  if (Popup::anyIsOpen()) return;
  if (pressed(ImGuiKey_F5)) present(session);
  if (pressed(ImGuiKey_F1)) session.dialog = Dialog::Keys;
  if (io.KeyCtrl) readCommands(session);
  if (io.KeyCtrl || io.WantTextInput) return;
  for (const ImWchar letter : io.InputQueueCharacters) readLetter(session, letter);
  io.InputQueueCharacters.clear();
  if (pressed(ImGuiKey_Escape) && !session.presents()) {
    session.notice = {};
    session.numbers.slider.clear();
    session.window.setFullScreen(false);
  }
}

}  // namespace gridscope
