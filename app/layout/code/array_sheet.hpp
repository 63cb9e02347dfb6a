// Several arrays side by side with cells of one size, each in the shape that the code gives it.
#pragma once

#include "app/layout/code/traced.hpp"

namespace gridscope {

// Columns and rows of an array. A line has one row.
struct Reach {
  i64 left = INT64_MAX;
  i64 right = INT64_MIN;
  i64 top = INT64_MAX;
  i64 bottom = INT64_MIN;

  // `width` is 0 for a line.
  void include(i64 element, i64 width);
  [[nodiscard]] bool isEmpty() const { return left > right; }
  [[nodiscard]] i64 columns() const { return right - left + 1; }
  [[nodiscard]] i64 rows() const { return bottom - top + 1; }
};

// What a view knows of an array that it wants shown.
struct ArrayUse {
  size_t buffer = 0;
  i64 width = 0;
  bool is_result = false;
  Reach all;                          // that matters
  Reach now;                          // the part to show if that is too large
  std::optional<i64> center;          // and the element to show if that is too
  bool wants_whole = false;           // even if a cell must then stand for several elements
  std::optional<size_t> filled_from;  // the buffer of which it is a tile
};

struct CellLook {
  Paint paint;
  std::string label;
  bool is_dim = false;
  bool is_outlined = false;
};

class ArraySheet {
 public:
  struct Window {
    ArrayUse use;
    i64 first = 0;
    i64 pitch = 0;  // elements from one row to the next
    glm::ivec2 cells{1};
    i64 group = 1;  // the side of the square of elements that a cell stands for
    Vec2 corner{0};

    [[nodiscard]] i64 elementAt(glm::ivec2 cell) const { return first + group * (cell.y * pitch + cell.x); }
    [[nodiscard]] std::optional<size_t> placeOf(i64 element) const;
  };

  // `traced` must outlive this.
  ArraySheet(const Traced& traced, const std::vector<ArrayUse>& uses, const Rect& area);

  [[nodiscard]] const std::vector<Window>& windows() const { return windows_; }
  [[nodiscard]] std::optional<ElementPick> pick(Vec2 point) const;
  // look(window, place in it, element)
  void draw(Drawing& drawing, const std::function<CellLook(size_t, size_t, i64)>& look,
            const MeasureText& measure) const;

 private:
  using Slots = std::vector<glm::ivec2>;  // a column and a row of the sheet for each window

  [[nodiscard]] std::optional<Slots> aroundResult() const;
  [[nodiscard]] std::array<std::vector<double>, 2> tracks(const Slots& slots, double cell) const;
  [[nodiscard]] double cellFor(const Slots& slots) const;
  [[nodiscard]] Rect rectOf(const Window& window, glm::ivec2 cell) const;
  void addTitle(Drawing& drawing, const Window& window, double room, const MeasureText& measure) const;
  void addArrows(Drawing& drawing) const;

  const Traced& traced_;
  Rect area_;
  std::vector<Window> windows_;
  std::vector<double> title_rooms_;
  double cell_ = 1;
};

// Each array keeps one hue, and a tile has that of its source.
Color tintOf(const Traced& traced, const ArrayUse& use, double strength);

}  // namespace gridscope
