// The built-in headers, which are CUDA C in the folder beside this. A program compiles only the parts that it
// asks for.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "app/report/source.hpp"

namespace gridscope::lang {

// Each may need only Core and Cpp.
enum class LibraryPart : u8 { Core, Cpp, Groups, Helpers, Lab, Hip };
constexpr size_t kLibraryParts = 6;

std::vector<std::string_view> textsOf(LibraryPart part);
// The part that stands in for a header.
std::optional<LibraryPart> partFor(std::string_view header);
// Courses hand out copies of these, which come before the built-in ones.
constexpr bool isHandedOut(LibraryPart part) {
  return part == LibraryPart::Helpers || part == LibraryPart::Lab;
}
bool belongsToHandedOutLibrary(std::string_view path);
// The names in std that none of these headers can declare, each with its own header.
std::map<std::string_view, std::string_view> namesNotDeclaredBy(const std::set<std::string>& headers);

}  // namespace gridscope::lang
