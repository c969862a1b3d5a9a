#include "algorithms/contact_algorithm.h"

#include <BulletCollision/CollisionDispatch/btManifoldResult.h>

#include "algorithms/body_motion.h"

namespace octobb::adapter {

ContactAlgorithm::ContactAlgorithm(const btCollisionAlgorithmConstructionInfo& info)
    : PairAlgorithm(info), state_(std::make_unique<State>(*m_dispatcher)) {}

void ContactAlgorithm::gather(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b,
                              const btDispatcherInfo& info) {
  if (!state_->isAhead) state_->manifolds.readImpulses(state_->job.generator().contacts());
  state_->job.gather(
      a, b, lookAheadTime(*m_dispatcher, *a.getCollisionObject(), *b.getCollisionObject(), info),
      0);
}

void ContactAlgorithm::gatherAhead(const btCollisionObjectWrapper& first,
                                   const btCollisionObjectWrapper& second,
                                   const btDispatcherInfo& info, std::vector<ContactJob*>& jobs) {
  const auto [a, b] = meshSecond(first, second);
  gather(a, b, info);
  state_->isAhead = true;
  jobs.push_back(&state_->job);
}

void ContactAlgorithm::processCollision(const btCollisionObjectWrapper* first,
                                        const btCollisionObjectWrapper* second,
                                        const btDispatcherInfo& info, btManifoldResult* result) {
  const auto [a, b] = meshSecond(*first, *second);
  if (!state_->isAhead || !state_->job.isFor(a, b)) {
    gather(a, b, info);
    state_->job.compute();
  }
  state_->isAhead = false;
  state_->manifolds.write(state_->job, a, b);
  const std::vector<btPersistentManifold*>& manifolds = state_->manifolds.manifolds();
  if (!manifolds.empty()) result->setPersistentManifold(manifolds[0]);
}

void ContactAlgorithm::getAllContactManifolds(btManifoldArray& manifolds) {
  for (btPersistentManifold* manifold : state_->manifolds.manifolds())
    manifolds.push_back(manifold);
}

}  // namespace octobb::adapter
