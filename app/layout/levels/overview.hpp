// What is said about the whole grid when it stands beside an opened block.
#pragma once

#include "app/layout/flat_view.hpp"
#include "app/layout/levels/parts.hpp"
#include "app/layout/solid_view.hpp"

namespace gridscope {

constexpr double kEdgeNoteText = 15;
constexpr double kEdgeNoteLine = 19;

// Where the data's edge cuts the grid, and what that costs. Empty if they end together.
std::string edgeNote(const Scene& scene);

// Its size, and its ragged edges. `calm` says that blocks are too small to have colors or titles of their
// own.
void addOverview(Drawing& drawing, const LevelInk& ink, const FlatView& view, bool calm);

// These outline a block, and return what holds it on the screen.
Rect markBlock(Drawing& drawing, const FlatView& view, Dim3 global, Color color);
Rect markBlock(Drawing& drawing, const SolidView& view, Dim3 global, Color color);

}  // namespace gridscope
