// Reads a .cu file and the local headers that it may reach. Nothing else in the program reads a user's code.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "app/lang/source.hpp"

namespace gridscope {

// The main file comes first. A header that is missing or out of reach is left for the compiler to name.
// Throws FileError or InputError.
std::vector<SourceFile> readSources(const std::filesystem::path& main_file,
                                    std::span<const std::filesystem::path> include_folders);

}  // namespace gridscope
