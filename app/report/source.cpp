#include "app/report/source.hpp"

#include <algorithm>
#include <vector>

namespace gridscope {

std::string tidyPath(std::string path) {
  std::ranges::replace(path, '\\', '/');
  std::vector<std::string> parts;
  for (size_t begin = 0, end = 0; begin <= path.size(); begin = end + 1) {
    end = std::min(path.find('/', begin), path.size());
    const std::string part = path.substr(begin, end - begin);
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (part != "." && (!part.empty() || begin == 0)) {
      parts.push_back(part);
    }
  }
  std::string tidy;
  for (const std::string& part : parts) tidy += part + '/';
  return tidy.substr(0, tidy.size() - 1);
}

}  // namespace gridscope
