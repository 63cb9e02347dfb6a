// Reads source files, and the local headers and data that they may reach. Nothing else in the program reads a
// user's code.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "app/report/report.hpp"
#include "app/report/source.hpp"
#include "app/scene/code.hpp"
#include "app/scene/embedded_code.hpp"

namespace gridscope {

// As UTF-8. Throws FileError, or InputError if it is not text or is over the limit.
std::string readSourceText(const std::filesystem::path& path);

bool isHeaderName(const std::filesystem::path& file);
// Whether it is meant as code: by its name, or under a name that says nothing, such as k.txt, by what it
// holds.
bool isSourceFile(const std::filesystem::path& file);
bool looksLikeCode(std::string_view text);

// A notebook or a Python file.
bool embedsCode(const std::filesystem::path& file);

struct SourceOptions {
  std::vector<std::filesystem::path> other_units;
  std::vector<std::filesystem::path> include_folders;
  std::optional<std::filesystem::path> only_folder;  // which then bounds includes, with those above
  std::vector<std::string> defines;
  size_t cell = 0;  // of a notebook
};

// The main file comes first. A header that is missing or out of reach is left for the compiler to name.
// Throws FileError or InputError.
EmbeddedCode readSources(const std::filesystem::path& main_file, const SourceOptions& options = {});

// Empty unless it is a plain file under the folder, even after links. Throws FileError past `most_bytes`.
std::optional<std::string> readDataFile(const std::filesystem::path& folder, const std::string& name,
                                        size_t most_bytes);

// Those that the run did not find. True if there were any. Throws FileError or InputError.
bool addMissingData(Code& code, const Report& report, const std::filesystem::path& folder);

}  // namespace gridscope
