#include "app/lang/library.hpp"

#include <fmt/format.h>

#include <embedded/library.hpp>

namespace gridscope::lang {
namespace {

struct PartFacts {
  std::array<std::string_view, 8> files;
  std::string_view headers;  // each between spaces
};

constexpr std::array<PartFacts, kLibraryParts> kParts{{
    {{"macros", "c", "stdio", "c_strings", "device", "runtime", "device_queries"},
     " cuda.h cuda_runtime.h cuda_runtime_api.h device_launch_parameters.h device_functions.h "
     "device_atomic_functions.h vector_types.h vector_functions.h driver_types.h builtin_types.h "
     "math_functions.h math_constants.h cuda_profiler_api.h cuda_device_runtime_api.h "
     "sm_20_atomic_functions.h "
     "nvToolsExt.h nvtx3/nvToolsExt.h assert.h ctype.h errno.h float.h getopt.h inttypes.h limits.h malloc.h "
     "math.h memory.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h strings.h time.h sys/time.h "
     "sys/types.h unistd.h "},
    {{"utility", "algorithm", "containers", "chrono", "random", "string", "streams"},
     " cassert cctype cerrno cfloat cinttypes climits cmath cstddef cstdint cstdio cstdlib cstring ctime "
     "algorithm "
     "array chrono fstream functional iomanip iostream istream iterator limits memory numeric ostream random "
     "sstream "
     "string utility vector new "},
    {{"groups"},
     " cooperative_groups.h cooperative_groups/reduce.h cooperative_groups/scan.h "
     "hip/hip_cooperative_groups.h "},
    {{"helpers"}, " helper_cuda.h helper_functions.h helper_timer.h helper_string.h helper_image.h "},
    {{"wb"}, " wb.h "},
    {{"hip"}, " hip/hip_runtime.h hip/hip_runtime_api.h "},
}};

std::string_view fileOf(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

}  // namespace

std::vector<std::string_view> textsOf(LibraryPart part) {
  std::vector<std::string_view> texts;
  for (const std::string_view file : kParts[size_t(part)].files) {
    if (!file.empty()) texts.push_back(embedded::library(fmt::format("{}.cuh", file)));
  }
  return texts;
}

std::optional<LibraryPart> partFor(std::string_view header) {
  for (size_t i = 0; i < kParts.size(); ++i) {
    const std::string_view name = isHandedOut(LibraryPart(i)) ? fileOf(header) : header;
    if (name.find(' ') == std::string_view::npos &&
        kParts[i].headers.find(fmt::format(" {} ", name)) != std::string_view::npos)
      return LibraryPart(i);
  }
  return std::nullopt;
}

bool belongsToHandedOutLibrary(std::string_view path) {
  const std::string_view file = fileOf(path);
  return file.ends_with(".h") &&
         (file.starts_with("helper_") || file.starts_with("wb") || file == "exception.h");
}

}  // namespace gridscope::lang
