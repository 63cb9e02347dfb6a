#pragma once

#include <map>

#include "app/render/passes.hpp"
#include "app/render/recorded_lattice.hpp"
#include "app/render/render_target.hpp"

namespace gridscope {

// Draws a picture's cells, with one triangle. The cost follows the pixels, not the threads.
class LatticeRenderer {
 public:
  // Into the renderer's own target, which is left bound. `samples` is 1 or 4 rays a pixel in 3D.
  void draw(const Picture& picture, RecordedLattice& recording, const Tile& tile, int samples);
  [[nodiscard]] const RenderTarget& target() const { return target_; }

 private:
  void uploadShades(const Palette& palette);
  void uploadSchedule(const Schedule& schedule);

  std::map<std::string, Program> programs_;  // by macros, built on first use
  RenderTarget target_;
  GlObject vertex_array_ = makeVertexArray();
  GlObject shades_ = makeTexture();
  GlObject strips_ = makeTexture();
  GlObject schedule_ = makeTexture();
};

// The pixels of a picture's plot that its cells can reach.
Tile tileOf(const Picture& picture, double density);

}  // namespace gridscope
