// Checks on what callers pass in. Each throws std::invalid_argument that starts with `name`.
#pragma once

#include <octobb/mesh.h>

namespace octobb::query {

/// Whether each coordinate is finite and within kMaxCoordinate.
inline bool isInRange(const Vec3& point) { return (point.array().abs() <= kMaxCoordinate).all(); }

void checkPoint(const Vec3& point, const char* name);

/// Returns how far the rotation is from orthonormal, as the largest error of a dot product.
double checkPose(const Pose& pose, const char* name);

/// Returns the direction at unit length.
Vec3 checkDirection(const Vec3& direction, const char* name);

/// A length may be zero or infinite.
void checkLength(double length, const char* name);

/// For a tolerance, a density and the like, which may be zero but not infinite.
void checkAmount(double amount, const char* name);

}  // namespace octobb::query
