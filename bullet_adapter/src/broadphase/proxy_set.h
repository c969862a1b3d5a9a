#pragma once

#include <BulletCollision/BroadphaseCollision/btBroadphaseInterface.h>
#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <octobb/bullet/conversions.h>

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "broadphase/far_boxes.h"
#include "broadphase/pair_cache.h"
#include "octree/pair_tracker.h"

namespace octobb::adapter {

struct Proxy : btBroadphaseProxy {
  octree::Id id = 0;
};

inline octree::Id idOf(const btBroadphaseProxy* proxy) {
  return static_cast<const Proxy*>(proxy)->id;
}

inline octree::Bounds toBounds(const btVector3& lo, const btVector3& hi) {
#ifdef BT_USE_DOUBLE_PRECISION
  return octree::enclose(lo.m_floats, hi.m_floats);
#else
  return {octree::loadCorner(lo.m_floats), octree::loadCorner(hi.m_floats)};
#endif
}

/// Bullet's proxies, with the tracker that follows their boxes and the cache that holds their
/// pairs.
class ProxySet final : private octree::PairOwner {
 public:
  ProxySet(btOverlappingPairCache* callersCache, const OctreeOptions& options);

  btBroadphaseProxy* create(const btBroadphaseProxy& fields);
  void destroy(btBroadphaseProxy* proxy, btDispatcher* dispatcher);
  void move(btBroadphaseProxy* proxy, const btVector3& lo, const btVector3& hi) {
    const octree::Bounds box = toBounds(lo, hi);
    const bool isFar = far_.isFarMove(*proxy, lo, hi);
    proxy->m_aabbMin = lo;
    proxy->m_aabbMax = hi;
    if (isFar) {
      tracker_.noteMoved(idOf(proxy));
      hasFarMoves_ = true;
    }
    if (tracker_.move(idOf(proxy), box) || isFar) noteChange();
  }
  /// Adds the pairs that are missing from the cache, and removes those that have parted.
  void finishFrame(btDispatcher* dispatcher);
  /// Forgets the past, if there are no proxies.
  void reset();

  /// Whether each change goes to the cache at once, and not when the cache is next read.
  void setPrompt(bool prompt) { prompt_ = prompt; }
  /// Adds the pairs that are missing from the cache. Thread-safe.
  void updatePairs() {
    if (pairsStale_.load(std::memory_order_acquire)) updatePairsLocked();
  }
  /// The tracker, ready for queries. Thread-safe.
  const octree::PairTracker& current() {
    if (treeStale_.load(std::memory_order_acquire)) updateTreeLocked();
    return tracker_;
  }

  octree::PairTracker& tracker() { return tracker_; }
  btOverlappingPairCache& cache() { return cache_; }
  /// By the tracker's number, with null for a number not in use.
  const std::vector<Proxy*>& all() const { return byId_; }
  std::size_t size() const { return size_; }

  /// Hands a query's result to its callback, which may destroy proxies as it goes.
  void deliver(const octree::IdList& found, btBroadphaseAabbCallback& callback) const {
    for (const octree::Id id : found) {
      if (byId_[id] != nullptr) callback.process(byId_[id]);
    }
  }

  /// Visits each proxy that may be paired with this one in the broad phase's own cache.
  template <class Visit>
  void forPartnersOf(const btBroadphaseProxy* proxy, const Visit& visit) {
    octree::IdList partners;
    tracker_.findPartners(idOf(proxy), partners);
    const bool wasBusy = std::exchange(busy_, true);
    for (const octree::Id id : partners) visit(byId_[id]);
    busy_ = wasBusy;
  }

 private:
  bool offer(octree::Id a, octree::Id b) override;
  void withdraw(octree::Id a, octree::Id b) override;

  void noteChange() {
    if (prompt_) return tracker_.report(*this);
    treeStale_.store(true, std::memory_order_relaxed);
    pairsStale_.store(true, std::memory_order_relaxed);
  }
  void updateTreeLocked();
  void updatePairsLocked();
  void removeFarPairs();
  void sweepDeferredPairs();

  octree::PairTracker tracker_;
  FarBoxes far_;
  std::unique_ptr<PairCache> ownCache_;  // null if the cache is the caller's
  btOverlappingPairCache& cache_;
  std::deque<Proxy> storage_;  // by number; a deque never moves its elements
  std::vector<Proxy*> byId_;
  std::size_t size_ = 0;
  int lastUniqueId_ = 0;
  btDispatcher* dispatcher_ = nullptr;  // of the frame being finished
  bool hasFarMoves_ = false;            // in this frame

  bool prompt_;
  std::atomic<bool> treeStale_{false};
  std::atomic<bool> pairsStale_{false};
  // A filter or a contact callback may read the cache while the cache is being changed. Such a read
  // must not block, nor start a second change.
  std::recursive_mutex mutex_;
  bool busy_ = false;
};

}  // namespace octobb::adapter
