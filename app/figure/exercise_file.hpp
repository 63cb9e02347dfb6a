// An exercise as a .cu file: its code, blank or answered, and in the last line the cases, for the window to
// find again.
#pragma once

#include <string>

#include "app/scene/deck.hpp"

namespace gridscope {

// Throws InputError past the limit on a source's size.
std::string exerciseAsSource(const Deck& deck);

// Gives the scene the exercise that its source carries, if any. Throws InputError if that is damaged.
void takeUpExercise(Scene& scene);

}  // namespace gridscope
