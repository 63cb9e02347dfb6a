// Scenes and pictures to test with.
#pragma once

#include "app/layout/picture.hpp"
#include "tests/support/launches.hpp"

namespace gridscope {

std::ostream& operator<<(std::ostream& out, Color color);
std::ostream& operator<<(std::ostream& out, const Scene& scene);

constexpr Rect kCanvas{{20, 30}, {1020, 730}};

// Fitted, with nothing selected.
Scene sceneOf(const Launch& launch, View view = View::Flat);
// With one cell in the middle of the view, at `zoom` points per cell.
Scene focused(Scene scene, Dim3 global, double zoom);
// Turned so that the last thread faces the viewer in 3D.
Scene fromBehind(Scene scene);
// A launch of any size, with every option and camera at random.
Scene extremeScene(Random& random);

double roughWidth(std::string_view text, Face face, double size);

Picture pictureOf(const Scene& scene, const Rect& canvas = kCanvas, SchedulePlayback replay = {});

// The middle of a cell in 2D, or of the face that is turned most toward the viewer in 3D.
Vec2 centerOf(const Picture& picture, Dim3 global);
std::optional<Dim3> pickAt(const Picture& picture, Vec2 point);

}  // namespace gridscope
