#pragma once

#include "app/layout/drawing.hpp"
#include "app/layout/memory_levels.hpp"
#include "app/layout/palette.hpp"

#include <span>

namespace gridscope {

// Where the strip goes on a canvas that also holds its heading.
Rect memoryArea(const Rect& canvas);

// Colors each element like the thread that touches it. `hovered` is a thread's global coordinates.
// The heading leaves `reserved` points free at its right end.
Drawing drawMemory(const Scene& scene, const Palette& palette, std::span<const MemoryLevel> levels,
                   std::optional<Dim3> hovered = {}, double reserved = 0);

// The lattice cell that an element belongs to: its owner, or past the end, a thread that writes it.
std::optional<Dim3> cellOfElement(const Scene& scene, Wide index);
// The element that a lattice cell touches, or for uncovered data, is.
std::optional<Wide> elementOfCell(const Scene& scene, Dim3 global);

}  // namespace gridscope
