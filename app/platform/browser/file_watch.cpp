// A page gets a copy of a file, which never changes.
#include "app/platform/file_watch.hpp"

namespace gridscope {

struct FileWatch::State {};

FileWatch::FileWatch(const std::vector<std::filesystem::path>& /*paths*/) {}

FileWatch::~FileWatch() = default;

bool FileWatch::takeChange() { return false; }

}  // namespace gridscope
