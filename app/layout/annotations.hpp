// Everything that is drawn over the cells: numbers, titles, rulers, outlines, legend and minimap.
#pragma once

#include "app/layout/labels.hpp"
#include "app/layout/picture.hpp"

namespace gridscope {

Drawing annotate(const Picture& picture, const LookUp& look_up, const MeasureText& measure,
                 std::optional<Dim3> hovered = {});

// All of a picture's levels but the lattice itself.
void addLevels(Drawing& drawing, const Picture& picture, const LookUp& look_up, const MeasureText& measure,
               std::optional<Dim3> hovered);
// The scene whose selection is outlined in the lattice. Beside an opened block, it needs no callout.
Scene outlinedScene(const Picture& picture);

// "Threads", then a note in smaller type, cut to the clauses that fit.
void addHeading(Drawing& drawing, const Theme& theme, const Rect& line, const std::string& title,
                const std::vector<std::string>& clauses);

// The parts of annotate. Those that write numbers return how many lines of them a cell got.
void addRulers(Drawing& drawing, const Scene& scene, const FlatView& view);
void addSliceTitles(Drawing& drawing, const Scene& scene, const FlatView& view);
void addTitles(Drawing& drawing, const Picture& picture, const FlatView& view, bool cells_labeled,
               bool on_blocks = false);
void addOutlines(Drawing& drawing, const Scene& scene, const FlatView& view, std::optional<Dim3> hovered);
int addLabels(Drawing& drawing, const Picture& picture, const FlatView& view, const LookUp& look_up);
int addLabels(Drawing& drawing, const Picture& picture, const SolidView& view, const LookUp& look_up);
// blockIdx on each block that has room for it. The numbers under one are taken out of `drawing`.
void addBlockTags(Drawing& drawing, const Picture& picture, const SolidView& view);
void addAxes(Drawing& drawing, const Scene& scene, const SolidView& view);
void addOutlines(Drawing& drawing, const Scene& scene, const SolidView& view, std::optional<Dim3> hovered);

}  // namespace gridscope
