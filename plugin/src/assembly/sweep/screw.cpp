#include <octobb/sweep.h>

#include <cmath>

#include "query/checks.h"

namespace octobb {
namespace {

// Below this angle in radians, two terms of a series are exact to rounding.
constexpr double kSeriesAngle = 1e-4;

}  // namespace

Screw Screw::about(const Vec3& point, const Vec3& axis, double angle, double advance) {
  const Vec3 unit = query::checkDirection(axis, "the screw's axis");
  return {angle * unit, point.cross(angle * unit) + advance * unit};
}

Screw Screw::between(const Pose& from, const Pose& to) {
  const Pose motion = to * from.inverse();
  const Eigen::AngleAxisd turn(motion.rotation);
  const double angle = turn.angle();
  const Vec3 angular = angle * turn.axis();
  const double bend =
      angle < kSeriesAngle ? 1.0 / 12 : (1 - angle / 2 / std::tan(angle / 2)) / (angle * angle);
  const Vec3 across = angular.cross(motion.position);
  return {angular, motion.position - across / 2 + bend * angular.cross(across)};
}

Pose Screw::at(double fraction) const {
  const Vec3 turn = fraction * angular;
  const Vec3 shift = fraction * linear;
  const double angle = turn.norm();
  if (angle == 0) return {Mat3::Identity(), shift};
  const double halfSine = std::sin(angle / 2) / angle;
  const double bend =
      angle < kSeriesAngle ? 1.0 / 6 : (angle - std::sin(angle)) / (angle * angle * angle);
  const Vec3 across = turn.cross(shift);
  return {Eigen::AngleAxisd(angle, turn / angle).toRotationMatrix(),
          shift + 2 * halfSine * halfSine * across + bend * turn.cross(across)};
}

}  // namespace octobb
