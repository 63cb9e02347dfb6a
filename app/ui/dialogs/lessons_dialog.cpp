#include <imgui.h>
#include <imgui_internal.h>

#include "app/lessons/lessons.hpp"
#include "app/ui/dialogs/dialogs.hpp"
#include "app/ui/kit/containers.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/kit/widgets.hpp"
#include "app/ui/state/actions.hpp"
#include "app/ui/state/exercise_actions.hpp"

namespace gridscope {
namespace {

struct Entry {
  std::string_view group;
  std::string text;
  std::string name;
  bool is_done = false;
};

// The lessons, practice, and then the exercises.
std::vector<Entry> entriesOf(const Settings& settings) {
  std::vector<Entry> entries;
  for (const Lesson& lesson : lessons()) {
    entries.push_back({lesson.group, fmt::format("{}. {}", entries.size() + 1, lesson.deck.title),
                       lesson.name, settings.lessons_done.contains(lesson.name)});
  }
  entries.push_back({"Practice", "Fresh questions, with the working", "Practice"});
  for (const BuiltInExercise& exercise : builtInExercises()) {
    entries.push_back({"Exercises: write a kernel", std::string(exercise.title),
                       fmt::format("Exercise {}", exercise.name),
                       settings.exercises_done.contains(std::string(exercise.name))});
  }
  return entries;
}

// True if one was clicked. Each column starts with a group.
bool entryColumns(Painter& ui, const std::vector<Entry>& entries, size_t& cursor, bool follows_cursor) {
  constexpr size_t kRowsInColumn = 12;
  const size_t columns = rowWidth() < 700 ? 1 : 3;
  const double pitch = usesFingers() ? controlHeight() : 1.7 * ui.textSize();
  const double width = (rowWidth() + 10) / double(columns) - 10;
  const Vec2 corner = nextRow(0).min;
  Vec2 at = corner;
  double bottom = at.y;
  bool chosen = false;
  for (size_t i = 0, column = 0; i < entries.size(); ++i) {
    const auto& [group, text, name, is_done] = entries[i];
    if (i == 0 || group != entries[i - 1].group) {
      if (column + 1 < columns && at.y - corner.y >= pitch * double(kRowsInColumn))
        at = corner + Vec2(double(++column) * (width + 10), 0);
      label(ui, {at + Vec2(8, 4), at + Vec2(width, pitch)}, group, ui.theme().muted, Face::SansBold);
      at.y += pitch;
    }
    const Rect rect{at, at + Vec2(width, pitch)};
    if (listItem(ui, rect, text, onIf(i == cursor), is_done ? "done" : "", name)) {
      cursor = i;
      chosen = true;
    }
    if (follows_cursor && i == cursor) ImGui::ScrollToRect(ImGui::GetCurrentWindow(), toImGui(rect));
    at.y += pitch;
    bottom = std::max(bottom, at.y);
  }
  ImGui::SetCursorScreenPos(toImGui(corner));
  nextRow(bottom - corner.y);
  return chosen;
}

}  // namespace

bool lessonsDialog(Painter& ui, Session& session, size_t& cursor) {
  bool open = true;
  const Popup dialog = Popup::dialog(ui, "Lessons", 1180, open);
  if (!dialog) return open;
  const std::vector<Entry> entries = entriesOf(session.settings);
  const size_t before = cursor;
  if (ImGui::IsKeyPressed(ImGuiKey_DownArrow)) cursor = (cursor + 1) % entries.size();
  if (ImGui::IsKeyPressed(ImGuiKey_UpArrow)) cursor = (cursor + entries.size() - 1) % entries.size();
  const bool entered =
      ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
  if (!entryColumns(ui, entries, cursor, cursor != before) && !entered) return open;
  const size_t practice = lessons().size();
  if (cursor < practice) {
    startLesson(session, lessons()[cursor++].deck);  // the next visit starts on the next lesson
  } else if (cursor == practice) {
    startPractice(session);
  } else {
    startExercise(session, builtInExercises()[cursor - practice - 1]);
  }
  return false;
}

}  // namespace gridscope
