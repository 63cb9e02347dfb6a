#include "app/platform/clipboard.hpp"

#include "app/platform/browser/page.hpp"
#include "app/platform/files.hpp"

namespace gridscope {

void copyPngToClipboard(std::string_view png) {
  if (!page().call<bool>("copyPng", viewOf(png)))
    throw FileError(
        "a browser copies images only on a site whose address starts with https; save the PNG instead");
}

}  // namespace gridscope
