// Exact answers for triangles with small whole coordinates, by separating axes in integers. It
// shares no method and no code with the library's predicates.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "geometry/triangle.h"
#include "support/test_meshes.h"

namespace octobb::test {

/// The first time at which `a`, moving by `velocity`, touches `b`; infinity if it never does.
inline double exactFirstTouch(const geometry::Corners& a, const Vec3& velocity,
                              const geometry::Corners& b) {
  using Whole = Eigen::Matrix<long long, 3, 1>;
  const auto whole = [](const Vec3& v) -> Whole { return v.cast<long long>(); };
  // Thickened by a vanishing cube, the swept difference of the triangles is a solid, and each of
  // its faces is spanned by two of these.
  std::vector<Whole> edges = {Whole::UnitX(), Whole::UnitY(), Whole::UnitZ(), whole(velocity)};
  for (int i = 0; i < 6; ++i) edges.push_back(whole(geometry::edgeOf(i < 3 ? a : b, i % 3)));
  const auto project = [&](const geometry::Corners& t, const Whole& axis) {
    return std::minmax({whole(t[0]).dot(axis), whole(t[1]).dot(axis), whole(t[2]).dot(axis)});
  };
  // Quotients of small integers are equal in double exactly if they are equal.
  const double never = std::numeric_limits<double>::infinity();
  double enter = 0;
  double leave = never;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      Whole axis = edges[i].cross(edges[j]);
      if (axis.dot(edges[3]) < 0) axis = -axis;
      const auto speed = static_cast<double>(axis.dot(edges[3]));
      const auto [lowA, highA] = project(a, axis);
      const auto [lowB, highB] = project(b, axis);
      if (highB < lowA || (speed == 0 && lowB > highA)) return never;
      if (speed == 0) continue;
      enter = std::max(enter, static_cast<double>(lowB - highA) / speed);
      leave = std::min(leave, static_cast<double>(highB - lowA) / speed);
    }
  }
  return enter <= leave ? enter : never;
}

inline bool exactlyMeet(const geometry::Corners& a, const geometry::Corners& b) {
  return exactFirstTouch(a, Vec3::Zero(), b) == 0;
}

/// Often collapsed, and often in a plane with others.
inline geometry::Corners gridTriangle(Random& random, int reach) {
  geometry::Corners t = {random.gridPoint(reach), random.gridPoint(reach), random.gridPoint(reach)};
  const int kind = random.integer(0, 11);
  if (kind == 0) t[1] = t[2] = t[0];
  if (kind == 1) t[random.integer(0, 1)] = t[2];
  if (kind == 2) t[2] = 2 * t[1] - t[0];
  for (Vec3& corner : t) {
    if (kind >= 9) corner.z() = corner.x();
  }
  return t;
}

/// One of the 24 rotations that keep the grid, and a whole shift.
inline Pose gridPose(Random& random, int reach) {
  Pose pose{Mat3::Identity(), random.gridPoint(reach)};
  for (int turn = 0; turn < 5; ++turn) {
    const Eigen::AngleAxisd quarters(random.integer(0, 3) * kPi / 2, Vec3::Unit(turn % 3));
    pose.rotation *= quarters.toRotationMatrix().array().round().matrix();
  }
  return pose;
}

}  // namespace octobb::test
