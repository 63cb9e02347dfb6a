// Source code with its line numbers, colors and notes, for the editor and for paper.
#pragma once

#include <span>

#include "app/layout/code/source_notes.hpp"
#include "app/layout/tiles.hpp"

namespace gridscope {

// Where the characters go.
struct SourceFrame {
  // The text must outlive this.
  SourceFrame(const SourceText& its_text, const Rect& its_area, double its_size, Vec2 its_scroll = Vec2(0));

  // Of the whole text, with the line numbers.
  [[nodiscard]] Vec2 contentSize() const;
  // A caret there: it has no width.
  [[nodiscard]] Rect caretAt(size_t offset) const;
  [[nodiscard]] size_t offsetAt(Vec2 point) const;
  // The character under the point, if there is one.
  [[nodiscard]] std::optional<size_t> characterAt(Vec2 point) const;
  // The part of these bytes that lies on a line. Empty if none does.
  [[nodiscard]] std::optional<Rect> rectOf(size_t begin, size_t end, size_t line) const;
  [[nodiscard]] size_t firstLine() const;
  [[nodiscard]] size_t endLine() const;
  [[nodiscard]] Vec2 cornerOf(size_t line, size_t column) const;

  const SourceText& text;
  Rect area;
  double size;
  Vec2 scroll;
  Vec2 pitch;
  double gutter;
};

// Lines count from 1, unless `numbers` gives each its own, or 0 for none.
Drawing drawSource(const SourceFrame& frame, const SourceNotes& notes, const Theme& theme,
                   std::span<const size_t> numbers = {});

Color colorOf(Tone tone, const Theme& theme);
// A tick, a "!" or a cross in a disc.
void addToneIcon(Drawing& drawing, Vec2 center, double size, Tone tone, const Theme& theme);

}  // namespace gridscope
