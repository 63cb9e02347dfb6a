// What only another run can tell: whether an edit helps, what another order gives, and which launch suits a
// kernel.
#pragma once

#include "app/runner/recorded.hpp"

namespace gridscope::runner {

// A run, with all of these added to its report. Throws Cancelled.
std::unique_ptr<Recorded> record(const Request& request, const KeepGoing& keep_going);

// Keeps an edit only if it makes its finding go, and brings no error.
void proveEdits(Recorded& recorded, const KeepGoing& keep_going);
// For a program with a race.
std::optional<OtherOrder> findOtherOrder(const Recorded& recorded, const KeepGoing& keep_going);
// From the kernel's shared arrays and its axes, the launch with the fewest findings.
std::optional<SuitedLaunch> findSuitedLaunch(const Recorded& recorded, const KeepGoing& keep_going);
// That, if it does better than the sliders' block.
void offerSuitedLaunch(Recorded& recorded, const KeepGoing& keep_going);

}  // namespace gridscope::runner
