// The decks that a step unfolds into: its phases, a play of its timeline, or a sweep of one slider.
#pragma once

#include <array>
#include <string_view>

#include "app/scene/deck.hpp"

namespace gridscope {

constexpr auto kSweptSliders =
    std::to_array<std::string_view>({"grid.x", "grid.y", "grid.z", "block.x", "block.y", "block.z", "data.x",
                                     "data.y", "data.z", "registers", "shared"});

struct Sweep {
  size_t slider = 0;  // in kSweptSliders
  u64 from = 1;
  u64 to = 1;  // which may be less
  u64 step = 1;
};

// These take the current step, and throw InputError past kMostSteps. The first two need its run to be alive.
Deck deckOfPhases(const Deck& deck);
// By statement if the step stands on one, or the block has no barrier.
Deck deckOfPlay(const Deck& deck);
Deck deckOfSweep(const Deck& deck, const Sweep& sweep);

}  // namespace gridscope
