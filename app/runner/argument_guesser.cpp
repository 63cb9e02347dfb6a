#include "app/runner/argument_guesser.hpp"

#include <algorithm>

#include "app/engine/run.hpp"

namespace gridscope::runner {

using namespace engine;
namespace {

// "A.num_Rows" is "numrows".
std::string plain(const std::string& name) {
  std::string word = lowercase(name.substr(name.rfind('.') + 1));
  std::erase(word, '_');
  return word;
}

bool isOneOf(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

bool holds(const std::string& word, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts,
                             [&](std::string_view part) { return word.find(part) != std::string::npos; });
}

u64 clamped(Wide value) { return u64(std::min<Wide>(value, lang::kMostObjectBytes)); }

}  // namespace

ArgumentGuesser::ArgumentGuesser(Dim3 data, const std::vector<std::string>& numbers, int rank)
    : data_(data), rank_(rank) {
  has_rows_ =
      std::ranges::any_of(numbers, [&](const std::string& name) { return roleOf(name) == Role::Height; });
}

ArgumentGuesser::Role ArgumentGuesser::roleOf(const std::string& name) const {
  const std::string word = plain(name);
  if (holds(word, {"pitch"})) return Role::Pitch;
  if (holds(word, {"bin", "bucket"})) return Role::Bins;
  if (holds(word, {"channel"})) return Role::Channels;
  if (holds(word, {"offset", "start", "first", "shift"})) return Role::Offset;
  if (holds(word, {"mask", "filter", "kernel", "radius", "tile", "block", "iter", "step"})) return Role::None;
  if (holds(word, {"width", "col"}) ||
      isOneOf(word, {"w", "nx", "dimx", "sizex", "xsize", "xdim", "lda", "ldb", "ldc"}))
    return Role::Width;
  if (holds(word, {"height", "row"}) || isOneOf(word, {"h", "ny", "dimy", "sizey", "ysize", "ydim"}) ||
      (word == "m" && rank_ > 1))
    return Role::Height;
  if (holds(word, {"depth", "slices", "layers"}) ||
      isOneOf(word, {"d", "nz", "dimz", "sizez", "zsize", "zdim"}))
    return Role::Depth;
  if (word == "k" && rank_ > 1 && has_rows_) return Role::Inner;
  const bool may_be_side = isOneOf(word, {"n", "dim", "side", "size"});
  if (may_be_side && rank_ > 1) return has_rows_ ? Role::Width : Role::Side;
  return may_be_side || holds(word, {"len", "count", "size", "elem", "total", "limit"}) ||
                 word.starts_with("num")
             ? Role::Count
             : Role::None;
}

Tie ArgumentGuesser::scalar(const std::string& name, const lang::Type& type) const {
  if (!type.isInteger()) return {2, "a guess"};
  switch (type.scalar == lang::Scalar::Bool ? Role::None : roleOf(name)) {
    case Role::Width:
    case Role::Side:
    case Role::Inner: return {data_.x, "data width"};
    case Role::Height: return {data_.y, "data height"};
    case Role::Depth: return {data_.z, "data depth"};
    case Role::Count: return {clamped(volume(data_)), "data size"};
    case Role::Pitch: return {data_.x * 4, "data width, in bytes"};
    case Role::Bins: return {256, "a guess"};
    case Role::Offset: return {0, "a guess"};
    default: return {1, "a guess"};
  }
}

void ArgumentGuesser::learn(const std::string& name, u64 value) {
  known_.try_emplace(roleOf(name), clamped(value));
}

Tie ArgumentGuesser::buffer(const std::string& name, size_t place) const {
  const auto get = [&](Role role, u64 otherwise) {
    return Wide(known_.contains(role) ? known_.at(role) : otherwise);
  };
  const Wide width = get(Role::Width, data_.x);
  // A width with no height, over square data, is a square matrix's.
  const Wide height = get(Role::Height, rank_ == 2 && data_.x == data_.y ? u64(width) : data_.y);
  if (holds(plain(name), {"hist", "bins", "bucket"}))
    return {clamped(get(Role::Bins, 256)), "the number of bins"};
  if (known_.contains(Role::Inner) && place < 2)
    return {clamped(get(Role::Inner, 0) * (place == 0 ? height : width)), "the matrix's shape"};
  if (known_.contains(Role::Side)) {
    const Wide side = get(Role::Side, 0);
    return {clamped(side * side * (rank_ == 3 ? side : 1)),
            rank_ == 3 ? "data width, cubed" : "data width, squared"};
  }
  const bool has_shape = known_.contains(Role::Width) || known_.contains(Role::Height);
  const Wide items = known_.contains(Role::Count) && !has_shape ? get(Role::Count, 0)
                                                                : width * height * get(Role::Depth, data_.z);
  return {clamped(clamped(items) * get(Role::Channels, 1)), "data size"};
}

}  // namespace gridscope::runner
