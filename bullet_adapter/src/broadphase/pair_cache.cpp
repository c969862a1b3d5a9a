#include "broadphase/pair_cache.h"

#include "broadphase/proxy_set.h"

namespace octobb::adapter {

btBroadphasePair* PairCache::getOverlappingPairArrayPtr() {
  proxies_.updatePairs();
  return Base::getOverlappingPairArrayPtr();
}

const btBroadphasePair* PairCache::getOverlappingPairArrayPtr() const {
  proxies_.updatePairs();
  return Base::getOverlappingPairArrayPtr();
}

btBroadphasePairArray& PairCache::getOverlappingPairArray() {
  proxies_.updatePairs();
  return Base::getOverlappingPairArray();
}

int PairCache::getNumOverlappingPairs() const {
  proxies_.updatePairs();
  return Base::getNumOverlappingPairs();
}

btBroadphasePair* PairCache::findPair(btBroadphaseProxy* a, btBroadphaseProxy* b) {
  proxies_.updatePairs();
  return Base::findPair(a, b);
}

void PairCache::processAllOverlappingPairs(btOverlapCallback* callback, btDispatcher* dispatcher) {
  proxies_.updatePairs();
  Base::processAllOverlappingPairs(callback, dispatcher);
}

// The dispatcher calls this once a step, to run the narrow phase.
void PairCache::processAllOverlappingPairs(btOverlapCallback* callback, btDispatcher* dispatcher,
                                           const btDispatcherInfo& info) {
  proxies_.updatePairs();
  ahead_.run(Base::getOverlappingPairArray(), dispatcher, info);
  Base::processAllOverlappingPairs(callback, dispatcher, info);
}

btBroadphasePair* PairCache::addOverlappingPair(btBroadphaseProxy* a, btBroadphaseProxy* b) {
  // First, so that a later read does not move the pair that is returned.
  proxies_.updatePairs();
  proxies_.tracker().noteTakenUp(idOf(a), idOf(b));
  return Base::addOverlappingPair(a, b);
}

void* PairCache::removeOverlappingPair(btBroadphaseProxy* a, btBroadphaseProxy* b,
                                       btDispatcher* dispatcher) {
  proxies_.updatePairs();
  proxies_.tracker().noteDiscarded(idOf(a), idOf(b));
  return Base::removeOverlappingPair(a, b, dispatcher);
}

// Bullet's own version goes through every pair in the world.
void PairCache::cleanProxyFromPairs(btBroadphaseProxy* proxy, btDispatcher* dispatcher) {
  if (proxy == nullptr) return;
  proxies_.forPartnersOf(proxy, [&](btBroadphaseProxy* partner) {
    if (btBroadphasePair* pair = Base::findPair(proxy, partner)) {
      cleanOverlappingPair(*pair, dispatcher);
    }
  });
}

// A ghost reads its own list and not this cache, so with ghosts nothing can be put off.
void PairCache::setInternalGhostPairCallback(btOverlappingPairCallback* callback) {
  proxies_.updatePairs();
  m_ghostPairCallback = callback;
  proxies_.setPrompt(callback != nullptr);
}

}  // namespace octobb::adapter
