// The deck being edited, its file and its history. Edits that are not saved are copied to the config
// folder as they happen, so that they survive a crash, a quit or the opening of another file.
#pragma once

#include <filesystem>

#include "app/scene/history.hpp"
#include "app/ui/state/settings.hpp"
#include "app/ui/state/source_origin.hpp"

namespace gridscope {

class Workspace {
 public:
  // `file` is where Save writes, if there is such a place.
  Workspace(Deck opened, std::optional<std::filesystem::path> file);

  // These throw FileError or InputError, and then nothing has changed.
  static Workspace open(const std::filesystem::path& file);
  static Workspace recover(const std::filesystem::path& copy, const std::string& origin_file = "");
  void saveAs(const std::filesystem::path& file);
  // In every step that has them, and without making the work unsaved.
  void replaceSources(const Sources& before, const Sources& after);

  void addOrigin(SourceOrigin origin);
  // Of the current step. Null if its code came from no file, or if two have its name and it was edited.
  [[nodiscard]] SourceOrigin* origin();

  // Writes the copy if there are unsaved edits, removes it if not, and notes which in `settings`.
  void keepUnsaved(Settings& settings);

  [[nodiscard]] bool hasUnsavedEdits() const { return !saved_ || differsByAnEdit(deck, *saved_); }
  [[nodiscard]] const std::optional<std::filesystem::path>& file() const { return file_; }

  Deck deck;
  History history;
  std::vector<SourceOrigin> origins;  // of its steps' code

 private:
  std::optional<Deck> saved_;
  std::optional<std::filesystem::path> file_;
  std::optional<std::filesystem::path> copy_;
};

// Copies of unsaved work, the latest first. Each is named for when it was begun, and for its file or title.
std::vector<std::filesystem::path> unsavedCopies();

}  // namespace gridscope
