#include "app/lessons/lessons.hpp"

#include <embedded/lesson_files.hpp>

#include "app/scene/deck_file.hpp"

namespace gridscope {
namespace {

constexpr std::array kTeachingOrder{"variables",   "index",      "grid",        "order",
                                    "volume",      "boundaries", "limits",      "warps",
                                    "two-indices", "occupancy",  "block-order", "index-bug",
                                    "grid-stride", "coalescing", "banks",       "barriers"};

Deck embeddedDeck(const std::string& name) { return readDeck(embedded::lesson_files(name + ".gridscope")); }

std::vector<Lesson> readLessons() {
  const std::shared_ptr<const Schedule> schedule = shippedSchedule();
  std::vector<Lesson> all;
  for (const char* name : kTeachingOrder) {
    all.push_back({name, embeddedDeck(name)});
    for (Step& step : all.back().deck.steps) {
      if (schedule->describes(step.scene.launch)) step.schedule = schedule;
    }
  }
  return all;
}

}  // namespace

const std::vector<Lesson>& lessons() {
  static const std::vector<Lesson> all = readLessons();
  return all;
}

std::shared_ptr<const Schedule> shippedSchedule() {
  static const auto schedule = embeddedDeck("h100").step().schedule;
  return schedule;
}

}  // namespace gridscope
