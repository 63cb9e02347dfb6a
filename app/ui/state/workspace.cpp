#include "app/ui/state/workspace.hpp"

#include <fmt/format.h>

#include "app/figure/export.hpp"
#include "app/launch/numbers.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/platform/files.hpp"
#include "app/scene/code_run.hpp"
#include "app/scene/deck_file.hpp"

namespace gridscope {
namespace {

namespace fs = std::filesystem;

// Empty if there is no such file.
std::string digestOf(const fs::path& file) {
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return "";
  try {
    const std::string bytes = readFile(file, kMostFigureBytes);
    return fmt::format("{}-{:x}", bytes.size(), std::hash<std::string>()(bytes));
  } catch (const FileError&) {
    return "unreadable";
  }
}

// So that the inspector is not empty. In a presentation, having no selection is the author's choice.
Deck withSelection(Deck deck) {
  if (!isPresentation(deck)) ensureSelection(deck.step().scene);
  return deck;
}

}  // namespace

Workspace::Workspace(Deck opened, std::optional<fs::path> file)
    : deck(withSelection(std::move(opened))), history(deck), saved_(deck) {
  // Saving must never write a scene over the figure that it came from.
  if (file && file->extension() == ".gridscope") file_ = fs::absolute(*file);
  if (file_) digest_ = digestOf(*file_);
}

Workspace Workspace::open(const fs::path& file) {
  try {
    return {openDeck(readFile(file, kMostFigureBytes)), file};
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot open {}: {}", toUtf8(file.filename()), error.what()));
  }
}

Workspace Workspace::recover(const fs::path& copy, const FileVersion& origin) {
  Workspace workspace = open(copy);
  workspace.saved_.reset();
  workspace.file_ = origin.path.empty() ? std::nullopt : std::optional(toPath(origin.path));
  workspace.digest_ = origin.digest;
  workspace.copy = {copy, workspace.deck};
  return workspace;
}

bool Workspace::changedOnDisk() const {
  const std::string now = file_ ? digestOf(*file_) : "";
  return !now.empty() && now != digest_;
}

void Workspace::saveAs(const fs::path& file) {
  const std::string bytes = writeDeck(deck);
  if (std::error_code ignored; changedOnDisk() && !isReadOnly(file) && fs::equivalent(file, *file_, ignored))
    keepCopyOf(readFile(file, kMostFigureBytes), toUtf8(file.stem()) + ", as it was on disk");
  writeAtomically(file, bytes);
  file_ = fs::absolute(file);
  digest_ = digestOf(file);
  saved_ = deck;
}

void Workspace::replaceSources(const Sources& before, const Sources& after) {
  const auto replaceIn = [&](Deck& each) {
    for (Step& step : each.steps) {
      if (step.scene.code.sources == before) setSources(step.scene, after);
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

Deck Workspace::inFiles() const {
  Deck safe = saved_.value_or(Deck{});
  for (const SourceOrigin& known : origins) safe.steps.emplace_back().scene.code.sources = known.onDisk();
  return safe;
}

UnsavedWork Workspace::unsavedWork() {
  const SourceOrigin* source = origin();
  return {toUtf8(copy.file().value_or("")),
          {toUtf8(file_.value_or("")), digest_},
          source != nullptr ? toUtf8(source->file()) : ""};
}

void Workspace::amend(const std::function<void(Code&)>& change) {
  for (Step& step : deck.steps) change(step.scene.code);
  for (Step& step : saved_ ? std::span(saved_->steps) : std::span<Step>()) change(step.scene.code);
}

std::string subjectOf(const Deck& deck, const std::optional<fs::path>& file) {
  const Step& first = deck.steps.front();
  if (file) return toUtf8(file->stem());
  if (!deck.title.empty()) return deck.title;
  if (const Sources& sources = first.scene.code.sources; !sources.empty()) return sources.files()[0].name;
  if (!first.caption.empty()) return first.caption;
  const Launch& launch = first.scene.launch;
  return fmt::format("grid {}, block {}", tuple(launch.grid, launch.rank(), ","),
                     tuple(launch.block, launch.rank(), ","));
}

}  // namespace gridscope
