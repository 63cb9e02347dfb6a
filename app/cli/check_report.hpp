// What `check` prints, for people and for scripts.
#pragma once

#include "app/report/report.hpp"

namespace gridscope {

// `files` are named as they should be shown.
std::string checkText(const Report& report, const std::vector<std::string>& files);
std::string checkJson(const Report& report, const std::vector<std::string>& files);
// For flags or a file that were refused before anything ran.
std::string refusalJson(const std::string& message);

// Sources, headers and data, each once.
std::vector<std::string> filesRead(const Report& report, const std::vector<std::string>& files);

// "work.cu:12: ", or nothing for no place.
std::string placePrefix(Span where, const std::vector<std::string>& files);

}  // namespace gridscope
