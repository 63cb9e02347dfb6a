// Puts a step on a page: title, the figure itself, its legend, cards beside it and the caption.
#pragma once

#include "app/figure/page.hpp"
#include "app/scene/deck.hpp"

namespace gridscope {

// Text sizes are chosen for a slide of this many points.
inline const Vec2 kSlide{960, 540};

// The page has the proportions of `shape` if there is one, and else those of the style's crop.
Page composePage(Step step, FigureStyle style, std::optional<Vec2> shape = {}, double margin = 24);

// Whether the step's page lists the launch's problems, for want of anything else to draw.
bool showsProblems(const Scene& scene);

}  // namespace gridscope
