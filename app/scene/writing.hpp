// What a person has written in a deck, as opposed to set with a control: code, captions and titles.
#pragma once

#include <string_view>
#include <vector>

#include "app/scene/deck.hpp"

namespace gridscope {

// How much of `before`, from 0 to 1, lies in lines that `after` has too, or in what an edit left alone.
double shareKept(std::string_view before, std::string_view after);

// Whether `after` is another text, and not `before` with some edits.
inline bool isOtherText(std::string_view before, std::string_view after) {
  return shareKept(before, after) < 0.5;
}

// The texts of `deck` that `other` does not have. An exercise that nobody has touched counts as no text.
std::vector<std::string_view> writingMissingFrom(const Deck& other, const Deck& deck);

// Whether its code is a solution with marks, and so holds hidden cases too.
bool hasMarkedSolution(const Scene& scene);
// Whether it is an exercise in which someone has written.
bool hasAnswer(const Scene& scene);
// With each exercise as it was handed out.
Deck withoutAnswers(Deck deck);

}  // namespace gridscope
