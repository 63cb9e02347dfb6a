#include "app/cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "app/platform/files.hpp"
#include "app/report/characters.hpp"

namespace gridscope {
namespace {

// The length of the UTF-8 sequence that `text` starts with; 0 for a broken one or a control character.
size_t printableLength(std::string_view text) {
  const auto [code, bytes] = firstCharacter(text);
  const bool is_control = (code < ' ' && code != '\n') || (code >= 0x7F && code < 0xA0);
  return is_control || (code == kBadCharacter && bytes == 1) ? 0 : bytes;
}

}  // namespace

void writeOut(std::string_view text) {
  errno = 0;
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  throw FileError("cannot write to standard output: " +
                  std::generic_category().message(errno != 0 ? errno : EIO));
}

void writeError(std::string_view message) {
  std::string line = "gridscope: ";
  while (!message.empty()) {
    const size_t length = printableLength(message);
    line += length > 0 ? std::string(message.substr(0, length))
                       : fmt::format("\\x{:02X}", static_cast<unsigned char>(message.front()));
    message.remove_prefix(std::max<size_t>(length, 1));
  }
  std::fputs((line + "\n").c_str(), stderr);
}

std::string forTerminal(std::string_view text) {
  std::string harmless;
  while (!text.empty()) {
    const size_t length = text.front() == '\t' ? 1 : printableLength(text);
    harmless += length > 0 ? text.substr(0, length) : "?";
    text.remove_prefix(firstCharacter(text).bytes);
  }
  return harmless;
}

}  // namespace gridscope
