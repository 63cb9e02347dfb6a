// An array that is too long to number, as a few lines that each enlarge a part of the one above.
#pragma once

#include <string>
#include <vector>

#include "app/layout/memory_view.hpp"

namespace gridscope {

struct MemoryLevel {
  MemoryView view;
  std::string name;  // empty where its elements speak for themselves
};

// Just the scene's own view, if that shows numbers or the scene has a camera.
std::vector<MemoryLevel> memoryLevels(const Scene& scene, const Rect& area);

}  // namespace gridscope
