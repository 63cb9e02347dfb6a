// A scene laid out on a canvas: everything that the shaders and the annotations need to agree on.
#pragma once

#include <variant>

#include "app/layout/flat_view.hpp"
#include "app/layout/legend.hpp"
#include "app/layout/levels/opened_block.hpp"
#include "app/layout/levels/strip.hpp"
#include "app/layout/solid_view.hpp"

namespace gridscope {

constexpr double kHeadingHeight = 34;

// The hardware's schedule, replayed up to some block.
struct SchedulePlayback {
  const Schedule* schedule = nullptr;
  u32 started_blocks = 0xFFFF'FFFF;

  bool operator==(const SchedulePlayback&) const = default;
};

struct Picture {
  // The launch must have a legal shape.
  Picture(const Scene& shown, const Rect& area, const MeasureText& measure,
          SchedulePlayback shown_replay = {});
  // The same, but where the threads' numbers could not be read, as levels that lead from the grid down to
  // them.
  static Picture inLevels(const Scene& shown, const Rect& area, const MeasureText& measure,
                          SchedulePlayback shown_replay = {});

  // Calls `function` with whichever view this is; the two have the same interface for navigating.
  template <class Function>
  auto withView(Function function) const {
    return std::visit(function, view);
  }
  [[nodiscard]] Rect plot() const {
    return withView([](const auto& either) { return either.plot(); });
  }
  // Between the heading and the legend.
  [[nodiscard]] Rect body() const;
  [[nodiscard]] bool hasLevels() const { return strip || opened; }
  [[nodiscard]] std::optional<Spot> pick(Vec2 point) const;
  // Where a thread can be seen: at most once on each level.
  [[nodiscard]] std::vector<Rect> rectsOf(Dim3 global) const;

  Scene scene;
  Rect canvas;
  SchedulePlayback replay;
  Palette palette;
  Legend legend;
  std::variant<FlatView, SolidView> view;
  std::optional<Strip1D> strip;        // in place of the view
  std::optional<OpenedBlock> opened;   // beside it
  std::vector<std::string> edge_note;  // under it, a line each
  Scope level = Scope::Thread;         // that the arrow keys move along
  bool small_print = true;  // false on a projector, where the second number in a cell could not be read
};

// The whole launch if it is within budget; else the opened block, or the blocks in view if they are large
// enough to matter.
RecordWindow planRecording(const Picture& picture, u64 budget);

// A camera that shows this thread's number. Empty if the picture already does.
std::optional<Camera> cameraToRead(const Picture& picture, Dim3 global);
// One that moves in on the thread in any case.
Camera cameraOn(const Picture& picture, Dim3 global);

// Levels outline a thread even if none is selected. This selects it, so that a caption can speak of it.
void selectOutlined(Scene& scene, const Rect& area, const MeasureText& measure);

}  // namespace gridscope
