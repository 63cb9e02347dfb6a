// Reads a .cu file and the local headers that it may reach. Nothing else in the program reads a user's code.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "app/report/source.hpp"

namespace gridscope {

bool isHeaderName(const std::filesystem::path& file);
// Whether it is meant as code: by its name, or under a name that says nothing, such as k.txt, by what it
// holds.
bool isSourceFile(const std::filesystem::path& file);
bool looksLikeCode(std::string_view text);

// The main file comes first. A header that is missing or out of reach is left for the compiler to name.
// Throws FileError or InputError.
std::vector<SourceFile> readSources(const std::filesystem::path& main_file,
                                    std::span<const std::filesystem::path> include_folders);

}  // namespace gridscope
