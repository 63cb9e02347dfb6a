#include "app/scene/writing.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "app/scene/code_run.hpp"

namespace gridscope {
namespace {

// Without their indentation. Blank ones are left out.
std::vector<std::string_view> bareLines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto range : std::views::split(text, '\n')) {
    const std::string_view line(range.begin(), range.end());
    if (const size_t first = line.find_first_not_of(" \t"); first != std::string_view::npos)
      lines.push_back(line.substr(first));
  }
  return lines;
}

std::vector<std::string_view> writingIn(const Deck& deck) {
  std::vector<std::string_view> texts{deck.title, deck.figure.title};
  for (const Step& step : deck.steps) {
    texts.insert(texts.end(), {step.caption, step.answer, step.accepts});
    const Code& code = step.scene.code;
    if (code.exercise && !hasAnswer(step.scene)) continue;
    for (const SourceFile& file : code.sources.files()) texts.emplace_back(file.text);
  }
  std::erase(texts, "");
  return texts;
}

}  // namespace

double shareKept(std::string_view before, std::string_view after) {
  const auto start = size_t(std::ranges::mismatch(before, after).in1 - before.begin());
  const std::string_view rest = before.substr(start);
  const std::string_view new_rest = after.substr(start);
  const auto end =
      size_t(std::ranges::mismatch(rest.rbegin(), rest.rend(), new_rest.rbegin(), new_rest.rend()).in1 -
             rest.rbegin());

  const std::string_view changed = rest.substr(0, rest.size() - end);
  if (changed.empty()) return 1;
  const std::vector<std::string_view> new_lines = bareLines(new_rest.substr(0, new_rest.size() - end));
  const std::unordered_set<std::string_view> known(new_lines.begin(), new_lines.end());
  size_t lost = 0;
  size_t kept = start + end;
  for (const std::string_view line : bareLines(changed)) (known.contains(line) ? kept : lost) += line.size();
  return lost == 0 ? 1 : double(kept) / double(kept + lost);
}

std::vector<std::string_view> writingMissingFrom(const Deck& other, const Deck& deck) {
  const std::vector<std::string_view> others = writingIn(other);
  std::unordered_set<std::string_view> known(others.begin(), others.end());
  std::vector<std::string_view> missing;
  for (const std::string_view text : writingIn(deck)) {
    if (known.insert(text).second) missing.push_back(text);
  }
  return missing;
}

bool hasMarkedSolution(const Scene& scene) {
  return std::ranges::any_of(scene.code.sources.files(), [](const SourceFile& file) {
    return file.text.find("BEGIN SOLUTION") != std::string::npos ||
           file.text.find("HIDDEN CASE") != std::string::npos;
  });
}

bool hasAnswer(const Scene& scene) {
  const Code& code = scene.code;
  return code.exercise && !code.sources.empty() && !code.exercise->isUntouched(code.sources.files()[0].text);
}

Deck withoutAnswers(Deck deck) {
  for (Step& step : deck.steps) {
    if (!hasAnswer(step.scene)) continue;
    // The launch and the picks came from the answer too.
    Scene blank = sceneOfExercise(step.scene.code.exercise, step.scene.code.sources.files());
    blank.theme = step.scene.theme;
    blank.code.defines = step.scene.code.defines;
    blank.code.data_files = step.scene.code.data_files;
    step.scene = std::move(blank);
  }
  return deck;
}

}  // namespace gridscope
