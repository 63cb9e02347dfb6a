#include "app/figure/link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "app/figure/link_dictionary.hpp"
#include "app/figure/packing.hpp"
#include "app/launch/numbers.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/scene/deck_file.hpp"

namespace gridscope {
namespace {

constexpr std::string_view kMarker = "#scene=";
constexpr std::string_view kVersion = "1";
constexpr std::string_view kSpace = " \t\r\n";

bool isWebAddress(std::string_view text) {
  return text.starts_with("https://") || text.starts_with("http://");
}

// Takes an address as people give it: with no scheme, or as a whole link to another scene.
std::string cleanSite(std::string_view typed) {
  typed = typed.substr(0, typed.find_first_of("?#"));
  typed.remove_prefix(std::min(typed.find_first_not_of(kSpace), typed.size()));
  typed = typed.substr(0, typed.find_last_not_of(kSpace) + 1);
  std::string site = typed.find("://") == std::string::npos ? "https://" : "";
  for (const char c : typed) {
    const auto byte = static_cast<unsigned char>(c);
    const bool in_path = std::ranges::count(site, '/') > 2;
    const bool plain =
        byte > ' ' && (byte < 0x7F || !in_path) && std::string_view("\"'<>\\`").find(c) == std::string::npos;
    if (!plain && !in_path) throw InputError("the site's address has a space or a mark in its host name");
    site += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  const size_t host = site.find("://") + 3;
  if (!isWebAddress(site) || host == site.size() || site[host] == '/' || site[host] == '.')
    throw InputError("give the address of a gridscope site, as in https://example.org/gridscope/");
  return site.find('/', host) == std::string::npos ? site + '/' : site;
}

// Mail programs wrap long lines, and some escape what needs no escaping.
std::string unwrapped(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    if (const char* hex = text.data() + at + 1;
        byte == '%' && at + 2 < text.size() && std::from_chars(hex, hex + 2, byte, 16).ptr == hex + 2)
      at += 2;
    if (kSpace.find(char(byte)) == std::string::npos) result += char(byte);
  }
  return result;
}

[[noreturn]] void throwCutShort() {
  throw InputError("this link is cut short; copy all of it, or ask for the scene as a file");
}

[[noreturn]] void throwDamaged() {
  throw InputError("this link is damaged; copy it again, or ask for the scene as a file");
}

}  // namespace

std::string makeLink(std::string_view site, const Deck& deck, bool embed) {
  std::string stream = compress(writeDeck(deck), kLinkDictionary);
  // So that it ends in a letter: chat programs take a last "-" or "_" for punctuation.
  stream.append(3 - stream.size() % 3, '\0');
  std::string link = fmt::format("{}{}{}{}.{}", cleanSite(site), embed ? "?embed" : "", kMarker, kVersion,
                                 toBase64(stream, kBase64Url));
  if (link.size() > kLongestLink) {
    throw InputError(
        fmt::format("the link would have {} characters, and the most is {}; share fewer steps, or a file",
                    grouped(link.size()), grouped(kLongestLink)));
  }
  return link;
}

std::string embedCode(std::string_view link) {
  std::string escaped;
  for (const char c : link) escaped += c == '&' ? "&amp;" : std::string(1, c);
  return fmt::format(R"(<iframe src="{}" title="gridscope" width="960" height="540" )"
                     R"(style="border: 0; max-width: 100%" allowfullscreen></iframe>)",
                     escaped);
}

bool isLink(std::string_view text) { return isWebAddress(text) || text.find(kMarker) != std::string::npos; }

Deck openLink(std::string_view link) {
  const std::string fragment =
      unwrapped(link.substr(std::min(link.find('#'), link.size()), 4 * kLongestLink));
  if (fragment.size() > kLongestLink) {
    throw InputError(fmt::format("this link is over the limit of {} characters; ask for the scene as a file",
                                 grouped(kLongestLink)));
  }
  if (!fragment.empty() && kMarker.starts_with(fragment)) throwCutShort();
  if (!fragment.starts_with(kMarker))
    throw InputError("this link holds no scene; it may have been cut short");
  std::string_view rest = std::string_view(fragment).substr(kMarker.size());
  const std::string_view version = rest.substr(0, rest.find_first_not_of("0123456789"));
  if (version.size() == rest.size()) throwCutShort();
  if (version.empty() || version.starts_with('0') || rest[version.size()] != '.') throwDamaged();
  if (version != kVersion) throw InputError("this link was made by a newer gridscope; update to open it");
  rest.remove_prefix(version.size() + 1);
  // A full stop or a bracket may have come along from the sentence around it.
  const std::string stream = *fromBase64(rest.substr(0, rest.find_first_not_of(kBase64Url)), kBase64Url);
  const Decompressed text = decompress(stream, kMostDeckBytes, kLinkDictionary);
  switch (text.end) {
    case Decompressed::End::CutShort: throwCutShort();
    case Decompressed::End::Damaged: throwDamaged();
    case Decompressed::End::TooLarge:
      throw InputError(fmt::format("the scene in this link is larger than {} MiB", kMostDeckBytes >> 20));
    case Decompressed::End::Whole: break;
  }
  return readDeck(text.bytes);
}

}  // namespace gridscope
