#include "algorithms/manifold_set.h"

#include <BulletCollision/CollisionDispatch/btManifoldResult.h>

#include <algorithm>
#include <limits>

#include "algorithms/manifold_point.h"
#include "algorithms/touched_side.h"

namespace octobb::adapter {
namespace {

constexpr std::size_t kPerManifold = MANIFOLD_CACHE_SIZE;

void callAddedCallback(const ContactJob& job, const contact::Contact& contact,
                       const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b,
                       btManifoldPoint& point) {
  const int flags =
      a.getCollisionObject()->getCollisionFlags() | b.getCollisionObject()->getCollisionFlags();
  if ((flags & btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK) == 0) return;
  const TouchedSide sideA(a, job.a().reader, contact.triangleA);
  const TouchedSide sideB(b, job.b().reader, contact.triangleB);
  gContactAddedCallback(point, sideA.wrapper(), point.m_partId0, point.m_index0, sideB.wrapper(),
                        point.m_partId1, point.m_index1);
}

}  // namespace

ManifoldSet::~ManifoldSet() {
  // A bounce may take the pair out of the broad phase before its touch has been told.
  if (takeLegacies()) setTouching(true);
  dropLegacies();
  resize(0, nullptr, nullptr);
}

// Null where the program has taken the point away.
btManifoldPoint* ManifoldSet::pointAt(std::size_t index) const {
  if (index / kPerManifold >= manifolds_.size()) return nullptr;
  btPersistentManifold& manifold = *manifolds_[index / kPerManifold];
  const int slot = static_cast<int>(index % kPerManifold);
  return slot < manifold.getNumContacts() ? &manifold.getContactPoint(slot) : nullptr;
}

void ManifoldSet::readImpulses(std::vector<contact::Contact>& contacts) const {
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const btManifoldPoint* point = pointAt(i);
    contacts[i].impulse = point != nullptr ? point->m_appliedImpulse : 0;
  }
}

// Returns whether any point bore load.
bool ManifoldSet::takeLegacies() {
  bool loaded = false;
  legacies_.clear();
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    if (btManifoldPoint* point = pointAt(i)) {
      legacies_.push_back(
          {ids_[i], point->m_lifeTime, std::exchange(point->m_userPersistentData, nullptr)});
      loaded = loaded || point->m_appliedImpulse > 0;
    }
  }
  ids_.clear();
  return loaded;
}

void ManifoldSet::handOn(std::uint64_t id, btManifoldPoint& point) {
  ids_.push_back(id);
  point.m_lifeTime = 1;
  const auto same = std::find_if(legacies_.begin(), legacies_.end(),
                                 [id](const Legacy& legacy) { return legacy.id == id; });
  if (same == legacies_.end()) return;
  point.m_lifeTime += same->lifeTime;
  point.m_userPersistentData = std::exchange(same->userData, nullptr);
}

void ManifoldSet::dropLegacies() {
  for (const Legacy& legacy : legacies_) {
    if (legacy.userData != nullptr && gContactDestroyedCallback != nullptr) {
      gContactDestroyedCallback(legacy.userData);
    }
  }
}

// Even an empty manifold would let a kinematic body wake its partner, so none is kept.
void ManifoldSet::resize(std::size_t points, const btCollisionObject* a,
                         const btCollisionObject* b) {
  if (points == 0) setTouching(false);
  const std::size_t needed = (points + kPerManifold - 1) / kPerManifold;
  // With no points, Bullet releases a manifold without calling the ended callback.
  for (btPersistentManifold* manifold : manifolds_) manifold->setNumContacts(0);
  for (; manifolds_.size() > needed; manifolds_.pop_back()) {
    dispatcher_.releaseManifold(manifolds_.back());
  }
  while (manifolds_.size() < needed) {
    btPersistentManifold* manifold = dispatcher_.getNewManifold(a, b);
    if (manifold == nullptr) return;  // the program has forbidden the pool to grow
    manifold->setContactBreakingThreshold(BT_LARGE_FLOAT);
    manifold->setContactProcessingThreshold(BT_LARGE_FLOAT);
    manifolds_.push_back(manifold);
  }
}

void ManifoldSet::setTouching(bool touching) {
  if (std::exchange(touching_, touching) == touching) return;
  const auto callback = touching ? gContactStartedCallback : gContactEndedCallback;
  if (callback != nullptr) callback(manifolds_[0]);
}

void ManifoldSet::write(const ContactJob& job, const btCollisionObjectWrapper& a,
                        const btCollisionObjectWrapper& b) {
  const std::vector<contact::Contact>& contacts = job.generator().contacts();
  if (contacts.empty() && manifolds_.empty()) return;
  // Only the solver knows whether a point that looked ahead was struck, so that shows a step late.
  const bool loaded = takeLegacies();
  if (loaded) setTouching(true);
  const btCollisionObject *objectA = a.getCollisionObject(), *objectB = b.getCollisionObject();
  resize(contacts.size(), objectA, objectB);

  const btManifoldPoint materials = materialsOf(*objectA, *objectB);
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < std::min(contacts.size(), kPerManifold * manifolds_.size()); ++i) {
    manifolds_[i / kPerManifold]->setNumContacts(static_cast<int>(i % kPerManifold) + 1);
    btManifoldPoint& point = *pointAt(i) = materials;
    placePoint(job, contacts[i], a, b, point);
    handOn(contacts[i].id, point);
    if (gContactAddedCallback != nullptr) callAddedCallback(job, contacts[i], a, b, point);
    correctRestitution(contacts[i], point);
    if (gContactProcessedCallback != nullptr &&
        (point.m_distance1 <= 0 || contacts[i].impulse > 0)) {
      gContactProcessedCallback(point, const_cast<btCollisionObject*>(objectA),
                                const_cast<btCollisionObject*>(objectB));
    }
    releaseAnchorIfDriven(point);
    least = std::min(least, contacts[i].distance);
  }
  dropLegacies();
  // A touch lasts until the gap is one that can be felt.
  const double touchingGap = touching_ || !job.looksAhead() ? job.generator().slop() : 0;
  if (!manifolds_.empty()) setTouching(loaded || least <= touchingGap);
}

}  // namespace octobb::adapter
