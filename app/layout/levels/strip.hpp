// A 1D launch as textbooks draw it: a row of blocks, one block's warps, and one warp's threads.
#pragma once

#include "app/layout/levels/parts.hpp"

namespace gridscope {

class Strip1D {
 public:
  Strip1D(const Scene& scene, const Rect& area);

  [[nodiscard]] std::optional<Spot> pick(Vec2 point) const;
  // Of the thread, or else of the smallest thing in sight that holds it.
  [[nodiscard]] std::vector<Rect> rectsOf(u64 x) const;
  // The level above or below this one, as far as there is one.
  [[nodiscard]] Scope levelBeside(Scope level, bool below) const;
  // `active` is the level that the arrow keys move along.
  void draw(Drawing& drawing, const LevelInk& ink, Scope active) const;

 private:
  // Things of one size, of which only some are shown.
  struct Row {
    Scope level = Scope::Thread;
    u64 first = 0;    // the x of its first thread
    u64 end = 0;      // and past its last
    u64 threads = 1;  // in each thing
    u64 chosen = 0;
    Rect rect;
    std::vector<std::pair<u64, Rect>> shown;
    std::vector<Vec2> ellipses;

    [[nodiscard]] u64 count() const;
    [[nodiscard]] u64 startOf(u64 thing) const { return first + thing * threads; }
    [[nodiscard]] u64 endOf(u64 thing) const { return std::min(startOf(thing + 1), end); }
    [[nodiscard]] const Rect& chosenRect() const;
  };

  void fill(Row& row, double least_width, u64 telling) const;
  void addName(Drawing& drawing, const LevelInk& ink, const Row& row, bool active) const;
  void addGroup(Drawing& drawing, const LevelInk& ink, const Row& row, u64 thing, const Rect& rect) const;
  void addThreads(Drawing& drawing, const LevelInk& ink, const Row& row) const;
  void addTail(Drawing& drawing, const LevelInk& ink) const;

  Rect area_;
  u64 focus_;
  bool names_above_;  // where there is no room beside the rows
  double text_;
  std::vector<Row> rows_;
};

}  // namespace gridscope
