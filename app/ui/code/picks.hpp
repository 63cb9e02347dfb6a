// What a click means in the Code tab, wherever it lands.
#pragma once

#include "app/scene/code_verdict.hpp"
#include "app/ui/state/session.hpp"

namespace gridscope {

void pickSite(Scene& scene, std::optional<SitePick> site);
void pickElement(Session& session, ElementPick element);
// A thread of any of the run's launches, which is then brought into view.
void showThread(Session& session, const CodeRun& run, u32 launch, const ThreadName& thread);
// Its line, launch, thread, element and access, as far as it has them.
void showRemark(Session& session, const CodeRun& run, const Remark& remark);

}  // namespace gridscope
