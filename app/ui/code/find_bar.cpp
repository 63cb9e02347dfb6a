#include "app/ui/code/find_bar.hpp"

#include <fmt/format.h>

#include "app/ui/kit/to_imgui.hpp"

namespace gridscope {

void FindBar::open(const std::string& selected) {
  if (!selected.empty() && selected.find('\n') == std::string::npos) text_ = selected;
  open_ = focus_ = true;
}

bool FindBar::draw(Painter& ui, Session& session, TextEditor& editor, Rect row) {
  const bool escaped = ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !Popup::anyIsOpen();
  if (button(ui, takeRight(row, buttonWidth(ui, "Done")), "Done") || escaped) {
    ImGui::ClearActiveID();
    open_ = false;
    closing_ = true;
    return false;
  }
  int step = button(ui, takeRight(row, 28, 3), "›", Look::Plain, "Next match") ? 1 : 0;
  if (button(ui, takeRight(row, 28), "‹", Look::Plain, "Previous match")) step = -1;
  const Rect count = takeRight(row, 76);
  if (focus_) session.editing_code = false;
  const Typing typing =
      textField(ui, "Find", row, text_,
                {.hint = "Find", .face = Face::Mono, .focus_now = std::exchange(focus_, false)});
  if (typing.entered) {
    step = ImGui::GetIO().KeyShift ? -1 : 1;
    focus_ = true;
  }
  const bool moves = typing.changed || step != 0;
  if (moves) editor.selectMatch(text_, step);
  const std::vector<size_t> found = editor.matches(text_);
  const auto place = std::ranges::find(found, editor.selectionStart());
  const std::string tally = text_.empty()   ? ""
                            : found.empty() ? "none"
                            : place == found.end()
                                ? fmt::format("{} found", found.size())
                                : fmt::format("{} of {}", place - found.begin() + 1, found.size());
  label(ui, count, tally, found.empty() ? ui.theme().bad : ui.theme().muted, Face::Sans, 14.5, Align::Right);
  return moves;
}

}  // namespace gridscope
