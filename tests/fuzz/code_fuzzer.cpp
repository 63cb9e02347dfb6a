// The libFuzzer target for the compiler and the engine. run.sh builds and runs it.
#include <algorithm>
#include <cctype>
#include <random>

#include "app/trace/check.hpp"

extern "C" size_t LLVMFuzzerMutate(std::uint8_t* data, size_t size, size_t most);

// Changed bytes rarely get past the parser, so most mutations put one word of the input in the place of
// another.
extern "C" size_t LLVMFuzzerCustomMutator(std::uint8_t* data, size_t size, size_t most, unsigned seed) {
  std::minstd_rand chance(seed);
  const auto in_word = [&](size_t at) { return std::isalnum(data[at]) != 0 || data[at] == '_'; };
  std::vector<std::pair<size_t, size_t>> words;
  for (size_t at = 0; at < size; ++at) {
    if (!in_word(at)) continue;
    if (at == 0 || !in_word(at - 1)) words.emplace_back(at, 0);
    ++words.back().second;
  }
  if (words.empty() || chance() % 3 == 0) return LLVMFuzzerMutate(data, size, most);
  std::string text(data, data + size);
  const auto [to, old_length] = words[chance() % words.size()];
  const auto [from, length] = words[chance() % words.size()];
  text.replace(to, old_length, text.substr(from, length));
  text.resize(std::min(text.size(), most));
  std::ranges::copy(text, data);
  return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  using namespace gridscope;
  Request request{.files = {{"fuzz.cu", {reinterpret_cast<const char*>(data), size}}},
                  .grid = {2, 1, 1},
                  .block = {8, 5, 1},
                  .data = {13, 5, 1},
                  .shared_bytes = 256,
                  .focus = Focus{.thread = Dim3{3, 1, 0}}};
  request.runs_main = request.files[0].text.find("main") != std::string::npos;
  // Long runs are cut off as the next edit would cut them off. Compiling cannot be, so it must end by itself.
  int reports = 0;
  check(request, [&](double) { return ++reports < 3; });
  return 0;
}
