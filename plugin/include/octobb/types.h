#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

#include <array>
#include <cstdint>

namespace octobb {

using Vec3 = Eigen::Vector3d;
using Mat3 = Eigen::Matrix3d;
using Box = Eigen::AlignedBox3d;

/// Three vertex indices, anticlockwise seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// A rigid motion: turn about the origin, then move.
struct Pose {
  Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();
  Vec3 position = Vec3::Zero();

  Vec3 operator*(const Vec3& point) const {
    // Spelt out, because compilers do not inline Eigen's product.
    const auto row = [&](int i) {
      return rotation(i, 0) * point.x() + rotation(i, 1) * point.y() + rotation(i, 2) * point.z() +
             position[i];
    };
    return {row(0), row(1), row(2)};
  }
  /// The motion `inner` followed by this one.
  Pose operator*(const Pose& inner) const {
    return {rotation * inner.rotation, *this * inner.position};
  }
  Pose inverse() const { return {rotation.transpose(), -(rotation.transpose() * position)}; }
};

}  // namespace octobb
