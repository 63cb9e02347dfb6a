#include "app/figure/exercise_file.hpp"

#include <algorithm>

#include "app/figure/packing.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/scene/code_run.hpp"
#include "app/scene/deck_file.hpp"
#include "app/scene/writing.hpp"

namespace gridscope {
namespace {

constexpr std::string_view kCasesLine = "\n// gridscope-cases:";

}  // namespace

std::string exerciseAsSource(const Deck& deck) {
  std::string text = deck.step().scene.code.sources.files()[0].text;
  if (text.find(kCasesLine) != std::string::npos) return text;
  text += std::string(kCasesNotice) + std::string(kCasesLine) +
          toBase64(compress(writeDeck(withoutAnswers(deck)), ""), kBase64Url) + "\n";
  if (text.size() > kMostSourceBytes)
    throw InputError("with its cases, the .cu file would be over the limit of 1 MiB");
  return text;
}

void takeUpExercise(Scene& scene) {
  std::vector<SourceFile> files = scene.code.sources.files();
  const size_t start = files[0].text.rfind(kCasesLine);
  if (start == std::string::npos) return;
  std::string_view digits = std::string_view(files[0].text).substr(start + kCasesLine.size());
  digits = digits.substr(0, digits.find_first_not_of(kBase64Url));
  const Decompressed text = decompress(*fromBase64(digits, kBase64Url), kMostDeckBytes);
  if (text.end != Decompressed::End::Whole)
    throw InputError(
        "the gridscope-cases line is damaged; copy it again from the file that was handed out, or delete it");
  const Code carried = readDeck(text.bytes).step().scene.code;
  for (size_t i = 1; i < carried.sources.files().size(); ++i) {
    const SourceFile& header = carried.sources.files()[i];
    if (std::ranges::count(files, header.name, &SourceFile::name) == 0) files.push_back(header);
  }
  scene.code = carried;
  scene.code.sources = Sources(std::move(files));
}

}  // namespace gridscope
