// The libFuzzer target for the compiler and the engine. run.sh builds and runs it.
#include <algorithm>
#include <cctype>
#include <random>
#include <utility>

#include "app/exercises/given.hpp"
#include "app/lang/errors.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/recording/recorded_run.hpp"
#include "app/scene/embedded_code.hpp"

extern "C" size_t LLVMFuzzerMutate(std::uint8_t* data, size_t size, size_t most);

namespace {

using Pieces = std::vector<std::string_view>;

Pieces wordsOf(std::string_view text) {
  const auto in_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  Pieces words;
  for (const auto* at = text.begin(); (at = std::find_if(at, text.end(), in_word)) != text.end();) {
    const auto* end = std::find_if_not(at, text.end(), in_word);
    words.emplace_back(std::exchange(at, end), end);
  }
  return words;
}

// What stands between two neighbors of `marks`: a statement, say, or an argument.
Pieces between(std::string_view text, std::string_view marks) {
  Pieces pieces;
  for (size_t begin = 0, end = 0; (end = text.find_first_of(marks, begin)) != std::string_view::npos;
       begin = end + 1)
    pieces.push_back(text.substr(begin, end - begin));
  return pieces;
}

const Pieces kExtremes{
    "0",     "-1",          "1",     "33",          "1025",    "0x7fffffff", "0xffffffffu", "(1ull << 40)",
    "~0ull", "(1ll << 63)", "1e38f", "(0.0 / 0.0)", "nullptr", "\"\"",       "{}",          "",
    "void",  "char",        "bool",  "double",      "float4",  "dim3",       "size_t",      "auto",
    "int*",  "int&",        "void*"};

}  // namespace

// Changed bytes rarely get past the parser, so most mutations replace a word, an argument or a statement.
extern "C" size_t LLVMFuzzerCustomMutator(std::uint8_t* data, size_t size, size_t most, unsigned seed) {
  std::mt19937 chance(seed);
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const auto kind = chance() % 6;
  const Pieces pieces = kind < 3 ? wordsOf(text) : between(text, kind == 3 ? ";{}" : "(),[]=;");
  if (pieces.empty() || kind == 5) return LLVMFuzzerMutate(data, size, most);
  const auto anyOf = [&](const Pieces& some) { return some[chance() % some.size()]; };
  const std::string_view old = anyOf(pieces);
  std::string changed(text);
  changed.replace(size_t(old.data() - text.data()), old.size(),
                  anyOf(chance() % 3 == 0 ? kExtremes : pieces));
  changed.resize(std::min(changed.size(), most));
  std::ranges::copy(changed, data);
  return changed.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  using namespace gridscope;
  Request request{.files = {{"fuzz.cu", {reinterpret_cast<const char*>(data), size}}},
                  .grid = {2, 1, 1},
                  .block = {8, 5, 1},
                  .data = {13, 5, 1},
                  .shared_bytes = 256,
                  .focus = Focus{.thread = Dim3{3, 1, 0}, .buffer = "out", .element = 0}};
  request.runs_main = request.files[0].text.find("main") != std::string::npos;
  const std::string text = request.files[0].text;
  request.is_solution = text.find("BEGIN SOLUTION") != std::string::npos;
  request.read_file = std::make_shared<const FileReader>([&text](const std::string&) { return text; });
  request.arguments = {"-i", "a,b", "-e", "c", "-t", "vector"};
  try {
    exercises::withGivenFunctions(request.files, {.starter = text.substr(size / 3)});
    if (text.starts_with('{'))
      request.files = codeInNotebook("fuzz.ipynb", text).files;
    else if (text.find("import ") != std::string::npos)
      request.files = codeInPython("fuzz.py", text).files;
  } catch (const InputError&) {
    return 0;
  } catch (const lang::CodeError&) {
    return 0;
  }
  // Long runs are cut off as the next edit would cut them off. Compiling cannot be, so it must end by itself.
  int reports = 0;
  RecordedRun().answer(request, [&](double) { return ++reports < 3; });
  return 0;
}
