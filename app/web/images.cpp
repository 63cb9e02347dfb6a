// Takes the place of cairo and libpng: the browser paints our own SVG, and encodes the PNG.
#include <fmt/format.h>

#include "app/figure/cairo_writer.hpp"
#include "app/figure/gif_writer.hpp"
#include "app/figure/svg_writer.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/platform/browser/page.hpp"

namespace gridscope {
namespace {

emscripten::val require(emscripten::val made, int width, int height) {
  if (made.isNull())
    throw InputError(fmt::format("this browser cannot make an image of {}x{} pixels", width, height));
  return made;
}

}  // namespace

Image rasterize(const Page& page, glm::ivec2 size) {
  const auto pixels = require(
      gridscope::page().call<emscripten::val>("paintSvg", writeSvg(page, size, "", false)), size.x, size.y);
  Image image(size.x, size.y);
  viewOf(image.pixels.data(), image.pixels.size() * sizeof(Color)).call<void>("set", pixels);
  return image;
}

std::string encodePng(const Image& image) {
  const emscripten::val pixels = viewOf(image.pixels.data(), image.pixels.size() * sizeof(Color));
  return require(page().call<emscripten::val>("encodePng", pixels, image.width, image.height), image.width,
                 image.height)
      .as<std::string>();
}

std::string writeGif(size_t /*count*/, const std::function<Image(size_t)>& /*frameAt*/,
                     u32 /*milliseconds*/) {
  throw InputError("only the desktop program makes a GIF");
}

}  // namespace gridscope
