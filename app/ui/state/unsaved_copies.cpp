#include "app/ui/state/unsaved_copies.hpp"

#include <fmt/format.h>

#include <ctime>

#include "app/editor/source_text.hpp"
#include "app/platform/files.hpp"
#include "app/scene/deck_file.hpp"
#include "app/scene/history.hpp"

namespace gridscope {
namespace {

namespace fs = std::filesystem;

fs::path copiesFolder() {
  const auto config = configFolder();
  if (!config) throw FileError("there is no home folder in which to keep a copy");
  return *config / "unsaved";
}

std::string timeNow() {
  const std::time_t now = std::time(nullptr);
  const std::tm time = *std::localtime(&now);
  return fmt::format("{}-{:02}-{:02} {:02}.{:02}.{:02}", 1900 + time.tm_year, 1 + time.tm_mon, time.tm_mday,
                     time.tm_hour, time.tm_min, time.tm_sec);
}

fs::path writeFresh(const std::string& time, const std::string& subject, std::string_view bytes) {
  constexpr double kMostCharacters = 48;
  const fs::path folder = copiesFolder();
  const std::string name =
      time + " " + safeFileName(subject.substr(0, offsetOfColumn(subject, kMostCharacters)));
  fs::path copy = folder / toPath(name + ".gridscope");
  for (int n = 2; fileExists(copy); ++n) copy = folder / toPath(fmt::format("{} ({}).gridscope", name, n));
  writeInConfig(copy, bytes);
  return copy;
}

}  // namespace

std::vector<DatedFile> unsavedCopies() {
  std::vector<DatedFile> copies = configFolder() ? filesIn(copiesFolder()) : std::vector<DatedFile>();
  std::erase_if(copies, [](const DatedFile& file) { return file.path.extension() != ".gridscope"; });
  return copies;
}

void keepCopyOf(std::string_view bytes, const std::string& subject) { writeFresh(timeNow(), subject, bytes); }

void UnsavedCopy::keep(const Deck& deck, const std::string& subject) {
  if (file_ && !differsInContent(deck, held_) && fileExists(*file_)) return;
  if (is_own_ && subject == subject_) {
    writeInConfig(*file_, writeDeck(deck));
  } else {
    if (!is_own_) begun_ = timeNow();
    const fs::path renamed = writeFresh(begun_, subject, writeDeck(deck));
    if (is_own_ && renamed != file_) removeFile(*file_);
    file_ = renamed;
  }
  held_ = deck;
  subject_ = subject;
  is_own_ = true;
}

void UnsavedCopy::discard(const Deck& saved) {
  // The window that made an inherited copy may have gone on writing to it.
  const auto holdsNoMore = [&] {
    try {
      return !differsInContent(readDeck(readFile(*file_, kMostDeckBytes)), saved);
    } catch (const std::runtime_error&) {
      return false;
    }
  };
  if (file_ && (is_own_ || holdsNoMore())) removeFile(*file_);
  *this = {};
}

}  // namespace gridscope
