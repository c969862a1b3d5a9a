#pragma once

#include <algorithm>
#include <optional>

#include "geometry/triangle.h"

namespace octobb::geometry {

/// The coordinate of largest size.
inline int mainAxisOf(const Vec3& direction) {
  const Vec3 size = direction.cwiseAbs();
  const int larger = int{size.y() > size.x()};
  return std::max(larger, 2 * int{size.z() > size[larger]});
}

/// A ray, sheared so that it runs along an axis. A vertex then has one shadow in all its triangles,
/// so no ray slips between them (Woop, Benthin and Wald, "Watertight ray/triangle intersection").
class ShearedRay {
 public:
  ShearedRay(const Vec3& origin, const Vec3& direction) : origin_(origin) {
    z_ = mainAxisOf(direction);
    x_ = nextCorner(z_);
    y_ = nextCorner(x_);
    shear_ = Vec3(direction[x_], direction[y_], 1) / direction[z_];
  }

  /// The multiple of the direction, of either sign, at which the line passes through the triangle.
  /// Nothing if it misses, or lies in the triangle's plane.
  std::optional<double> crossing(const Corners& triangle) const {
    const Vec3 a = sheared(triangle[0]);
    const Vec3 b = sheared(triangle[1]);
    const Vec3 c = sheared(triangle[2]);
    // Rounding can turn any of these to zero, but never to the wrong sign.
    const Vec3 weights(b.x() * c.y() - b.y() * c.x(), c.x() * a.y() - c.y() * a.x(),
                       a.x() * b.y() - a.y() * b.x());
    if ((weights.minCoeff() < 0) == (weights.maxCoeff() > 0)) return std::nullopt;
    // Such zeros would let a triangle that is seen edge-on reach beyond its corners.
    if (!spansZero(a.x(), b.x(), c.x()) || !spansZero(a.y(), b.y(), c.y())) return std::nullopt;
    return weights.dot(Vec3(a.z(), b.z(), c.z())) / weights.sum();
  }

 private:
  static bool spansZero(double a, double b, double c) {
    return std::min(std::min(a, b), c) <= 0 && std::max(std::max(a, b), c) >= 0;
  }

  Vec3 sheared(const Vec3& point) const {
    const double depth = point[z_] - origin_[z_];
    return {point[x_] - origin_[x_] - shear_.x() * depth,
            point[y_] - origin_[y_] - shear_.y() * depth, shear_.z() * depth};
  }

  Vec3 origin_, shear_;
  int x_, y_, z_;
};

}  // namespace octobb::geometry
