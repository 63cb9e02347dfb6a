#include "app/cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "app/platform/files.hpp"

namespace gridscope {
namespace {

// The length of the UTF-8 sequence that `text` starts with; 0 for a broken one or a control character.
size_t printableLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return (lead >= ' ' && lead != 0x7F) || lead == '\n' ? 1 : 0;
  const auto length = size_t(std::countl_one(lead));
  if (lead < 0xC2 || lead > 0xF4 || length > text.size()) return 0;
  if (lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0) return 0;  // the C1 controls
  const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
  return std::ranges::all_of(text.substr(1, length - 1), continues) ? length : 0;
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
    const bool is_c1 = text.size() > 1 && text[0] == '\xC2' && (text[1] & 0xE0) == 0x80;
    harmless += length > 0 ? text.substr(0, length) : "?";
    text.remove_prefix(is_c1 ? 2 : std::max<size_t>(length, 1));
  }
  return harmless;
}

}  // namespace gridscope
