#include "app/platform/files.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace gridscope {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> pathFromEnvironment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != 0 ? std::optional(fs::path(value)) : std::nullopt;
}

std::optional<fs::path> homeFolder() {
  const auto home = pathFromEnvironment("HOME");
  return home ? home : pathFromEnvironment("USERPROFILE");
}

}  // namespace

fs::path toPath(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string toUtf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path numberedPath(const fs::path& path, size_t place, size_t count) {
  const std::string number =
      fmt::format("-{:0{}}", place + 1, std::max<size_t>(2, std::to_string(count).size()));
  return path.parent_path() / toPath(toUtf8(path.stem()) + number + toUtf8(path.extension()));
}

std::optional<fs::path> configFolder() {
  for (const char* variable : {"XDG_CONFIG_HOME", "APPDATA"}) {
    if (const auto folder = pathFromEnvironment(variable)) return *folder / "gridscope";
  }
  const auto home = homeFolder();
  return home ? std::optional(*home / ".config" / "gridscope") : std::nullopt;
}

fs::path expandHome(std::string_view typed) {
  const auto home = homeFolder();
  return home && typed.starts_with("~/") ? *home / toPath(typed.substr(2)) : toPath(typed);
}

std::string extensionOf(const std::filesystem::path& file) {
  std::string extension = toUtf8(file.extension());
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
  return extension;
}

std::string safeFileName(std::string name) {
  for (char& c : name) {
    if (static_cast<unsigned char>(c) < ' ' ||
        std::string_view(R"(<>:"/\|?*)").find(c) != std::string_view::npos)
      c = '-';
  }
  return name;
}

bool isReadOnly(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return fs::is_regular_file(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none;
}

void writeInConfig(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;  // the write reports it
  fs::create_directories(path.parent_path(), ignored);
  writeAtomically(path, bytes);
}

}  // namespace gridscope
