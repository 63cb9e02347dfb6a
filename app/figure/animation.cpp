#include "app/figure/animation.hpp"

#include <fmt/format.h>

#include "app/launch/parse_numbers.hpp"
#include "app/scene/code_run.hpp"
#include "app/scene/code_time.hpp"
#include "app/scene/reshape.hpp"

namespace gridscope {
namespace {

// Each keeps the step's run, so nothing runs again.
Deck alongTimeline(const Deck& deck, bool may_go_by_statement) {
  const auto run = deck.step().run.lock();
  if (!run || run->timeline() == nullptr) throw InputError("phases need a .cu file with a launch that runs");
  const Timeline& timeline = *run->timeline();
  const std::optional<TimePick>& time = deck.step().scene.code.view.time;
  const bool by_statement = may_go_by_statement && (timeline.phases.size() == 1 || (time && time->statement));
  Deck frames{deck.title, {}, 0, deck.figure};
  for (std::optional at = within(timeline, {0, by_statement ? std::optional(0U) : std::nullopt}); at;
       at = beside(timeline, *at, true, by_statement)) {
    if (frames.steps.size() == kMostSteps)
      throw InputError(
          fmt::format("the block has {}, and a deck holds {} steps; pick one with --phase",
                      by_statement ? "too many statements" : fmt::format("{} phases", timeline.phases.size()),
                      kMostSteps));
    CodeView& view = frames.steps.emplace_back(deck.step()).scene.code.view;
    view.time = at;
    view.shows_flow = false;
  }
  return frames;
}

void moveSlider(Scene& scene, size_t slider, u64 value) {
  Launch& launch = scene.launch;
  const std::string_view name = kSweptSliders[slider];
  const int axis = int(slider % 3);
  if (name == "registers") launch.registers = u32(value);
  if (name == "shared") launch.shared_bytes = value;
  if (name.find('.') == std::string_view::npos) return;
  const auto which = Extent(slider / 3);
  // The user's kernel has buffers of its own, so a sweep must not change how much of them is covered.
  if (which == Extent::Block && scene.showsOwnCode() && scene.sizing == Sizing::Free) {
    const Dim3 covered = launch.extent();
    launch.block[axis] = value;
    return resize(scene, Extent::Grid, fittedGrid(covered, launch.block));
  }
  Dim3 size = std::array{launch.grid, launch.block, launch.data}[size_t(which)];
  size[axis] = value;
  resize(scene, which, size);
}

}  // namespace

Deck deckOfPhases(const Deck& deck) { return alongTimeline(deck, false); }

Deck deckOfPlay(const Deck& deck) { return alongTimeline(deck, true); }

Deck deckOfSweep(const Deck& deck, const Sweep& sweep) {
  if (deck.step().scene.followsMain() && kSweptSliders[sweep.slider].starts_with("data"))
    throw InputError("main decides this program's data; sweep its grid or its block");
  const u64 moves = (std::max(sweep.from, sweep.to) - std::min(sweep.from, sweep.to)) / sweep.step;
  if (moves >= kMostSteps)
    throw InputError(
        fmt::format("the sweep has {} frames, and the most is {}; take larger steps", moves + 1, kMostSteps));
  Deck frames{deck.title, std::vector(size_t(moves + 1), deck.step()), 0, deck.figure};
  for (u64 i = 0; i <= moves; ++i) {
    Step& frame = frames.steps[size_t(i)];
    const u64 value = sweep.from <= sweep.to ? sweep.from + i * sweep.step : sweep.from - i * sweep.step;
    moveSlider(frame.scene, sweep.slider, value);
    frame.asks = false;
    if (frame.caption.empty()) frame.caption = fmt::format("`{} = {}`", kSweptSliders[sweep.slider], value);
  }
  return frames;
}

}  // namespace gridscope
