#include "app/figure/qr_code.hpp"

#include <qrcodegen.h>

#include <array>

namespace gridscope {

std::vector<std::vector<bool>> qrCode(const std::string& text) {
  std::array<std::uint8_t, qrcodegen_BUFFER_LEN_MAX> code{};
  std::array<std::uint8_t, qrcodegen_BUFFER_LEN_MAX> scratch{};
  // The least error correction gives the largest modules, and a screen has no smudges.
  if (!qrcodegen_encodeText(text.c_str(), scratch.data(), code.data(), qrcodegen_Ecc_LOW,
                            qrcodegen_VERSION_MIN, qrcodegen_VERSION_MAX, qrcodegen_Mask_AUTO, true))
    return {};
  const int size = qrcodegen_getSize(code.data());
  std::vector<std::vector<bool>> rows(size);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) rows[y].push_back(qrcodegen_getModule(code.data(), x, y));
  }
  return rows;
}

}  // namespace gridscope
