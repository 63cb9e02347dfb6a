// The checks on a launch. Each is a file that listens to its events, and yields one kind of finding.
#pragma once

#include "app/checks/watched_launch.hpp"

namespace gridscope::trace {

void checkPointers(WatchedLaunch& launch);  // the wrong side, or none at all
void checkBounds(WatchedLaunch& launch);
void checkAlignment(WatchedLaunch& launch);
void checkIndexOverflow(WatchedLaunch& launch);
void checkCollisions(WatchedLaunch& launch);
void checkSharedRaces(WatchedLaunch& launch);
void checkUnsetShared(WatchedLaunch& launch);
void checkBarriers(WatchedLaunch& launch);
void checkUnsetVariables(WatchedLaunch& launch);
void checkAssertions(WatchedLaunch& launch);
void checkCoalescing(WatchedLaunch& launch);
void checkBanks(WatchedLaunch& launch);
void checkIdleBlocks(WatchedLaunch& launch);
void checkUnwritten(WatchedLaunch& launch);

constexpr std::array kLaunchChecks{
    checkPointers,    checkBounds,      checkAlignment,  checkIndexOverflow,  checkCollisions,
    checkSharedRaces, checkUnsetShared, checkBarriers,   checkUnsetVariables, checkAssertions,
    checkCoalescing,  checkBanks,       checkIdleBlocks, checkUnwritten};

}  // namespace gridscope::trace
