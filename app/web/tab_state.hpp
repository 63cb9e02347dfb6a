// All that a tab shows, as text that the page keeps across a reload: the selection, the camera and the
// place in a lesson too, which the copies of unsaved work leave out.
#pragma once

#include "app/ui/state/session.hpp"

namespace gridscope {

// Empty if the deck is too large to write.
std::string describeTab(const Session& session);
// False, with nothing changed, if the text cannot be read.
bool restoreTab(Session& session, const std::string& text);

}  // namespace gridscope
