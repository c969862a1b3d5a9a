#pragma once

#include <LinearMath/btTransform.h>
#include <octobb/bullet/precision.h>
#include <octobb/types.h>

namespace octobb {
inline namespace OCTOBB_PRECISION {

inline Vec3 toOctobb(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

inline Mat3 toOctobb(const btMatrix3x3& m) {
  Mat3 result;
  for (int row = 0; row < 3; ++row) result.row(row) = toOctobb(m[row]);
  return result;
}

inline Pose toOctobb(const btTransform& t) {
  return {toOctobb(t.getBasis()), toOctobb(t.getOrigin())};
}

inline btVector3 toBtVector(const Vec3& v) {
  return {btScalar(v.x()), btScalar(v.y()), btScalar(v.z())};
}

inline btTransform toBtTransform(const Pose& pose) {
  btTransform result;
  for (int row = 0; row < 3; ++row) result.getBasis()[row] = toBtVector(pose.rotation.row(row));
  result.setOrigin(toBtVector(pose.position));
  return result;
}

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
