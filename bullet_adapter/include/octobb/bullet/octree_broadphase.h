#pragma once

#include <BulletCollision/BroadphaseCollision/btBroadphaseInterface.h>
#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <octobb/bullet/precision.h>
#include <octobb/octree_options.h>
#include <octobb/types.h>

#include <memory>
#include <vector>

namespace octobb {
namespace adapter {
class ProxySet;
}

inline namespace OCTOBB_PRECISION {

/// Takes the place of btDbvtBroadphase. Needs no world bounds and no object count.
///
/// rayTest and aabbTest may be nested, and called from many threads at once while nothing is being
/// added, moved or removed. A box that is inverted or holds a NaN overlaps nothing.
class OctreeBroadphase : public btBroadphaseInterface {
 public:
  /// A `pairCache` that is given stays the caller's, and must outlive the broad phase.
  /// Throws std::invalid_argument if Fmax is negative.
  explicit OctreeBroadphase(btOverlappingPairCache* pairCache = nullptr,
                            const OctreeOptions& options = {});
  OctreeBroadphase(const OctreeBroadphase&) = delete;
  OctreeBroadphase& operator=(const OctreeBroadphase&) = delete;
  ~OctreeBroadphase() override;

  /// The octree's leaves, for drawing, cut off at the box around the objects of finite size.
  std::vector<Box> leafCells() const;

  btBroadphaseProxy* createProxy(const btVector3& aabbMin, const btVector3& aabbMax, int shapeType,
                                 void* userPtr, int collisionFilterGroup, int collisionFilterMask,
                                 btDispatcher* dispatcher) override;
  void destroyProxy(btBroadphaseProxy* proxy, btDispatcher* dispatcher) override;
  void setAabb(btBroadphaseProxy* proxy, const btVector3& aabbMin, const btVector3& aabbMax,
               btDispatcher* dispatcher) override;
  void getAabb(btBroadphaseProxy* proxy, btVector3& aabbMin, btVector3& aabbMax) const override;

  void rayTest(const btVector3& rayFrom, const btVector3& rayTo, btBroadphaseRayCallback& callback,
               const btVector3& aabbMin = btVector3(0, 0, 0),
               const btVector3& aabbMax = btVector3(0, 0, 0)) override;
  void aabbTest(const btVector3& aabbMin, const btVector3& aabbMax,
                btBroadphaseAabbCallback& callback) override;

  void calculateOverlappingPairs(btDispatcher* dispatcher) override;
  btOverlappingPairCache* getOverlappingPairCache() override;
  const btOverlappingPairCache* getOverlappingPairCache() const override;

  void getBroadphaseAabb(btVector3& aabbMin, btVector3& aabbMax) const override;
  /// With no objects left, returns to the state of a new broad phase, so that a run can be
  /// repeated.
  void resetPool(btDispatcher* dispatcher) override;
  void printStats() override;

 private:
  std::unique_ptr<adapter::ProxySet> proxies_;
};

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
