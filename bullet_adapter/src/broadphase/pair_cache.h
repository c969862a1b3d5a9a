#pragma once

#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>

#include "algorithms/ahead_pass.h"

namespace octobb::adapter {

class ProxySet;

/// The broad phase's own pair cache. It brings itself up to date whenever it is read, which lets
/// the broad phase put off its work, and tells the broad phase of the changes that a program makes.
class PairCache final : public btHashedOverlappingPairCache {
 public:
  using Base = btHashedOverlappingPairCache;

  explicit PairCache(ProxySet& proxies) : proxies_(proxies) {}

  btBroadphasePair* getOverlappingPairArrayPtr() override;
  const btBroadphasePair* getOverlappingPairArrayPtr() const override;
  btBroadphasePairArray& getOverlappingPairArray() override;
  int getNumOverlappingPairs() const override;
  btBroadphasePair* findPair(btBroadphaseProxy* a, btBroadphaseProxy* b) override;
  void processAllOverlappingPairs(btOverlapCallback* callback, btDispatcher* dispatcher) override;
  void processAllOverlappingPairs(btOverlapCallback* callback, btDispatcher* dispatcher,
                                  const btDispatcherInfo& info) override;

  btBroadphasePair* addOverlappingPair(btBroadphaseProxy* a, btBroadphaseProxy* b) override;
  void* removeOverlappingPair(btBroadphaseProxy* a, btBroadphaseProxy* b,
                              btDispatcher* dispatcher) override;
  void cleanProxyFromPairs(btBroadphaseProxy* proxy, btDispatcher* dispatcher) override;
  void setInternalGhostPairCallback(btOverlappingPairCallback* callback) override;

 private:
  ProxySet& proxies_;
  AheadPass ahead_;
};

}  // namespace octobb::adapter
