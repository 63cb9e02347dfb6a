// Saving the code of the step on screen as source files. A failure gives a notice.
#pragma once

#include "app/ui/state/session.hpp"

namespace gridscope {

// The file that the code came from, or a .cu file like it if that cannot hold plain CUDA C.
std::filesystem::path suggestedSourceFile(Session& session);

// The main file, and beside it the program's other files and its data, unless they are there already.
std::vector<std::filesystem::path> sourceTargets(Session& session, const std::filesystem::path& file);
void saveSourceAs(Session& session, const std::filesystem::path& file);

}  // namespace gridscope
