// The numbers written in cells.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/layout/drawing.hpp"
#include "app/layout/palette.hpp"

namespace gridscope {

// Gives the records of the cells at these global coordinates.
using LookUp = std::function<std::vector<ThreadRecord>(std::span<const Dim3>)>;

constexpr double kSmallestLabeledCell = 13;  // points

// Empty where there is nothing to say: a stopped thread has no element, and uncovered data no thread.
std::string labelOf(const Scene& scene, const ThreadRecord& cell);

// The smaller, second line: threadIdx, or the data index when threadIdx is the label.
std::string sublabelOf(const Scene& scene, const ThreadRecord& cell);

// What the large and small numbers in a cell are, given how many lines of them there is room for.
std::vector<std::string> notesOnLabels(const Scene& scene, int lines);

// Works records out from the formulas, for positions counted from `origin`.
LookUp lookUpFrom(const Launch& launch, Dim3 origin = {});

size_t longest(const std::vector<std::string>& labels);

// 0 if the label does not fit.
double labelSize(size_t characters, double cell);
// A cell in which such a label reads easily.
double roomyCell(size_t characters);

Color labelInk(const Scene& scene, const Palette& palette, const ThreadRecord& cell);

// "(6,4)" with each number in its axis's color.
std::vector<TextRun> coloredCoordinates(const Scene& scene, Dim3 value, std::string prefix = "");

// A tag beside a cell that is too small, or too hidden, to speak for itself.
void addCallout(Drawing& drawing, const Scene& scene, Dim3 global, Vec2 at, const Rect& within,
                bool hidden = false);

}  // namespace gridscope
