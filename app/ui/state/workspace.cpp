#include "app/ui/state/workspace.hpp"

#include <fmt/format.h>

#include <ctime>

#include "app/figure/export.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/platform/files.hpp"
#include "app/scene/deck_file.hpp"

namespace gridscope {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostCopies = 30;

std::optional<fs::path> copiesFolder() {
  const auto config = configFolder();
  return config ? std::optional(*config / "unsaved") : std::nullopt;
}

// What the work is about, in characters that any file system takes.
std::string subjectOf(const Deck& deck, const std::optional<fs::path>& file) {
  const std::vector<SourceFile>& sources = deck.step().scene.code.sources.files();
  std::string subject = file                                     ? toUtf8(file->stem())
                        : deck.title.empty() && !sources.empty() ? sources[0].name
                                                                 : deck.title;
  std::erase_if(subject, [](char c) {
    return c < ' ' || c > '~' || std::string_view(R"(<>:"/\|?*)").find(c) != std::string_view::npos;
  });
  return subject.substr(0, 24);
}

fs::path freshCopy(const fs::path& folder, const std::string& subject) {
  std::error_code ignored;  // the write reports it
  fs::create_directories(folder, ignored);
  const std::vector<fs::path> copies = unsavedCopies();
  for (size_t old = kMostCopies - 1; old < copies.size(); ++old) fs::remove(copies[old], ignored);
  const std::time_t now = std::time(nullptr);
  const std::tm time = *std::localtime(&now);
  const std::string name =
      fmt::format("{}-{:02}-{:02} {:02}.{:02}.{:02}{}{}", 1900 + time.tm_year, 1 + time.tm_mon, time.tm_mday,
                  time.tm_hour, time.tm_min, time.tm_sec, subject.empty() ? "" : " ", subject);
  fs::path copy = folder / (name + ".gridscope");
  for (int n = 2; fs::exists(copy, ignored); ++n) copy = folder / fmt::format("{} ({}).gridscope", name, n);
  return copy;
}

}  // namespace

Workspace::Workspace(Deck opened, std::optional<fs::path> file)
    : deck(std::move(opened)), history(deck), saved_(deck) {
  // Saving must never write a scene over the figure that it came from.
  if (file && file->extension() == ".gridscope") file_ = fs::absolute(*file);
}

Workspace Workspace::open(const fs::path& file) {
  try {
    return {openDeck(readFile(file, kMostFigureBytes)), file};
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot open {}: {}", toUtf8(file.filename()), error.what()));
  }
}

Workspace Workspace::recover(const fs::path& copy, const std::string& origin_file) {
  Workspace workspace = open(copy);
  workspace.saved_.reset();
  workspace.file_ = origin_file.empty() ? std::nullopt : std::optional(toPath(origin_file));
  // Under a new name, because another window may still be writing to the old one.
  workspace.copy_ = freshCopy(copy.parent_path(), subjectOf(workspace.deck, workspace.file_));
  std::error_code ignored;
  fs::rename(copy, *workspace.copy_, ignored);
  return workspace;
}

void Workspace::saveAs(const fs::path& file) {
  writeAtomically(file, writeDeck(deck));
  file_ = fs::absolute(file);
  saved_ = deck;
}

void Workspace::replaceSources(const Sources& before, const Sources& after) {
  const auto replaceIn = [&](Deck& each) {
    for (Step& step : each.steps) {
      if (step.scene.code.sources == before) step.scene.code.sources = after;
    }
  };
  replaceIn(deck);
  if (saved_ && !file_) replaceIn(*saved_);  // a saved scene does fall behind
}

void Workspace::addOrigin(SourceOrigin origin) {
  std::erase_if(origins, [&](const SourceOrigin& known) { return known.file() == origin.file(); });
  origins.push_back(std::move(origin));
}

SourceOrigin* Workspace::origin() {
  const Sources& sources = deck.step().scene.code.sources;
  std::vector<SourceOrigin*> namesakes;
  for (SourceOrigin& known : origins) {
    if (known.onDisk() == sources) return &known;
    if (known.namesTheFileOf(sources)) namesakes.push_back(&known);
  }
  return namesakes.size() == 1 ? namesakes[0] : nullptr;
}

void Workspace::keepUnsaved(Settings& settings) {
  const auto folder = copiesFolder();
  if (folder && hasUnsavedEdits()) {
    if (!copy_) copy_ = freshCopy(*folder, subjectOf(deck, file_));
    writeAtomically(*copy_, writeDeck(deck));
    settings.unsaved_copy = toUtf8(*copy_);
    settings.unsaved_origin = file_ ? toUtf8(*file_) : "";
  } else if (copy_) {
    std::error_code ignored;
    fs::remove(*copy_, ignored);
    copy_.reset();
    settings.unsaved_copy.clear();
    settings.unsaved_origin.clear();
  }
}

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

}  // namespace gridscope
