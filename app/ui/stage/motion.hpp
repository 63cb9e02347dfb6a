// Lets the picture follow a change of view or of spread over a moment, so that the eye can follow too.
#pragma once

#include <optional>

#include "app/scene/scene.hpp"

namespace gridscope {

class Motion3D {
 public:
  // Turns `scene` into what is shown at `now`, in seconds. True while that is still on its way.
  // With `at_once`, as when the user drags the view, there is nothing to explain.
  bool follow(Scene& scene, double now, bool at_once);

 private:
  // 2D counts as 3D seen head-on.
  struct Pose {
    View view = View::Flat;
    double yaw = 0;
    double pitch = 0;
    double spread = 0;

    bool operator==(const Pose&) const = default;
  };

  std::optional<Pose> goal_;
  Pose from_;
  Pose shown_;
  double since_ = 0;
};

}  // namespace gridscope
