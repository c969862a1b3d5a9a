// Signs of determinants, exact for any doubles whose products do not underflow. A rounded value
// decides where its error bound allows, and floating-point expansions otherwise (Shewchuk,
// "Adaptive precision floating-point arithmetic and fast robust geometric predicates", 1997).
#pragma once

#include <octobb/types.h>

#include <cmath>
#include <limits>

namespace octobb::geometry {

/// 1 if a, b and c run anticlockwise in the plane of coordinates `x` and `y`, -1 if clockwise, and
/// 0 if they lie on a line there.
int turnOf(const Vec3& a, const Vec3& b, const Vec3& c, int x, int y);

bool areCollinear(const Vec3& a, const Vec3& b, const Vec3& c);

/// The plane through three points, which must outlive it.
class Plane {
 public:
  Plane(const Vec3& a, const Vec3& b, const Vec3& c) : a_(a), b_(b), c_(c) {
    const Vec3 u = b - a;
    const Vec3 v = c - a;
    const Vec3 plus(u.y() * v.z(), u.z() * v.x(), u.x() * v.y());
    const Vec3 minus(u.z() * v.y(), u.x() * v.z(), u.y() * v.x());
    normal_ = plus - minus;
    magnitude_ = plus.cwiseAbs() + minus.cwiseAbs();
  }

  /// 1 on the side from which the points run anticlockwise, -1 on the other, and 0 on the plane.
  /// Always 0 if the points are collinear.
  int sideOf(const Vec3& point) const {
    const Vec3 offset = point - a_;
    const double height = normal_.dot(offset);
    const double error = kRelativeError * magnitude_.dot(offset.cwiseAbs());
    if (std::abs(height) > error) return height > 0 ? 1 : -1;
    return error == 0 ? 0 : exactSideOf(point);
  }

 private:
  // Each term passes through eight roundings of half an epsilon.
  static constexpr double kRelativeError = 5 * std::numeric_limits<double>::epsilon();

  int exactSideOf(const Vec3& point) const;

  const Vec3 &a_, &b_, &c_;
  Vec3 normal_, magnitude_;
};

}  // namespace octobb::geometry
