#include "app/lang/natives.hpp"

#include <algorithm>
#include <array>

namespace gridscope::lang {

Native nativeNamed(std::string_view name) {
#define GRIDSCOPE_NAME(enumerator, spelling) #spelling,
  static constexpr auto kNames = std::to_array<std::string_view>({GRIDSCOPE_NATIVES(GRIDSCOPE_NAME)});
#undef GRIDSCOPE_NAME
  for (const std::string_view suffix : {"", "f", "_block"}) {
    if (!name.ends_with(suffix)) continue;
    const auto place =
        size_t(std::ranges::find(kNames, name.substr(0, name.size() - suffix.size())) - kNames.begin());
    if (place < kNames.size()) return Native(place + 1);
  }
  return Native::None;
}

}  // namespace gridscope::lang
