#pragma once

#include "app/layout/palette.hpp"
#include "app/layout/tiles.hpp"

namespace gridscope {

// Says what the colors and patterns mean, on as many lines as the width needs.
class Legend {
 public:
  struct Entry {
    std::vector<Color> swatches;  // many of them make a ramp
    std::string text;
    Color hatch{};
    Stripes stripes = Stripes::Rising;
    Vec2 at{0};

    [[nodiscard]] double swatchWidth() const;
  };

  Legend(const Scene& scene, const Palette& palette, double width, const MeasureText& measure);
  // There is at least one entry.
  Legend(const Theme& theme, std::vector<Entry> entries, double width, const MeasureText& measure);

  [[nodiscard]] double height() const;
  void draw(Drawing& drawing, Vec2 corner) const;

 private:
  void arrange(double width, const MeasureText& measure);
  void addColors(const Scene& scene, const Palette& palette);

  Theme theme_;
  std::vector<Entry> entries_;
};

Legend::Entry legendEntry(const Paint& paint, std::string text);

}  // namespace gridscope
