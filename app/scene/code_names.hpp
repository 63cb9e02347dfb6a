// What a glance at source text tells, with no compiler: enough to see which files belong together.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace gridscope {

std::set<std::string> functionsDefinedIn(std::string_view text);

// Whether `text` calls or launches a function that it does not define, and `other` does.
bool usesFunctionOf(std::string_view text, std::string_view other);

// Whether an #include names this file, in any folder.
bool includesFile(std::string_view text, std::string_view file_name);

}  // namespace gridscope
