#include "app/ui/state/source_files.hpp"

#include <algorithm>

#include "app/launch/parse_numbers.hpp"
#include "app/platform/files.hpp"
#include "app/recording/check.hpp"
#include "app/scene/text_encoding.hpp"

namespace gridscope {
namespace {

namespace fs = std::filesystem;

std::string readText(const fs::path& path) {
  std::error_code ignored;
  const auto too_long = [&] { return InputError(toUtf8(path) + " is over the limit of 1 MiB"); };
  constexpr size_t kMostBytes = 2 * kMostSourceBytes + 2;  // as UTF-16
  if (fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) > kMostBytes) throw too_long();
  std::string text = toUtf8(std::string_view(readFile(path, kMostBytes)));
  if (text.size() > kMostSourceBytes) throw too_long();
  if (text.find('\0') != std::string::npos) throw InputError(toUtf8(path) + " is not a text file");
  return text;
}

bool isHeader(const fs::path& path) {
  const fs::path extension = path.extension();
  return extension == ".h" || extension == ".hpp" || extension == ".cuh" || extension == ".cu";
}

bool isUnder(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

bool isHeaderName(const fs::path& file) {
  return std::ranges::count(std::array{".cuh", ".h", ".hpp"}, extensionOf(file)) > 0;
}

bool looksLikeCode(std::string_view text) {
  const auto holds = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  // A scene or a figure may quote code.
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos || text[first] == '{' || text[first] == '<' || text.starts_with("%PDF"))
    return false;
  return holds("__global__") || holds("#include") || holds("threadIdx") ||
         (holds("(") && holds("{") && holds(";"));
}

bool isSourceFile(const fs::path& file) {
  const std::string extension = extensionOf(file);
  if (isHeaderName(file) || std::ranges::count(std::array{".cu", ".cpp", ".cc", ".cxx", ".c"}, extension) > 0)
    return true;
  // A pipe can be read only once.
  if (std::error_code ignored; extension == ".gridscope" || !fs::is_regular_file(file, ignored)) return false;
  try {
    return looksLikeCode(readText(file));
  } catch (const std::runtime_error&) {
    return false;  // opening it will say why
  }
}

std::vector<SourceFile> readSources(const fs::path& main_file, std::span<const fs::path> include_folders) {
  std::vector<SourceFile> files{{toUtf8(main_file.filename()), readText(main_file)}};
  std::error_code error;
  std::vector<fs::path> searched{fs::canonical(fs::absolute(main_file, error).parent_path(), error)};
  for (const fs::path& folder : include_folders) {
    if (!fs::is_directory(folder, error)) throw FileError(toUtf8(folder) + " is not a folder");
    searched.push_back(fs::canonical(folder, error));
  }
  std::vector<fs::path> reachable = searched;
  reachable.push_back(searched[0].parent_path());

  const auto read_header = [&](const std::string& name) -> std::optional<std::string> {
    for (const fs::path& folder : searched) {
      // Links are followed first, so that one cannot lead out of reach or to another kind of file.
      const fs::path real = fs::canonical(folder / toPath(name), error);
      if (error || !isHeader(toPath(name)) || !isHeader(real) || !fs::is_regular_file(real, error)) continue;
      if (std::ranges::any_of(reachable, [&](const fs::path& root) { return isUnder(real, root); }))
        return readText(real);
    }
    return std::nullopt;
  };
  addHeaders(files, read_header);
  return files;
}

}  // namespace gridscope
