// Notices when files change on disk, and wakes the window. In a browser, nothing ever changes.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

namespace gridscope {

class FileWatch {
 public:
  // They need not exist yet.
  explicit FileWatch(const std::vector<std::filesystem::path>& paths);
  FileWatch(const FileWatch&) = delete;
  FileWatch& operator=(const FileWatch&) = delete;
  ~FileWatch();

  // Whether any has changed since the last call.
  bool takeChange();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridscope
