// Paints shapes and text into the current ImGui window, on whole pixels.
#pragma once

#include <array>

#include "app/layout/drawing.hpp"
#include "app/ui/kit/probe.hpp"
#include "app/ui/kit/round_boxes.hpp"

struct ImFont;

namespace gridscope {

class Painter {
 public:
  Painter();  // loads the fonts

  void beginFrame(const Theme& theme, double density, double text_size);

  [[nodiscard]] const Theme& theme() const { return *theme_; }
  [[nodiscard]] double density() const { return density_; }
  // The size of ordinary text in controls.
  [[nodiscard]] double textSize() const { return text_size_; }
  // Whether the field that has the cursor takes only digits, as of this frame.
  void askForDigits() { wants_digits_ = true; }
  [[nodiscard]] bool wantsDigits() const { return wants_digits_; }
  Probe& probe() { return probe_; }

  void draw(const Drawing& drawing);
  void draw(const Box& box);
  void draw(const Path& path) const;
  void draw(const Text& text);
  // An OpenGL texture, whose first row is the top one unless `upside_down`.
  static void drawTexture(unsigned texture, const Rect& rect, double opacity, bool upside_down);

  [[nodiscard]] double measure(std::string_view text, Face face, double size) const;
  [[nodiscard]] MeasureText measurer() const {
    return [this](std::string_view text, Face face, double size) { return measure(text, face, size); };
  }
  // For the text that ImGui draws itself. Undo it with ImGui::PopFont.
  void pushFont(Face face, double size) const;

 private:
  [[nodiscard]] Vec2 snapped(Vec2 point) const { return glm::round(point * density_) / density_; }

  std::array<ImFont*, 4> fonts_{};  // by Face
  const Theme* theme_ = &themeOf(ThemeName::Light);
  double density_ = 1;
  double text_size_ = 16;
  bool wants_digits_ = false;
  RoundBoxes boxes_;
  Probe probe_;
};

}  // namespace gridscope
