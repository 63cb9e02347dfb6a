// Where a command's deck comes from: a file, a lesson or the scene flags alone.
#pragma once

#include "app/cli/arguments.hpp"
#include "app/scene/deck.hpp"

namespace gridscope {

// A command's own flags, then --lesson, --step and the scene flags.
std::vector<Flag> withDeckFlags(std::vector<Flag> flags);

// The scene flags override the current step. Throws InputError or FileError.
Deck readDeckArguments(const Arguments& arguments);

// Whether what stands in the place of a file is a link.
bool namesLink(const std::string& word);

}  // namespace gridscope
