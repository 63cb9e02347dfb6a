#include "app/ui/stage/motion.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <numbers>

namespace gridscope {

bool Motion3D::follow(Scene& scene, double now, bool at_once) {
  constexpr double kSeconds = 0.3;
  const Pose goal =
      scene.isFlat() ? Pose{} : Pose{View::Solid, scene.viewpoint.yaw, scene.viewpoint.pitch, scene.spread};
  if (!goal_ || at_once) shown_ = from_ = goal;
  if (goal_ != goal) {
    from_ = shown_;
    goal_ = goal;
    since_ = now - kSeconds / 10;  // or a goal that moves in every frame would never be approached
  }
  const double left = 1 - std::min((now - since_) / kSeconds, 1.0);
  if (left == 0 || from_ == goal) {
    shown_ = from_ = goal;
    return false;
  }
  const double eased = 1 - left * left;
  shown_ = {View::Solid, from_.yaw + eased * std::remainder(goal.yaw - from_.yaw, 2 * std::numbers::pi),
            glm::mix(from_.pitch, goal.pitch, eased), glm::mix(from_.spread, goal.spread, eased)};
  scene.view = shown_.view;
  scene.viewpoint.yaw = shown_.yaw;
  scene.viewpoint.pitch = shown_.pitch;
  scene.spread = shown_.spread;
  return true;
}

}  // namespace gridscope
