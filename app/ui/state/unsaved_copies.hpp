// Copies of work that is in no file. They lie in the config folder, named for when each was begun and what it
// is about, until the work is saved or the user deletes them.
#pragma once

#include <optional>

#include "app/platform/files.hpp"
#include "app/scene/deck.hpp"

namespace gridscope {

// The latest first.
std::vector<DatedFile> unsavedCopies();

// One that nothing will write to again. Throws FileError.
void keepCopyOf(std::string_view bytes, const std::string& subject);

// The copy of one window's work. It never writes to a file that it did not make, since another window or tab
// may still count on that. Assigning a new one leaves the old file as it is.
class UnsavedCopy {
 public:
  UnsavedCopy() = default;
  // `file` holds `deck`, and serves until that is edited.
  UnsavedCopy(std::filesystem::path file, Deck deck) : file_(std::move(file)), held_(std::move(deck)) {}

  // Writes only if the file does not hold that already. Throws FileError or InputError.
  void keep(const Deck& deck, const std::string& subject);
  // For when the work is safe in a file.
  void discard(const Deck& saved);

  [[nodiscard]] const std::optional<std::filesystem::path>& file() const { return file_; }
  // What that file holds.
  [[nodiscard]] const Deck& held() const { return held_; }

 private:
  std::optional<std::filesystem::path> file_;
  Deck held_;
  bool is_own_ = false;
  std::string begun_;
  std::string subject_;
};

}  // namespace gridscope
