// The .cu file that a step's code came from. It is read again when it changes, and never written.
#pragma once

#include "app/platform/file_watch.hpp"
#include "app/scene/code.hpp"
#include "app/ui/state/source_files.hpp"

namespace gridscope {

// Each header takes the place of the file with its name, or else goes at the end.
Sources withHeaders(const Sources& sources, const std::vector<SourceFile>& headers);

class SourceOrigin {
 public:
  // `read` is what the file and its headers hold now.
  SourceOrigin(const std::filesystem::path& file, SourceOptions options, Sources read);

  // Reads the files again if they have changed. Returns what they held before, if it differs.
  std::optional<Sources> refresh();

  // Headers that the user brought from elsewhere. They count as read with the rest.
  void addHeaders(const std::vector<SourceFile>& headers);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const SourceOptions& options() const { return options_; }
  [[nodiscard]] const Sources& onDisk() const { return on_disk_; }
  [[nodiscard]] std::filesystem::path folder() const {
    return options_.only_folder.value_or(file_.parent_path());
  }
  [[nodiscard]] bool namesTheFileOf(const Sources& sources) const {
    return !sources.empty() && sources.files()[0].name == on_disk_.files()[0].name;
  }

  bool awaits_reload = false;  // the files changed, but so had the code in the window

 private:
  void watch();

  std::filesystem::path file_;
  SourceOptions options_;
  Sources on_disk_;
  std::vector<SourceFile> added_;
  std::vector<std::filesystem::path> watched_;
  std::unique_ptr<FileWatch> watch_;
};

}  // namespace gridscope
