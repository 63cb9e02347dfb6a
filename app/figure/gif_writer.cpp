#include "app/figure/gif_writer.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <unordered_map>

namespace gridscope {
namespace {

constexpr size_t kGifColors = 256;

u32 keyOf(Color color) { return u32(color.r) << 16 | u32(color.g) << 8 | color.b; }

int distance(u32 key, const GifColorType& to) {
  const Color from = rgb(key);
  const auto squared = [](int difference) { return difference * difference; };
  return squared(from.r - to.Red) + squared(from.g - to.Green) + squared(from.b - to.Blue);
}

struct Indexed {
  std::vector<GifColorType> palette;
  std::vector<GifPixelType> pixels;
};

// Each next color is the one whose pixels are worst served. So flat areas keep theirs exactly, and need no
// dither.
Indexed indexed(const Image& image) {
  struct Use {
    u64 count = 0;
    int distance = 1 << 18;
    GifPixelType nearest = 0;
  };
  std::unordered_map<u32, Use> uses;
  for (const Color pixel : image.pixels) ++uses[keyOf(pixel)].count;
  std::vector<std::pair<u32, Use>> colors(uses.begin(), uses.end());
  Indexed result;
  for (size_t index = 0; index < kGifColors; ++index) {
    const auto harm = [](const std::pair<u32, Use>& each) {
      return std::pair(each.second.count * u64(each.second.distance), each.first);
    };
    const Color worst = rgb(std::ranges::max(colors, {}, harm).first);
    result.palette.push_back({worst.r, worst.g, worst.b});
    for (auto& [key, use] : colors) {
      if (const int now = distance(key, result.palette.back()); now < use.distance)
        use = {use.count, now, GifPixelType(index)};
    }
  }
  for (const auto& [key, use] : colors) uses[key] = use;
  for (const Color pixel : image.pixels) result.pixels.push_back(uses[keyOf(pixel)].nearest);
  return result;
}

void require(int status) {
  if (status != GIF_OK) throw std::runtime_error("could not write the GIF");
}

void startLooping(GifFileType* gif, const Image& first) {
  constexpr std::array<GifByteType, 3> kForever{1, 0, 0};
  EGifSetGifVersion(gif, true);
  require(EGifPutScreenDesc(gif, first.width, first.height, 8, 0, nullptr));
  require(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
  require(EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0"));
  require(EGifPutExtensionBlock(gif, kForever.size(), kForever.data()));
  require(EGifPutExtensionTrailer(gif));
}

}  // namespace

std::string writeGif(size_t count, const std::function<Image(size_t)>& frameAt, u32 milliseconds) {
  std::string bytes;
  const auto append = [](GifFileType* gif, const GifByteType* more, int size) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(more), size_t(size));
    return size;
  };
  const auto close = [](GifFileType* gif) { EGifCloseFile(gif, nullptr); };
  std::unique_ptr<GifFileType, decltype(close)> gif(EGifOpen(&bytes, append, nullptr), close);
  if (!gif) throw std::bad_alloc();
  for (size_t i = 0; i < count; ++i) {
    const Image image = frameAt(i);
    if (i == 0) startLooping(gif.get(), image);
    const GraphicsControlBlock control{
        DISPOSE_DO_NOT, false, int(milliseconds / 10 * (i + 1 == count ? 2 : 1)), NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    require(EGifPutExtension(gif.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    Indexed frame = indexed(image);
    const ColorMapObject colors{kGifColors, 8, false, frame.palette.data()};
    require(EGifPutImageDesc(gif.get(), 0, 0, image.width, image.height, false, &colors));
    require(EGifPutLine(gif.get(), frame.pixels.data(), int(frame.pixels.size())));
  }
  gif.reset();
  return bytes;
}

}  // namespace gridscope
