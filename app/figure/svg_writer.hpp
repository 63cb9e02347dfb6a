// Writes SVG with plain attributes and no CSS, which slide programs ignore. It needs no library.
#pragma once

#include "app/figure/page.hpp"

namespace gridscope {

// `metadata` is text to carry along. Text is drawn as outlines unless `live_text`.
std::string writeSvg(const Page& page, glm::ivec2 size, std::string_view metadata, bool live_text);

// For text or an attribute. Control characters become spaces.
std::string escapedForXml(std::string_view text);

}  // namespace gridscope
