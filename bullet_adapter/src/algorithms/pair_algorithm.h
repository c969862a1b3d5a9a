#pragma once

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/BroadphaseCollision/btDispatcher.h>

#include <utility>
#include <vector>

#include "algorithms/contact_job.h"

namespace octobb::adapter {

class ContactAlgorithm;

/// What octobb's algorithms have in common.
class PairAlgorithm : public btCollisionAlgorithm {
 public:
  using btCollisionAlgorithm::btCollisionAlgorithm;

  /// Adds the work that the next processCollision() will need. The caller must compute it all.
  virtual void gatherAhead(const btCollisionObjectWrapper& /*first*/,
                           const btCollisionObjectWrapper& /*second*/,
                           const btDispatcherInfo& /*info*/,
                           std::vector<ContactAlgorithm*>& /*jobs*/) {}

  /// No world calls this.
  btScalar calculateTimeOfImpact(btCollisionObject* /*a*/, btCollisionObject* /*b*/,
                                 const btDispatcherInfo& /*info*/,
                                 btManifoldResult* /*result*/) override {
    return 1;
  }
};

/// Makes an algorithm in the dispatcher's pool.
template <class Algorithm, class... Arguments>
btCollisionAlgorithm* makeAlgorithm(const btCollisionAlgorithmConstructionInfo& info,
                                    Arguments&&... arguments) {
  // The pool hands out elements of this size, whatever size is asked for.
  static_assert(sizeof(Algorithm) <= 128);
  void* memory = info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(Algorithm));
  return new (memory) Algorithm(info, std::forward<Arguments>(arguments)...);
}

/// The two wrappers with the mesh second, as the generator and stock Bullet have them.
inline std::pair<const btCollisionObjectWrapper&, const btCollisionObjectWrapper&> meshSecond(
    const btCollisionObjectWrapper& first, const btCollisionObjectWrapper& second) {
  if (isMeshType(second.getCollisionShape()->getShapeType())) return {first, second};
  return {second, first};
}

}  // namespace octobb::adapter
