// The dialogs that stand between a person's work and its loss.
#include "app/platform/files.hpp"
#include "app/ui/dialogs/dialogs.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {

bool conflictDialog(Painter& ui, Session& session) {
  if (!session.workspace().file()) return false;
  const std::filesystem::path file = *session.workspace().file();
  const bool read_only = isReadOnly(file);
  bool open = true;
  const Popup dialog = Popup::dialog(ui, "Not saved yet", 600, open);
  if (!dialog) return open;
  paragraph(
      ui,
      toUtf8(file.filename()) +
          (read_only ? " is read-only. Save your work under another name?"
                     : " has changed on disk since it was opened here. Replace it with your version? The one "
                       "on disk is then kept under File, Unsaved work."),
      ui.theme().ink, 0);
  Rect row = nextRow(controlHeight() + 4, 16);
  if (nextButton(ui, row, "Save as…", Look::On, "Save as")) session.dialog = Dialog::Save;
  if (read_only || !nextButton(ui, row, "Replace it")) return open;
  saveAs(session, file);
  if (!session.notice.is_error)
    session.notice = {session.notice.text + ". What it held is under File, Unsaved work."};
  return false;
}

bool copiesDialog(Painter& ui, Session& session, std::filesystem::path& about_to_delete) {
  bool open = true;
  const Popup dialog = Popup::dialog(ui, "Unsaved work", 720, open);
  if (!dialog) return open;
  const std::vector<std::filesystem::path> copies = session.work.otherCopies();
  paragraph(ui, copies.empty() ? "There is none." : "Each stays until you delete it. Click one to open it.",
            ui.theme().muted, 0, Face::Sans, 14.5);
  nextRow(6);
  const double height = std::min(controlHeight() * double(copies.size()) + 2, screenRect().max.y - 180);
  ImGui::BeginChild("Copies", {0, float(std::max(height, controlHeight()))});
  std::optional<std::filesystem::path> chosen;
  visibleRows(copies.size(), controlHeight(), [&](size_t place, Rect row) {
    const std::filesystem::path& copy = copies[place];
    const std::string name = toUtf8(copy.stem());
    const bool sure = copy == about_to_delete;
    if (button(ui, takeRight(row, 140).grown(-2), sure ? "Delete for good" : "Delete", onIf(sure),
               "Delete " + name)) {
      if (sure) removeFile(copy);
      about_to_delete = copy;
    }
    if (listItem(ui, row, name, Look::Plain, "")) chosen = copy;
  });
  ImGui::EndChild();
  if (chosen) recoverCopy(session, *chosen);
  return open && !chosen;
}

}  // namespace gridscope
