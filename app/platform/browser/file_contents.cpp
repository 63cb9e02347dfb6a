// Files live in memory. app/web/page/storage.js keeps the config folder from one visit to the next.
#include <fmt/format.h>

#include <cstdio>
#include <memory>

#include "app/platform/browser/page.hpp"
#include "app/platform/files.hpp"

namespace gridscope {
namespace {

namespace fs = std::filesystem;

// Not streams, which would add the whole of <locale> to the download.
auto openStream(const fs::path& path, const char* mode) {
  return std::unique_ptr<std::FILE, int (*)(std::FILE*)>(std::fopen(path.c_str(), mode), std::fclose);
}

[[noreturn]] void fail(std::string_view verb, const fs::path& path, std::string_view cause) {
  throw FileError(fmt::format("cannot {} {}: {}", verb, toUtf8(path.filename()), cause));
}

}  // namespace

void writeAtomically(const fs::path& path, std::string_view bytes) {
  if (!path.native().starts_with(kPrivateFolder)) {
    const std::string name = toUtf8(path.filename());
    page().call<void>("download", name, viewOf(bytes));
    return;
  }
  const auto file = openStream(path, "wb");
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size())
    fail("write", path, "the browser has no room for it");
}

std::string readFile(const fs::path& path, size_t most_bytes) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  const auto file = openStream(path, "rb");
  if (error || !file) fail("read", path, "it is no longer there");
  if (size > most_bytes) fail("read", path, fmt::format("it is over {} bytes", most_bytes));
  std::string bytes(size_t(size), 0);
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  return bytes;
}

std::string savedMessage(const fs::path& path) { return "Downloaded " + toUtf8(path.filename()); }

}  // namespace gridscope
