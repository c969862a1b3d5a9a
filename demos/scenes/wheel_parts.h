// The first paper's application: a wheel on a hub with five studs and nuts, and a wrench. They have
// about 128,056 triangles in all, as in the paper. The axle is the z axis, and lengths are metres.
#pragma once

#include <vector>

#include "scenes/parts/threads.h"

namespace octobb::scenes {

struct WheelParts {
  static constexpr int kStuds = 5;
  static constexpr double kDiscThickness = 8 * parts::kMm;
  static constexpr double kStudLength = 22 * parts::kMm;

  WheelParts();

  /// From the frame of a stud, whose foot is its origin, to the world.
  static Pose studPose(int stud);
  /// Seated on the disc.
  Pose nutPose(int stud) const;
  /// Over the first nut and in line with it, with the socket's mouth `height` above the disc.
  Pose wrenchPose(double height) const;
  std::size_t triangleCount() const;

  parts::Thread thread{12 * parts::kMm, 1.5 * parts::kMm};
  parts::Part hub;  ///< With its studs. Its face is at z = 0.
  parts::Part rim;  ///< With its disc, which lies on that face.
  parts::Part tyre;
  parts::Part nut;     ///< In its own frame.
  parts::Part wrench;  ///< In its own frame: a socket with its mouth at z = 0, and a T-handle.
};

}  // namespace octobb::scenes
