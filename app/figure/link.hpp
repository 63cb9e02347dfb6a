// A deck in the fragment of a web address, which a browser never sends to the server.
// docs/file-format.md describes the format.
#pragma once

#include "app/scene/deck.hpp"

namespace gridscope {

// Every browser takes this many characters, and so does a Windows command line.
constexpr size_t kLongestLink = 32'000;

// `site` is where the browser version is published. With `embed`, it shows only the scene and its sliders.
// Throws InputError if that is no web address, or if the link would be too long.
std::string makeLink(std::string_view site, const Deck& deck, bool embed = false);

// The HTML that puts a link in a course page.
std::string embedCode(std::string_view link);

// Whether it is meant as a link, whole or not.
bool isLink(std::string_view text);

// Throws InputError, which says if the link was cut short.
Deck openLink(std::string_view link);

}  // namespace gridscope
