// The deck being edited, its file, its history and the files that its code came from.
#pragma once

#include <filesystem>

#include "app/scene/history.hpp"
#include "app/ui/state/settings.hpp"
#include "app/ui/state/source_origin.hpp"
#include "app/ui/state/unsaved_copies.hpp"

namespace gridscope {

class Workspace {
 public:
  // `file` is where Save writes, if there is such a place.
  Workspace(Deck opened, std::optional<std::filesystem::path> file);

  // These throw FileError or InputError, and then nothing has changed.
  static Workspace open(const std::filesystem::path& file);
  static Workspace recover(const std::filesystem::path& copy, const FileVersion& origin = {});
  // If that replaces what someone else saved in this work's own file, it first keeps a copy of that.
  void saveAs(const std::filesystem::path& file);

  // Whether the file is no longer what was opened or last saved here.
  [[nodiscard]] bool changedOnDisk() const;
  // In every step that has them, and without making the work unsaved.
  void replaceSources(const Sources& before, const Sources& after);
  // Likewise.
  void amend(const std::function<void(Code&)>& change);

  void addOrigin(SourceOrigin origin);
  // Of the current step. Null if its code came from no file, or if two have its name and it was edited.
  [[nodiscard]] SourceOrigin* origin();

  // All that is safe in files: the saved deck, and the code as it is on disk.
  [[nodiscard]] Deck inFiles() const;
  // What the next start needs to pick the work up from its copy.
  [[nodiscard]] UnsavedWork unsavedWork();

  [[nodiscard]] bool hasUnsavedEdits() const { return !saved_ || differsInContent(deck, *saved_); }
  [[nodiscard]] const std::optional<std::filesystem::path>& file() const { return file_; }

  Deck deck;
  History history;
  std::vector<SourceOrigin> origins;  // of its steps' code
  UnsavedCopy copy;

 private:
  std::optional<Deck> saved_;
  std::optional<std::filesystem::path> file_;
  std::string digest_;  // of the file
};

// What the work is about, to name its copy.
std::string subjectOf(const Deck& deck, const std::optional<std::filesystem::path>& file);

}  // namespace gridscope
