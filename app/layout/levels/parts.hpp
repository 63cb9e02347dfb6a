// What the levels of a large launch are made of: the grid, one block, and threads whose numbers can be read.
#pragma once

#include "app/layout/labels.hpp"
#include "app/layout/tiles.hpp"

namespace gridscope {

// A place that was pointed at: the thread that stands for it, and what lies there.
struct Spot {
  Dim3 global;
  Scope level = Scope::Thread;
};

// All that the levels need to paint themselves.
struct LevelInk {
  const Scene& scene;
  const Palette& palette;
  const LookUp& look_up;
  const MeasureText& measure;
  std::optional<Dim3> hovered;
  bool small_print = true;

  [[nodiscard]] const Theme& theme() const { return themeOf(scene.theme); }
};

// It is outlined even if it is only an example, unless a question might be taken to mean it.
inline bool outlinesFocus(const Scene& scene) { return selectsThread(scene) || !scene.hides_answers; }

// The characters in the longest label of any thread. It does not change when a question hides the labels.
size_t longestLabel(const Scene& scene);

// A shaded band from a thing to its enlargement, which lies beside it or below it.
void addFunnel(Drawing& drawing, const Theme& theme, const Rect& from, const Rect& to);

// A thread's tile with its numbers, in type of this size. `small` is 0 for no second line.
void addThread(Drawing& drawing, const LevelInk& ink, const ThreadRecord& thread, const Rect& rect,
               double size, double small);

// The frame around the part of one level that the next one shows.
void addChosen(Drawing& drawing, const Theme& theme, const Rect& rect);

}  // namespace gridscope
