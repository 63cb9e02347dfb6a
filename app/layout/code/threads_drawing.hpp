// The lattice of a run. No shader knows what its threads did, so its cells are shapes, as in a figure.
#pragma once

#include "app/layout/code/traced.hpp"
#include "app/layout/picture.hpp"

namespace gridscope {

// The cells, which take the longest and do not depend on the pointer.
Drawing drawThreadCells(const Picture& picture);
// All that goes over them.
Drawing annotateThreads(const Traced& traced, const Picture& picture, const MeasureText& measure,
                        std::optional<Dim3> hovered = {});
// Both.
Drawing drawThreads(const Traced& traced, const Picture& picture, const MeasureText& measure);

}  // namespace gridscope
