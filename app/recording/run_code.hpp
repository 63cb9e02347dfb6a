// Runs a scene's code.
#pragma once

#include "app/scene/code_run.hpp"

namespace gridscope {

// For a BackgroundJob: a request in and a report out, as in app/report/wire.hpp.
std::string checkOnWire(std::string_view request, const KeepGoing& keep_going);

// Waits for the run that the scene calls for, which may be `known`, and has the sliders follow it.
std::shared_ptr<const CodeRun> runToEnd(Scene& scene, std::shared_ptr<const CodeRun> known = {});

// How often those two have run a program from its start.
u32 programRuns();

}  // namespace gridscope
