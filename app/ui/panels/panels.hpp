// The bars and side panels. Each fills the Panel that is open.
#pragma once

#include "app/ui/state/session.hpp"

namespace gridscope {

double topBarRow();

// In a narrow window the top bar takes two rows.
double topBarHeight(double width);
void topBar(Painter& ui, Session& session, const Rect& bar, double tabs_start);
// One row, or with `more`, three.
void compactTopBar(Painter& ui, Session& session, bool& more);
// What an exercise in a course page has in the place of either.
void embeddedBar(Painter& ui, Session& session, const Rect& bar);
void fileMenu(Painter& ui, Session& session, Rect& row);
void viewMenus(Painter& ui, Session& session, Rect& row, bool compact);
double viewMenusWidth(const Painter& ui, const Scene& scene, bool compact);
void statusBar(Painter& ui, Session& session, const Rect& bar);
// What an upright screen has in its place.
void touchHints(Painter& ui, Session& session, const Rect& bar);
// The notice, or the pointer to the first lesson. Its height is 0 if there is neither.
double noticeHeight(const Painter& ui, const Session& session, double width);
void noticeBar(Painter& ui, Session& session, const Rect& bar);

// gridDim, blockDim and the data; given `like`, only the axes that it uses.
void launchSliders(Painter& ui, Session& session, const Launch* like = nullptr);
// The same side by side, with a row for each axis. Returns the room that is left.
Rect launchStrip(Painter& ui, Session& session, const Rect& area, int axes);
void sizingButtons(Painter& ui, Scene& scene);
void sharedSlider(Painter& ui, Session& session);
void resourceSliders(Painter& ui, Session& session);
void launchPanel(Painter& ui, Session& session);
void summary(Painter& ui, const Scene& scene);
void summaryOfRun(Painter& ui, const CodeRun& run);

void inspector(Painter& ui, Session& session, std::string& go_to_text);
// For presenter mode: as many of the thread's numbers as fit above `bottom`.
void threadAtAGlance(Painter& ui, Session& session, double bottom);
// For a phone: the selected thread, where the sliders can be seen too.
void threadInALine(Painter& ui, Session& session, const Rect& row);
void warpPanel(Painter& ui, Session& session);
void devicePanel(Painter& ui, Session& session);
// The chosen GPU, or else the capability.
std::string deviceName(const Launch& launch, bool in_full);
// The list of GPUs and compute capabilities, under `anchor`.
void deviceMenu(Painter& ui, Session& session, bool open_now, const Rect& anchor);
void deckPanel(Painter& ui, Session& session);

}  // namespace gridscope
