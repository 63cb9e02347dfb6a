// Judges what a student types at a step that asks.
#pragma once

#include <string_view>

namespace gridscope {

// `accepted` has its names filled in, and "|" between alternatives. If one has numbers, the same numbers in
// the same order are right, however they are set off; if not, its words are, in any case.
bool isAccepted(std::string_view typed, std::string_view accepted);

}  // namespace gridscope
