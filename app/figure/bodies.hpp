// The main part of each kind of figure. Each fits in `room`, and is moved into place afterward.
#pragma once

#include "app/layout/cells.hpp"
#include "app/layout/labels.hpp"
#include "app/scene/code_run.hpp"

namespace gridscope {

struct Subject {
  Scene scene;  // in the paper's theme, and without labels if blank
  SchedulePlayback replay;
  bool blank = false;
  std::shared_ptr<const CodeRun> run{};  // if the scene runs code
};

struct Body {
  Drawing drawing;
  std::vector<std::string> notes;  // how to read it
  bool needs_legend = false;
  std::vector<std::string> caveats{};  // what it simplifies, which is said even without a legend
};

// These need a legal shape.
Body drawView(const Subject& subject, Vec2 room);
Body drawPullOut(const Subject& subject, Vec2 room);
Body drawImage(const Subject& subject, Vec2 room);
Body drawUnrolled(const Subject& subject, Vec2 room);

// These need the run.
Body drawCode(const Subject& subject, Vec2 room);
// In the place of threads that did not run.
Body drawWhyNotRun(const Subject& subject, Vec2 room);
// "scale<<<(3, 2), (4, 3)>>>(out[55], n = 55)"
std::string launchLine(const LaunchReport& launch);

// Why CUDA refuses the launch.
Body drawProblems(const Subject& subject, Vec2 room);

// A picture whose lattice and rulers get all of `area`, as its heading and legend go elsewhere.
Picture pictureIn(const Subject& subject, const Rect& area, bool in_levels = false);

// Cells, rulers and numbers: the window's picture, without what only helps to move around in it.
Body drawPicture(const Picture& picture, bool titled = true);

}  // namespace gridscope
