#include "app/launch/numbers.hpp"
#include "app/platform/browser.hpp"
#include "app/platform/files.hpp"
#include "app/scene/writing.hpp"
#include "app/ui/panels/panels.hpp"
#include "app/ui/state/actions.hpp"
#include "app/ui/state/exercise_actions.hpp"
#include "app/ui/state/source_opening.hpp"

namespace gridscope {
namespace {

constexpr size_t kListedCopies = 5;

bool item(Painter& ui, std::string_view text, std::string_view note, std::string_view name = {}) {
  const bool clicked = listItem(ui, text, Look::Plain, note, name);
  if (clicked) Popup::close();
  return clicked;
}

void subheading(Painter& ui, std::string_view text) {
  separator(ui);
  Rect row = nextRow(22);
  takeLeft(row, 4);
  label(ui, row, text, ui.theme().muted, Face::Sans, 14);
}

}  // namespace

void fileMenu(Painter& ui, Session& session, Rect& row) {
  const Rect anchor = row;
  const Popup menu = Popup::menu("File menu", nextButton(ui, row, "File", Look::Menu), anchor, 380);
  if (!menu) return;
  // A browser keeps Ctrl+N for itself, and shows a page the clipboard only on Ctrl+V.
  if (item(ui, "New", kInBrowser ? "" : keyName("Ctrl+N"))) startAfresh(session);
  if (item(ui, "Open…", keyName("Ctrl+O"), "Open")) session.dialog = Dialog::Open;
  if (!kInBrowser && item(ui, "Open a copied link or code", keyName("Ctrl+V"), "Open a copied link"))
    openCopied(session);
  if (item(ui, "Save", keyName("Ctrl+S"))) save(session);
  if (item(ui, "Save as…", keyName("Ctrl+Shift+S"), "Save as")) session.dialog = Dialog::Save;
  if (session.scene().runsCode() && item(ui, "Save the code as .cu…", "", "Save the code"))
    session.dialog = Dialog::SaveSource;
  if (!session.scene().code.sources.empty() && item(ui, "Close the program", "")) closeProgram(session);
  if (hasMarkedSolution(session.scene()) && item(ui, "Make the student's copy", ""))
    makeStudentsCopy(session);
  if (item(ui, "Export a figure…", keyName("Ctrl+E"), "Export a figure")) session.dialog = Dialog::Export;
  if (item(ui, "Share a link…", "", "Share a link")) session.dialog = Dialog::Share;

  const std::vector<std::string> recent = session.settings.recent_files;  // opening one reorders them
  if (!recent.empty()) subheading(ui, "Recent");
  for (const std::string& text : recent) {
    const std::filesystem::path file = toPath(text);
    if (item(ui, toUtf8(file.filename()), toUtf8(file.parent_path().filename()), text))
      openFile(session, file);
  }
  const std::vector<std::filesystem::path> copies = session.work.otherCopies();
  if (copies.empty()) return;
  subheading(ui, "Unsaved work");
  for (const std::filesystem::path& copy : std::span(copies).first(std::min(copies.size(), kListedCopies))) {
    if (item(ui, toUtf8(copy.stem()), "")) recoverCopy(session, copy);
  }
  if (item(ui, "All unsaved work…", grouped(copies.size()), "All unsaved work"))
    session.dialog = Dialog::Copies;
}

}  // namespace gridscope
