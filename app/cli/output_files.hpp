// Every file that a command writes goes through here. A command may replace what a command wrote, but not
// what a person made or has changed since, unless it is given --force.
#pragma once

#include <filesystem>

#include "app/cli/arguments.hpp"

namespace gridscope {

enum class Output : std::uint8_t { Figure, Scene, StudentsCopy, Grades, Gradescope, OfTheProgram };

Flag forceFlag();

// Throws InputError if the file holds someone's work. `bytes` is what is to be written, if that is known yet.
void requireReplaceable(const Arguments& arguments, const std::filesystem::path& path, Output kind,
                        std::string_view bytes = {});

// Throws as above, or FileError.
void writeOutput(const Arguments& arguments, const std::filesystem::path& path, Output kind,
                 std::string_view bytes);

}  // namespace gridscope
