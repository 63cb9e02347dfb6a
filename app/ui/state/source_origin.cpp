#include "app/ui/state/source_origin.hpp"

#include <utility>

#include "app/launch/parse_numbers.hpp"
#include "app/platform/files.hpp"
#include "app/scene/code_run.hpp"
#include "app/ui/state/source_files.hpp"

namespace gridscope {

namespace fs = std::filesystem;

Sources withHeaders(const Sources& sources, const std::vector<SourceFile>& headers) {
  std::vector<SourceFile> files = sources.files();
  for (const SourceFile& header : headers) {
    const auto known = std::ranges::find(files, header.name, &SourceFile::name);
    (known != files.end() ? *known : files.emplace_back()) = header;
  }
  return Sources(std::move(files));
}

SourceOrigin::SourceOrigin(const fs::path& file, SourceOptions options, Sources read)
    : file_(fs::absolute(file)), options_(std::move(options)), on_disk_(std::move(read)) {
  watch();
}

void SourceOrigin::watch() {
  std::vector<fs::path> folders = options_.include_folders;
  folders.push_back(file_.parent_path());
  std::vector<fs::path> paths = folders;  // where a missing header may turn up
  paths.push_back(file_);
  for (size_t header = 1; header < on_disk_.files().size(); ++header) {
    for (const fs::path& folder : folders) paths.push_back(folder / toPath(on_disk_.files()[header].name));
  }
  if (std::exchange(watched_, paths) != paths) watch_ = std::make_unique<FileWatch>(paths);
}

void SourceOrigin::addHeaders(const std::vector<SourceFile>& headers) {
  added_ = withHeaders(Sources(added_), headers).files();
  on_disk_ = withHeaders(on_disk_, headers);
  watch();
}

std::optional<Sources> SourceOrigin::refresh() {
  if (!watch_->takeChange()) return std::nullopt;
  Sources before = on_disk_;
  // The window keeps what it has, and tries again at the next change.
  try {
    const Sources read = sceneOfSources(readSources(file_, options_).files).code.sources;
    std::erase_if(added_, [&](const SourceFile& header) {
      return std::ranges::count(read.files(), header.name, &SourceFile::name) > 0;
    });
    on_disk_ = withHeaders(read, added_);
  } catch (const FileError&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
  watch();
  return before == on_disk_ ? std::nullopt : std::optional(std::move(before));
}

}  // namespace gridscope
