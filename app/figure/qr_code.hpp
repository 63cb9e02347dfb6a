#pragma once

#include <string>
#include <vector>

namespace gridscope {

constexpr size_t kMostQrBytes = 2953;

// Rows of modules, true where dark, without the quiet zone. Empty if the text is too long.
std::vector<std::vector<bool>> qrCode(const std::string& text);

}  // namespace gridscope
