#include "app/lang/known_names.hpp"

#include <algorithm>
#include <set>

namespace gridscope::lang {
namespace {

using Words = std::set<std::string_view>;

Words split(std::string_view text) {
  Words words;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find(' ', begin), text.size());
    words.insert(text.substr(begin, end - begin));
  }
  return words;
}

bool startsWithAny(std::string_view name, const Words& prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace

bool isKeyword(std::string_view name) {
  static const Words keywords = split(
      "alignas alignof asm auto bool break case catch char class const const_cast constexpr continue "
      "decltype "
      "default delete do double dynamic_cast else enum explicit extern false float for friend goto if inline "
      "int "
      "long mutable namespace new noexcept nullptr operator private protected public register "
      "reinterpret_cast "
      "return short signed sizeof static static_assert static_cast struct switch template this throw true "
      "try "
      "typedef typeid typename union unsigned using virtual void volatile while");
  return keywords.contains(name);
}

bool isBuiltInHeader(std::string_view name) {
  static const Words headers = split(
      "cuda.h cuda_runtime.h cuda_runtime_api.h device_launch_parameters.h device_functions.h "
      "device_atomic_functions.h vector_types.h vector_functions.h driver_types.h builtin_types.h "
      "math_functions.h math_constants.h cuda_profiler_api.h cuda_device_runtime_api.h "
      "sm_20_atomic_functions.h "
      "assert.h ctype.h cctype float.h inttypes.h limits.h malloc.h math.h memory.h stdbool.h stddef.h "
      "stdint.h stdio.h "
      "stdlib.h string.h time.h sys/time.h sys/types.h unistd.h cassert cfloat cinttypes climits cmath "
      "cstddef "
      "cstdint cstdio cstdlib cstring ctime algorithm array chrono iomanip iostream limits numeric random "
      "string utility vector");
  return headers.contains(name);
}

bool isSystemHeader(std::string_view name) {
  static const Words prefixes = split(
      "cuda_fp16.h cuda_bf16.h cublas curand cufft cusparse cooperative_groups thrust/ cub/ sys/ omp.h "
      "windows.h");
  return startsWithAny(name, prefixes);
}

bool isLibraryName(std::string_view name) {
  static const Words prefixes = split(
      "__ cuda CUDA cublas curand cufft cusparse nvtx atomic tex1D tex2D tex3D surf make_ omp_ pthread_");
  static const Words names = split(
      "half half2 texture thrust cub cooperative_groups nvcuda fopen fclose fread fwrite fgets fgetc fscanf "
      "fseek "
      "feof scanf sscanf gets getline cin strtok strstr strchr strdup strcasecmp strerror "
      "bsearch "
      "getenv getopt atexit va_list vprintf vfprintf errno ifstream ofstream fstream stringstream "
      "ostringstream istringstream map set unordered_map list deque queue stack tuple function unique_ptr "
      "shared_ptr complex thread runtime_error exception "
      "mt19937_64 make_unique make_shared optional string_view valarray bitset priority_queue unordered_set "
      "stable_sort lower_bound reduce inclusive_scan exclusive_scan "
      "localtime strftime remquo remquof nan nanf j0 j0f j1 j1f y0f y1f erfinv erfinvf erfcinv erfcinvf "
      "erfcx "
      "erfcxf normcdfinv normcdfinvf norm3d rhypot rhypotf sincospi sincospif rcbrt rcbrtf logb "
      "logbf "
      "ilogb ilogbf posix_memalign aligned_alloc alloca");
  return names.contains(name) || startsWithAny(name, prefixes);
}

bool hasDeviceVersion(std::string_view name) {
  static const Words names = split("malloc free memcpy memset clock cudaMalloc cudaFree cudaGetLastError");
  return names.contains(name);
}

}  // namespace gridscope::lang
