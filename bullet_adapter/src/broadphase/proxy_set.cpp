#include "broadphase/proxy_set.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

namespace octobb::adapter {
namespace {

// Bullet pads every box by the contact threshold, so as much again changes little.
octree::PairTracker makeTracker(const OctreeOptions& options) {
  return {options, float(gContactBreakingThreshold)};
}

}  // namespace

ProxySet::ProxySet(btOverlappingPairCache* callersCache, const OctreeOptions& options)
    : tracker_(makeTracker(options)),
      far_(gContactBreakingThreshold / 4),
      ownCache_(callersCache == nullptr ? std::make_unique<PairCache>(*this) : nullptr),
      cache_(callersCache == nullptr ? *ownCache_ : *callersCache),
      prompt_(callersCache != nullptr) {}

btBroadphaseProxy* ProxySet::create(const btBroadphaseProxy& fields) {
  const octree::Id id = tracker_.add(toBounds(fields.m_aabbMin, fields.m_aabbMax));
  if (id == byId_.size()) {
    storage_.emplace_back();
    byId_.push_back(nullptr);
  }
  Proxy& proxy = storage_[id];
  proxy = {fields, id};
  // Bullet makes the lower unique id a pair's first body; as in stock Bullet, that is the older.
  proxy.m_uniqueId = ++lastUniqueId_;
  byId_[id] = &proxy;
  ++size_;
  noteChange();
  return &proxy;
}

void ProxySet::destroy(btBroadphaseProxy* proxy, btDispatcher* dispatcher) {
  if (ownCache_) {
    forPartnersOf(proxy, [&](btBroadphaseProxy* partner) {
      ownCache_->Base::removeOverlappingPair(proxy, partner, dispatcher);
    });
  } else {
    cache_.removeOverlappingPairsContainingProxy(proxy, dispatcher);
  }
  tracker_.remove(idOf(proxy));
  byId_[idOf(proxy)] = nullptr;
  --size_;
}

void ProxySet::finishFrame(btDispatcher* dispatcher) {
  updatePairs();
  dispatcher_ = dispatcher;
  tracker_.finishFrame(*this);
  if (cache_.hasDeferredRemoval()) {
    sweepDeferredPairs();
  } else if (hasFarMoves_) {
    removeFarPairs();
  }
  hasFarMoves_ = false;
}

void ProxySet::reset() {
  if (size_ > 0) return;
  tracker_ = makeTracker(tracker_.tree().options());
  storage_.clear();
  byId_.clear();
  lastUniqueId_ = 0;
}

bool ProxySet::offer(octree::Id a, octree::Id b) {
  if (far_.areFarAndApart(*byId_[a], *byId_[b])) return false;
  if (ownCache_) return ownCache_->Base::addOverlappingPair(byId_[a], byId_[b]) != nullptr;
  cache_.addOverlappingPair(byId_[a], byId_[b]);
  return false;  // the caller may take the pair out again unseen
}

void ProxySet::withdraw(octree::Id a, octree::Id b) {
  if (ownCache_) {
    ownCache_->Base::removeOverlappingPair(byId_[a], byId_[b], dispatcher_);
  } else if (!cache_.hasDeferredRemoval()) {
    cache_.removeOverlappingPair(byId_[a], byId_[b], dispatcher_);
  }
}

void ProxySet::updateTreeLocked() {
  const std::lock_guard lock(mutex_);
  tracker_.relist();
  treeStale_.store(false, std::memory_order_release);
}

void ProxySet::updatePairsLocked() {
  const std::lock_guard lock(mutex_);
  if (busy_ || !pairsStale_.load(std::memory_order_relaxed)) return;
  busy_ = true;
  tracker_.report(*this);
  busy_ = false;
  treeStale_.store(false, std::memory_order_release);
  pairsStale_.store(false, std::memory_order_release);
}

void ProxySet::removeFarPairs() {
  btBroadphasePairArray& pairs = cache_.getOverlappingPairArray();
  // Backwards, because a removal fills its gap with the last pair.
  for (int i = pairs.size() - 1; i >= 0; --i) {
    btBroadphaseProxy* a = pairs[i].m_pProxy0;
    btBroadphaseProxy* b = pairs[i].m_pProxy1;
    if (far_.areFarAndApart(*a, *b)) cache_.removeOverlappingPair(a, b, dispatcher_);
  }
}

// Such a cache stores a pair as often as it is added, and leaves removal to the broad phase.
void ProxySet::sweepDeferredPairs() {
  btBroadphasePairArray& pairs = cache_.getOverlappingPairArray();
  // Of equal pairs, the one that has contacts sorts first.
  pairs.quickSort(btBroadphasePairSortPredicate());
  int kept = 0;
  for (int i = 0; i < pairs.size(); ++i) {
    btBroadphasePair& pair = pairs[i];
    const bool repeated = kept > 0 && pair == pairs[kept - 1];
    const bool apart = !tracker_.overlap(idOf(pair.m_pProxy0), idOf(pair.m_pProxy1)) ||
                       far_.areFarAndApart(*pair.m_pProxy0, *pair.m_pProxy1);
    if (repeated || apart) {
      cache_.cleanOverlappingPair(pair, dispatcher_);
    } else {
      pairs[kept++] = pair;
    }
  }
  pairs.resize(kept);
}

}  // namespace octobb::adapter
