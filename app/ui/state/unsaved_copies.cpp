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

std::optional<fs::path> copiesFolder() {
  const auto config = configFolder();
  return config ? std::optional(*config / "unsaved") : std::nullopt;
}

std::string timeNow() {
  const std::time_t now = std::time(nullptr);
  const std::tm time = *std::localtime(&now);
  return fmt::format("{}-{:02}-{:02} {:02}.{:02}.{:02}", 1900 + time.tm_year, 1 + time.tm_mon, time.tm_mday,
                     time.tm_hour, time.tm_min, time.tm_sec);
}

fs::path writeFresh(const fs::path& folder, const std::string& time, const std::string& subject,
                    std::string_view bytes) {
  constexpr double kMostCharacters = 48;
  std::error_code ignored;  // the write reports it
  fs::create_directories(folder, ignored);
  const std::string name =
      time + " " + safeFileName(subject.substr(0, offsetOfColumn(subject, kMostCharacters)));
  fs::path copy = folder / toPath(name + ".gridscope");
  for (int n = 2; fs::exists(copy, ignored); ++n)
    copy = folder / toPath(fmt::format("{} ({}).gridscope", name, n));
  writeAtomically(copy, bytes);
  return copy;
}

bool stillHolds(const fs::path& file, const Deck& deck) {
  try {
    return !differsInContent(readDeck(readFile(file, kMostDeckBytes)), deck);
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

std::vector<fs::path> unsavedCopies() {
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  std::error_code error;
  for (fs::directory_iterator entry(copiesFolder().value_or(""), error); !error && entry != end(entry);
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().extension() == ".gridscope")
      dated.emplace_back(entry->last_write_time(ignored), entry->path());
  }
  std::ranges::sort(dated, std::greater());
  std::vector<fs::path> copies(dated.size());
  std::ranges::transform(dated, copies.begin(), [](const auto& pair) { return pair.second; });
  return copies;
}

void keepCopyOf(std::string_view bytes, const std::string& subject) {
  const auto folder = copiesFolder();
  if (!folder) throw FileError("there is no home folder in which to keep a copy");
  writeFresh(*folder, timeNow(), subject, bytes);
}

void UnsavedCopy::keep(const Deck& deck, const std::string& subject) {
  const auto folder = copiesFolder();
  if (!folder || (inherited_ && !differsInContent(deck, *inherited_) && stillHolds(*file_, deck))) return;
  const bool is_own = file_ && !inherited_;
  if (is_own && subject == subject_) return writeAtomically(*file_, writeDeck(deck));
  if (!is_own) begun_ = timeNow();
  const fs::path renamed = writeFresh(*folder, begun_, subject, writeDeck(deck));
  if (std::error_code ignored; is_own) fs::remove(*file_, ignored);
  file_ = renamed;
  subject_ = subject;
  inherited_.reset();
}

void UnsavedCopy::discard(const Deck& saved) {
  if (std::error_code ignored; file_ && (!inherited_ || stillHolds(*file_, saved)))
    fs::remove(*file_, ignored);
  *this = {};
}

}  // namespace gridscope
