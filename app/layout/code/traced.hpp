// A launch that ran, as the Code tab's views draw it.
#pragma once

#include "app/layout/legend.hpp"
#include "app/scene/code_run.hpp"

namespace gridscope {

struct Traced {
  // The run has threads. It may be a little older than the scene, whose launch it then overrules.
  Traced(const Scene& shown, const CodeRun& its_run);

  [[nodiscard]] Dim3 globalOf(ThreadPlace thread) const;
  [[nodiscard]] Color colorOf(Dim3 global) const;
  // Whether the run's events are those of the selected thread.
  [[nodiscard]] bool followsSelection() const { return scene.selection == focus; }
  [[nodiscard]] u32 focusedLane() const { return flatten<u32>(focus % launch.block, launch.block); }
  // Whether the selection takes in this thread of the focused block.
  [[nodiscard]] bool isInScope(u32 lane) const;
  [[nodiscard]] std::optional<size_t> bufferNamed(std::string_view name) const;
  // "thread (2,1) of block (1,1)"
  [[nodiscard]] std::string nameOf(Dim3 global) const;

  const CodeRun& run;
  const LaunchReport& launch;
  const Detail& detail;
  Scene scene;
  const Theme& theme;
  Palette palette;
  Dim3 focus;                  // the thread that the run looked at closely
  const AccessReport* access;  // the picked one, or null
  const BranchReport* branch;
};

// Those that need neither the built-in kernel's index nor a GPU.
constexpr std::array kCodeColorings{ColorBy::Block, ColorBy::Thread, ColorBy::Warp, ColorBy::Lane,
                                    ColorBy::X,     ColorBy::Y,      ColorBy::Z,    ColorBy::WarpState};
ColorBy codeColoring(const Scene& scene);

// Short enough for a cell: "12", "0.333", "1e+09".
std::string briefValue(double value);

// Cut to the width with an ellipsis.
std::string fitted(std::string_view text, double width, Face face, double size, const MeasureText& measure);

}  // namespace gridscope
