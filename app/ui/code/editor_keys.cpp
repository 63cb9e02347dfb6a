// The keyboard, while the editor has it.
#include <imgui.h>

#include "app/editor/source_text.hpp"
#include "app/ui/code/editor_pane.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/kit/typed_text.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

struct Keys {
  bool pressed(ImGuiKey key) {
    const bool down = ImGui::IsKeyPressed(key);
    any |= down;
    return down;
  }

  const ImGuiIO& io = ImGui::GetIO();
  // AltGr comes as Ctrl+Alt on Windows. On a Mac, ImGui calls Cmd Ctrl, and Option moves by words.
  bool command = io.KeyCtrl && !io.KeyAlt;
  bool by_word = io.ConfigMacOSXBehaviors ? io.KeyAlt : command;
  bool by_line = io.ConfigMacOSXBehaviors && command;
  bool any = false;
};

void copy(TextEditor& editor, bool cuts) {
  if (editor.selectionEnd() == editor.selectionStart()) return;
  ImGui::SetClipboardText(editor.selected().c_str());
  if (cuts) editor.paste("");
}

void readMotion(Keys& keys, TextEditor& editor, int page_lines) {
  const bool selecting = keys.io.KeyShift;
  const Motion left = keys.by_line ? Motion::LineStart : keys.by_word ? Motion::WordLeft : Motion::Left;
  const Motion right = keys.by_line ? Motion::LineEnd : keys.by_word ? Motion::WordRight : Motion::Right;
  if (keys.pressed(ImGuiKey_LeftArrow)) editor.move(left, selecting);
  if (keys.pressed(ImGuiKey_RightArrow)) editor.move(right, selecting);
  if (keys.pressed(ImGuiKey_UpArrow)) editor.moveLines(-1, selecting);
  if (keys.pressed(ImGuiKey_DownArrow)) editor.moveLines(1, selecting);
  if (page_lines > 0 && keys.pressed(ImGuiKey_PageUp)) editor.moveLines(-page_lines, selecting);
  if (page_lines > 0 && keys.pressed(ImGuiKey_PageDown)) editor.moveLines(page_lines, selecting);
  if (keys.pressed(ImGuiKey_Home)) editor.move(keys.command ? Motion::Start : Motion::LineStart, selecting);
  if (keys.pressed(ImGuiKey_End)) editor.move(keys.command ? Motion::End : Motion::LineEnd, selecting);
  if (keys.pressed(ImGuiKey_Backspace)) editor.erase(left);
  if (keys.pressed(ImGuiKey_Delete))
    selecting && !editor.selected().empty() ? copy(editor, true) : editor.erase(right);
}

void paste(Session& session, TextEditor& editor) {
  const char* copied = ImGui::GetClipboardText();
  if (copied == nullptr) return;
  const std::string_view text = copied;
  const size_t kept = sourcesOf(session.scene()).bytes() - (editor.selectionEnd() - editor.selectionStart());
  if (kept + text.size() > kMostSourceBytes) {
    session.notice = {"Nothing was pasted: the code would be over the limit of 1 MiB.", true};
  } else {
    editor.paste(withPlainNewlines(text));
  }
}

void readCommands(Keys& keys, Session& session, TextEditor& editor) {
  if (keys.pressed(ImGuiKey_A)) editor.selectAll();
  if (keys.pressed(ImGuiKey_Slash)) editor.toggleComment();
  if (keys.pressed(ImGuiKey_V)) paste(session, editor);
  if (keys.pressed(ImGuiKey_X)) copy(editor, true);
  if (keys.pressed(ImGuiKey_C) || keys.pressed(ImGuiKey_Insert)) copy(editor, false);
  const bool z = keys.pressed(ImGuiKey_Z);
  const bool redoes = (z && keys.io.KeyShift) || keys.pressed(ImGuiKey_Y);
  if (!z && !redoes) return;
  // With no typing to undo, it is the scene's turn.
  if (editor.hasHistory() || session.presents()) {
    redoes ? editor.redo() : editor.undo();
  } else {
    redoes ? redo(session) : undo(session);
  }
}

}  // namespace

bool readEditorKeys(Session& session, TextEditor& editor, int page_lines) {
  Keys keys;
  if (keys.command) {
    readCommands(keys, session, editor);
  } else {
    for (const std::string& character : takeTypedCharacters()) {
      editor.type(character);
      keys.any = true;
    }
    if (keys.io.KeyShift && keys.pressed(ImGuiKey_Insert)) paste(session, editor);
    if (keys.pressed(ImGuiKey_Enter) || keys.pressed(ImGuiKey_KeypadEnter)) editor.breakLine();
    if (!keys.io.KeyAlt && keys.pressed(ImGuiKey_Tab)) keys.io.KeyShift ? editor.outdent() : editor.indent();
  }
  ImGui::GetIO().InputQueueCharacters.clear();
  readMotion(keys, editor, page_lines);
  return keys.any;
}

}  // namespace gridscope
