// Opening and reloading CUDA source. A failure gives a notice, and changes nothing.
#pragma once

#include "app/ui/state/session.hpp"

namespace gridscope {

// Dropped or picked together: a .cu file with its headers, more files for the program that is open, or a
// scene.
void openFiles(Session& session, const std::vector<std::filesystem::path>& files);

void openPastedCode(Session& session, const std::string& text);

// Takes over what has changed on disk, unless that would lose edits made in the window.
void followDisk(Session& session);
// Gives the scene the files that its run asked for, from the folder that its code came from.
void supplyData(Session& session);
// Takes it over in any case, as an edit that can be undone.
void reloadSource(Session& session);
// Likewise, for a fix that the verdict offers.
void applyEdit(Session& session, const Edit& edit);

// Takes the code out of the step, which then shows the built-in kernel.
void closeProgram(Session& session);

}  // namespace gridscope
