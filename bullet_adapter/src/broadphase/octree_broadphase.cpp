#include <octobb/bullet/octree_broadphase.h>

#include <cstdio>

#include "broadphase/proxy_set.h"
#include "shapes/whole_copies.h"

namespace octobb {
inline namespace OCTOBB_PRECISION {

OctreeBroadphase::OctreeBroadphase(btOverlappingPairCache* pairCache, const OctreeOptions& options)
    : proxies_(std::make_unique<adapter::ProxySet>(pairCache, options)) {}

OctreeBroadphase::~OctreeBroadphase() { adapter::noteEndOfWorld(); }

std::vector<Box> OctreeBroadphase::leafCells() const {
  return proxies_->current().tree().leafCells();
}

btBroadphaseProxy* OctreeBroadphase::createProxy(const btVector3& aabbMin, const btVector3& aabbMax,
                                                 int /*shapeType*/, void* userPtr,
                                                 int collisionFilterGroup, int collisionFilterMask,
                                                 btDispatcher* /*dispatcher*/) {
  btBroadphaseProxy fields(aabbMin, aabbMax, userPtr, collisionFilterGroup, collisionFilterMask);
  fields.m_uniqueId = 0;
  return proxies_->create(fields);
}

void OctreeBroadphase::destroyProxy(btBroadphaseProxy* proxy, btDispatcher* dispatcher) {
  proxies_->destroy(proxy, dispatcher);
}

void OctreeBroadphase::setAabb(btBroadphaseProxy* proxy, const btVector3& aabbMin,
                               const btVector3& aabbMax, btDispatcher* /*dispatcher*/) {
  proxies_->move(proxy, aabbMin, aabbMax);
}

void OctreeBroadphase::getAabb(btBroadphaseProxy* proxy, btVector3& aabbMin,
                               btVector3& aabbMax) const {
  aabbMin = proxy->m_aabbMin;
  aabbMax = proxy->m_aabbMax;
}

// As in btDbvtBroadphase, what a callback returns does not end a query.
void OctreeBroadphase::rayTest(const btVector3& rayFrom, const btVector3& rayTo,
                               btBroadphaseRayCallback& callback, const btVector3& aabbMin,
                               const btVector3& aabbMax) {
  const octree::Sweep sweep(toOctobb(rayFrom), toOctobb(rayTo), toOctobb(aabbMin),
                            toOctobb(aabbMax));
  octree::IdList found;
  proxies_->current().findSwept(sweep, found);
  proxies_->deliver(found, callback);
}

void OctreeBroadphase::aabbTest(const btVector3& aabbMin, const btVector3& aabbMax,
                                btBroadphaseAabbCallback& callback) {
  octree::IdList found;
  proxies_->current().findOverlapping(adapter::toBounds(aabbMin, aabbMax).sanitised(), found);
  proxies_->deliver(found, callback);
}

void OctreeBroadphase::calculateOverlappingPairs(btDispatcher* dispatcher) {
  proxies_->finishFrame(dispatcher);
}

btOverlappingPairCache* OctreeBroadphase::getOverlappingPairCache() { return &proxies_->cache(); }

const btOverlappingPairCache* OctreeBroadphase::getOverlappingPairCache() const {
  return &proxies_->cache();
}

void OctreeBroadphase::getBroadphaseAabb(btVector3& aabbMin, btVector3& aabbMax) const {
  Box all;
  for (const btBroadphaseProxy* proxy : proxies_->all()) {
    if (proxy == nullptr) continue;
    if (adapter::toBounds(proxy->m_aabbMin, proxy->m_aabbMax).sanitised().isEmpty()) continue;
    all.extend(Box(toOctobb(proxy->m_aabbMin), toOctobb(proxy->m_aabbMax)));
  }
  if (all.isEmpty()) all = Box(Vec3::Zero(), Vec3::Zero());
  aabbMin = toBtVector(all.min());
  aabbMax = toBtVector(all.max());
}

void OctreeBroadphase::resetPool(btDispatcher* /*dispatcher*/) { proxies_->reset(); }

void OctreeBroadphase::printStats() {
  std::printf("OctreeBroadphase: %zu objects, %zu leaf cells, %d pairs\n", proxies_->size(),
              leafCells().size(), proxies_->cache().getNumOverlappingPairs());
}

}  // namespace OCTOBB_PRECISION
}  // namespace octobb
