#include "app/cli/deck_flags.hpp"

#include <fmt/format.h>

#include "app/cli/flag_values.hpp"
#include "app/cli/scene_flags.hpp"
#include "app/figure/export.hpp"
#include "app/figure/link.hpp"
#include "app/launch/numbers.hpp"
#include "app/lessons/lessons.hpp"
#include "app/platform/files.hpp"

namespace gridscope {
namespace {

Deck parseLesson(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Lesson& lesson : lessons()) names.push_back(lesson.name);
  return lessons()[parseName(name, names)].deck;
}

Deck openFile(const std::string& name) {
  if (namesLink(name)) return openLink(name);
  const std::string bytes = readFile(toPath(name), kMostFigureBytes);
  try {
    return openDeck(bytes);
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

}  // namespace

bool namesLink(const std::string& word) {
  std::error_code ignored;
  return isLink(word) && !std::filesystem::exists(toPath(word), ignored);
}

std::vector<Flag> withDeckFlags(std::vector<Flag> flags) {
  flags.push_back({"--lesson", "NAME", "Take the scenes from a built-in lesson; see gridscope lessons"});
  flags.push_back({"--step", "N", "Which step of the file or lesson, from 1"});
  return withSceneFlags(std::move(flags));
}

Deck readDeckArguments(const Arguments& arguments) {
  if (arguments.file && arguments.has("--lesson")) throw InputError("give a file or --lesson, not both");
  const std::optional<Deck> opened =
      arguments.file ? openFile(*arguments.file) : arguments.read("--lesson", parseLesson);
  Deck deck = opened.value_or(Deck{});
  const auto parseStep = [&](std::string_view text) {
    const auto step = size_t(parseWhole(text, kMaxDim3Component));
    if (step >= 1 && step <= deck.steps.size()) return step - 1;
    throw InputError(fmt::format("there is no step {}; the deck has {}, numbered from 1", step,
                                 counted(deck.steps.size(), "step")));
  };
  deck.current = arguments.read("--step", parseStep).value_or(deck.current);
  deck.step().scene = opened ? overrideScene(deck.step().scene, arguments) : readScene(arguments);
  return deck;
}

}  // namespace gridscope
