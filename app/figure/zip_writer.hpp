#pragma once

#include <span>
#include <string>

namespace gridscope {

struct ZipEntry {
  std::string name;
  std::string bytes;
};

// The same entries always give the same archive.
std::string writeZip(std::span<const ZipEntry> entries);

}  // namespace gridscope
