#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/ui/dialogs/dialogs.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {

bool lessonsDialog(Painter& ui, Session& session, size_t& cursor) {
  bool open = true;
  const Popup dialog = Popup::dialog(ui, "Lessons", 920, open);
  if (!dialog) return open;
  const size_t practice = lessons().size();
  if (ImGui::IsKeyPressed(ImGuiKey_DownArrow)) cursor = (cursor + 1) % (practice + 1);
  if (ImGui::IsKeyPressed(ImGuiKey_UpArrow)) cursor = (cursor + practice) % (practice + 1);
  bool chosen =
      ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
  const auto item = [&](size_t place, const Rect& rect, const std::string& text, const std::string& note,
                        std::string_view name) {
    if (!listItem(ui, rect, text, onIf(place == cursor), note, name)) return;
    cursor = place;
    chosen = true;
  };
  // In two columns, which a projector has room for.
  const size_t columns = rowWidth() < 600 ? 1 : 2;
  const auto rows = ceilDiv(practice, columns);
  for (size_t row = 0; row < rows; ++row) {
    Rect line = nextRow(controlHeight());
    const double width = (line.size().x + 6) / double(columns) - 6;
    for (size_t i = row; i < practice; i += rows) {
      const Lesson& lesson = lessons()[i];
      item(i, takeLeft(line, width), fmt::format("{}. {}", i + 1, lesson.deck.title),
           columns == 1 ? "" : counted(lesson.deck.steps.size(), "step"), lesson.name);
    }
  }
  separator(ui);
  item(practice, nextRow(controlHeight()), "Practice",
       columns == 1 ? "fresh questions" : "fresh questions, with the working", "Practice");
  if (!chosen) return open;
  if (cursor == practice) {
    session.show = Show::practice(session.workspace.deck.step().scene.theme);
  } else {
    startLesson(session, lessons()[cursor++].deck);  // the next visit starts on the next lesson
  }
  return false;
}

}  // namespace gridscope
