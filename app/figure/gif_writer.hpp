#pragma once

#include <functional>
#include <string>

#include "app/figure/image.hpp"

namespace gridscope {

// It loops, and rests on its last frame for twice as long. The frames are opaque and of one size.
std::string writeGif(size_t count, const std::function<Image(size_t)>& frameAt, u32 milliseconds);

}  // namespace gridscope
