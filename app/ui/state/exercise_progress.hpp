// The code that was last written for each exercise, in the config folder. It is filed by the exercise's
// starter, so that a file, a link and the built-in list all lead to the same work.
#pragma once

#include <optional>
#include <string>

#include "app/report/exercise.hpp"

namespace gridscope {

// Throws FileError.
void keepProgress(const Exercise& exercise, const std::string& code);
void forgetProgress(const Exercise& exercise);

std::optional<std::string> progressOn(const Exercise& exercise);
// The latest code for an exercise that this one seems to be a new issue of.
std::optional<std::string> progressOnEarlierIssue(const Exercise& exercise);

}  // namespace gridscope
