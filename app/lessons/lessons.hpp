// The decks that are built into the program.
#pragma once

#include <optional>
#include <random>
#include <span>
#include <vector>

#include "app/scene/deck.hpp"

namespace gridscope {

struct Lesson {
  std::string name;  // for --lesson
  std::string_view group;
  Deck deck;
};

// In teaching order.
const std::vector<Lesson>& lessons();

struct BuiltInExercise {
  [[nodiscard]] SourceFile solution() const;

  std::string_view name;
  std::string_view title;
};

// From the easiest on.
std::span<const BuiltInExercise> builtInExercises();

// One real launch, as an H100 ran it, for those who have no GPU.
std::shared_ptr<const Schedule> shippedSchedule();

// A fresh question. The step's caption asks it, and its answer shows the working.
struct Question {
  Step step;
  std::optional<Dim3> thread;  // the answer, if it is a thread to click; else
  Wide number = 0;             // the number to type
};

enum class Topic : u8 { All, Indices, Boundaries, Warps };

template <>
inline constexpr auto kChoices<Topic> = std::to_array<Choice>(
    {{"all", "All topics"}, {"indices", "Indices"}, {"boundaries", "Grids and guards"}, {"warps", "Warps"}});

Question makeQuestion(std::mt19937_64& random, Topic topic = Topic::All);

}  // namespace gridscope
