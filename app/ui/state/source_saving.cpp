#include "app/ui/state/source_saving.hpp"

#include <fmt/ranges.h>

#include "app/figure/exercise_file.hpp"
#include "app/platform/browser.hpp"
#include "app/scene/text_encoding.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

namespace fs = std::filesystem;

struct FileToSave {
  fs::path path;
  std::string bytes;
  bool is_there = false;  // on disk already, so it is not written
};

bool isSourceName(const fs::path& file) {
  return isHeaderName(file) ||
         std::ranges::count(std::array{".cu", ".cpp", ".cc", ".cxx", ".c", ".hip", ".inl"},
                            extensionOf(file)) > 0;
}

// A scene from a link may call a file anything, so it is kept under the folder, and is never a hidden file.
fs::path placeBeside(const fs::path& folder, const std::string& name, const char* extension) {
  const fs::path path = toPath(name).lexically_normal();
  const auto is_plain = [](const fs::path& part) {
    const std::string text = toUtf8(part);
    return !text.starts_with('.') && text == safeFileName(text);
  };
  std::error_code ignored;
  const bool stays = !kInBrowser && std::ranges::all_of(path, is_plain) &&
                     fs::is_directory(folder / path.parent_path(), ignored);
  fs::path place = folder / (stays ? path : toPath(safeFileName(toUtf8(path.filename()))));
  const bool is_data = extension == nullptr;
  if (is_data ? !is_plain(place.filename()) : !isSourceName(place)) place += is_data ? ".dat" : extension;
  return place;
}

bool holds(const fs::path& file, const std::string& bytes, bool is_text) try {
  const std::string found = readFile(file, 2 * kMostSourceBytes);
  return found == bytes || (is_text && withPlainNewlines(toUtf8(std::string_view(found))) == bytes);
} catch (const std::runtime_error&) {
  return false;
}

// Code from a notebook or a Python file starts with blank lines, which keep its line numbers.
std::string withoutLeadingLines(const std::string& text) {
  return text.substr(std::min(text.find_first_not_of('\n'), text.size()));
}

std::vector<FileToSave> filesToSave(Session& session, const fs::path& file) {
  const Scene& scene = session.scene();
  const std::vector<SourceFile> files = sourcesOf(scene).files();
  // With its cases, the file opens as the exercise again. They carry its headers and data too.

  const bool is_embedded = embedsCode(toPath(files[0].name));
  std::vector<FileToSave> saved{{file, scene.code.exercise ? exerciseAsSource({.steps = {{.scene = scene}}})
                                       : is_embedded       ? withoutLeadingLines(files[0].text)
                                                           : files[0].text}};
  const auto add = [&](fs::path place, std::string bytes, bool is_text) {
    const bool is_there = !kInBrowser && holds(place, bytes, is_text);
    while (!is_there && std::ranges::count(saved, place, &FileToSave::path) > 0)
      place = numberedPath(place, 1, 2);
    saved.push_back({place, std::move(bytes), is_there});
  };
  const SourceOrigin* origin = kInBrowser ? nullptr : session.workspace().origin();
  std::error_code ignored;
  const bool at_home = origin != nullptr && !is_embedded &&
                       fs::equivalent(origin->file().parent_path(), file.parent_path(), ignored);
  for (const SourceFile& other : std::span(files).subspan(1)) {
    add(placeBeside(file.parent_path(), other.name, other.is_unit ? ".cu" : ".h"),
        is_embedded ? withoutLeadingLines(other.text) : other.text, true);
    // From its own folder, the program finds an unedited file wherever it did before.
    saved.back().is_there |= at_home && std::ranges::count(origin->onDisk().files(), other) > 0;
  }
  for (const SourceFile& data : scene.code.data_files.files()) {
    if (!scene.code.exercise) add(placeBeside(file.parent_path(), data.name, nullptr), data.text, false);
  }
  return saved;
}

}  // namespace

fs::path suggestedSourceFile(Session& session) {
  const SourceOrigin* origin = session.presents() ? nullptr : session.workspace().origin();
  // A scene may suggest a name, but never a folder.
  fs::path file =
      origin != nullptr ? origin->file() : toPath(sourcesOf(session.scene()).files()[0].name).filename();
  return origin != nullptr && !embedsCode(file) ? file : file.replace_extension(".cu");
}

std::vector<fs::path> sourceTargets(Session& session, const fs::path& file) {
  std::vector<fs::path> paths;
  attempt(session, [&] {
    for (const FileToSave& saved : filesToSave(session, file)) {
      if (!saved.is_there) paths.push_back(saved.path);
    }
  });
  return paths;
}

void saveSourceAs(Session& session, const fs::path& file) {
  attempt(session, [&] {
    std::vector<std::string> beside;
    std::vector<std::string> left;
    for (const FileToSave& saved : filesToSave(session, file)) {
      if (!saved.is_there) writeAtomically(saved.path, saved.bytes);
      if (saved.path != file) (saved.is_there ? left : beside).push_back(toUtf8(saved.path.filename()));
    }
    std::string text = savedMessage(file);
    if (!beside.empty()) text += fmt::format(", and beside it {}", fmt::join(beside, ", "));
    if (!left.empty()) text += fmt::format(". Unchanged, and already on disk: {}", fmt::join(left, ", "));
    session.work.noteSaved(session.scene().code.sources);
    session.notice = {text, false, true};
  });
}

}  // namespace gridscope
