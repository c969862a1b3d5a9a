#pragma once

#include "viewer/drawing.h"

namespace octobb::viewer {

/// Orbits a target, with z up. Screen points run from -1 to 1, with y upwards.
class Camera {
 public:
  /// Looks from where the drawing asks, as closely as shows all of it.
  Camera(const Drawing& drawing, double aspect);

  void setAspect(double aspect) { aspect_ = aspect; }
  void orbit(double yaw, double pitch);
  /// Moves the scene across the screen.
  void pan(const Eigen::Vector2d& shift);
  void zoom(double factor) { distance_ *= factor; }

  Vec3 eye() const { return target_ + distance_ * axes().col(2); }
  /// Right, up and towards the eye.
  Mat3 axes() const;
  /// The direction from the eye through a screen point, one unit deep.
  Vec3 through(const Eigen::Vector2d& screen) const;
  /// From the world to OpenGL's clip space.
  Eigen::Matrix4d projection() const;
  /// Towards the main light, which follows the camera round.
  Vec3 light() const;

 private:
  Vec3 target_ = Vec3::Zero();
  double yaw_, pitch_, aspect_;
  double distance_ = 1;
  double sceneSize_ = 1;
};

}  // namespace octobb::viewer
