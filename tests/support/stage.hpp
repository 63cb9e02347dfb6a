// A fixture with an OpenGL context, from a hidden window.
#pragma once

#include <gtest/gtest.h>

#include "app/render/lattice_renderer.hpp"
#include "tests/support/scenes.hpp"

namespace gridscope {

// Whether an environment variable is "1" or "true".
bool isSwitchedOn(const char* variable);

class Stage : public testing::Test {
 protected:
  // Skips if there is no display, but fails in CI or if a GPU is required.
  void SetUp() override;
  // Fails on an OpenGL error. After any failure, keeps the last image in the working folder.
  void TearDown() override;

  // Records and draws. A point of the canvas is at `density` times that position in the image.
  Image& draw(const Picture& picture, double density = 1, int samples = 1);

  RecordedLattice& recording() { return recording_.value(); }
  LatticeRenderer& renderer() { return renderer_.value(); }

 private:
  std::optional<RecordedLattice> recording_;
  std::optional<LatticeRenderer> renderer_;
  std::optional<Image> image_;
};

// With the best recorder that works, for tests that run in 2D and in 3D.
class StageInEitherView : public Stage, public testing::WithParamInterface<View> {
 protected:
  void SetUp() override {
    Stage::SetUp();
    if (!IsSkipped() && !HasFailure()) recording().chooseRecorder(findGpu(), std::nullopt);
  }

  static Scene sceneFor(Dim3 grid, Dim3 block, Dim3 data) {
    return sceneOf({.grid = grid, .block = block, .data = data}, GetParam());
  }
};

// The largest difference in any channel.
int distance(Color a, Color b);

}  // namespace gridscope
