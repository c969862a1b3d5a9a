#pragma once

#include <BulletCollision/BroadphaseCollision/btBroadphaseProxy.h>
#include <LinearMath/btAabbUtil2.h>

#include <cmath>
#include <limits>
#include <type_traits>

namespace octobb::adapter {

/// A double-precision world can reach so far from the origin that the octree's floats would pair
/// boxes that are well apart. Between two such boxes, Bullet's own coordinates have the last word.
class FarBoxes {
 public:
  /// A box is far if rounding to float may move it by more than `tolerance`, a length.
  explicit FarBoxes(btScalar tolerance)
      : beyond_(tolerance / std::numeric_limits<float>::epsilon()) {}

  bool areFarAndApart(const btBroadphaseProxy& a, const btBroadphaseProxy& b) const {
    return isFar(a.m_aabbMin) && isFar(b.m_aabbMin) &&
           !TestAabbAgainstAabb2(a.m_aabbMin, a.m_aabbMax, b.m_aabbMin, b.m_aabbMax);
  }

  /// Such a move may not show in floats at all.
  bool isFarMove(const btBroadphaseProxy& proxy, const btVector3& lo, const btVector3& hi) const {
    return (isFar(lo) || isFar(proxy.m_aabbMin)) &&
           (lo != proxy.m_aabbMin || hi != proxy.m_aabbMax);
  }

 private:
  bool isFar(const btVector3& corner) const {
    return std::is_same_v<btScalar, double> &&
           std::abs(corner.x()) + std::abs(corner.y()) + std::abs(corner.z()) > beyond_;
  }

  btScalar beyond_;
};

}  // namespace octobb::adapter
