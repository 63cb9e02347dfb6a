// A list of shapes and text, painted in order.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "app/layout/geometry.hpp"
#include "app/layout/theme.hpp"

namespace gridscope {

enum class Face : std::uint8_t { Sans, SansBold, Mono, MonoBold };

constexpr Face otherTypeface(Face face) {
  return std::array{Face::Mono, Face::MonoBold, Face::Sans, Face::SansBold}[static_cast<size_t>(face)];
}

constexpr double kMonoAdvance = 0.6;  // of the font size
constexpr double kSmallestText = 9;   // points

using MeasureText = std::function<double(std::string_view text, Face face, double size)>;

struct Box {
  Rect rect;
  Color fill;
  Color stroke{};
  double stroke_width = 1;
  double radius = 0;
};

// A filled path must be convex.
struct Path {
  std::vector<Vec2> points;
  Color stroke;
  double stroke_width = 1;
  bool closed = false;
  Color fill{};
};

enum class Align : std::uint8_t { Left, Center, Right };

// Centered vertically on `at`. Other axes than the default lay it on a slanted face.
struct Text {
  Vec2 at;
  std::string text;
  double size = 14;
  Color color;
  Face face = Face::Mono;
  Align align = Align::Center;
  Vec2 right{1, 0};
  Vec2 down{0, 1};
};

// Applies to the shapes after it, until the next one.
struct Clip {
  Rect rect;
};

struct TextRun {
  std::string text;
  Color color;
};

struct Drawing {
  std::vector<std::variant<Box, Path, Text, Clip>> shapes;

  template <class Shape>
  void add(Shape&& shape) {
    shapes.emplace_back(std::forward<Shape>(shape));
  }
  void line(Vec2 from, Vec2 to, Color color, double width = 1) { add(Path{{from, to}, color, width}); }
  // Diagonal lines inside the rectangle: rising ones, and falling ones too if `crossed`.
  void hatch(const Rect& rect, Color color, bool crossed = false);
  // One line of monospace text in several colors.
  void runs(Vec2 at, const std::vector<TextRun>& runs, double size, Align align, Face face = Face::Mono);
};

double monoWidth(size_t characters, double size);
size_t lengthOf(const std::vector<TextRun>& runs);

// The largest size, up to `most`, at which monospace text fits the width; 0 if none is legible.
// Sizes come in steps, so that zooming does not rasterize a font for every frame.
double sizeToFit(size_t characters, double width, double most);

}  // namespace gridscope
