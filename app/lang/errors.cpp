#include "app/lang/errors.hpp"

#include <algorithm>

namespace gridscope::lang {

void fail(Obstacle obstacle, Span where, fmt::string_view format, fmt::format_args arguments) {
  throw CodeError({obstacle, where, fmt::vformat(format, arguments)});
}

void unsupported(Span where, std::string_view what) {
  fail(Obstacle::Unsupported, where, "{} is not supported yet", fmt::make_format_args(what));
}

Span joined(Span first, Span second) {
  if (first.line == 0) return second;
  if (second.line == 0 || first.file != second.file) return first;
  return {first.file, std::min(first.line, second.line), std::min(first.begin, second.begin),
          std::max(first.end, second.end)};
}

Scoped<u32> deeper(u32& depth, Span where) {
  // A few levels go to the function and statement around what the user sees as nested.
  if (depth >= kMostNesting + 4) overLimit(where, "the code is nested more than {} deep", kMostNesting);
  return {depth, depth + 1};
}

}  // namespace gridscope::lang
