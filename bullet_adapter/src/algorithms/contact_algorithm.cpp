#include "algorithms/contact_algorithm.h"

#include <BulletCollision/CollisionDispatch/btManifoldResult.h>

#include "algorithms/body_motion.h"

namespace octobb::adapter {

ContactAlgorithm::ContactAlgorithm(const btCollisionAlgorithmConstructionInfo& info)
    : PairAlgorithm(info), state_(std::make_unique<State>(*m_dispatcher)) {}

void ContactAlgorithm::prepare(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b,
                               const btDispatcherInfo& info) {
  state_->job.prepare(
      a, b, lookAheadTime(*m_dispatcher, *a.getCollisionObject(), *b.getCollisionObject(), info),
      0);
}

void ContactAlgorithm::compute() {
  if (!state_->isAhead) state_->manifolds.readImpulses(state_->job.generator().contacts());
  state_->job.compute();
  state_->isAhead = true;
}

void ContactAlgorithm::gatherAhead(const btCollisionObjectWrapper& first,
                                   const btCollisionObjectWrapper& second,
                                   const btDispatcherInfo& info,
                                   std::vector<ContactAlgorithm*>& jobs) {
  if (!suitsThreads(*first.getCollisionShape()) || !suitsThreads(*second.getCollisionShape()))
    return;
  const auto [a, b] = meshSecond(first, second);
  prepare(a, b, info);
  jobs.push_back(this);
}

void ContactAlgorithm::processCollision(const btCollisionObjectWrapper* first,
                                        const btCollisionObjectWrapper* second,
                                        const btDispatcherInfo& info, btManifoldResult* result) {
  const auto [a, b] = meshSecond(*first, *second);
  if (!state_->isAhead || !state_->job.isFor(a, b)) {
    prepare(a, b, info);
    compute();
  }
  state_->isAhead = false;
  state_->manifolds.write(state_->job, a, b);
  const std::vector<btPersistentManifold*>& manifolds = state_->manifolds.manifolds();
  if (!manifolds.empty()) result->setPersistentManifold(manifolds[0]);
}

void ContactAlgorithm::getAllContactManifolds(btManifoldArray& manifolds) {
  for (btPersistentManifold* own : state_->manifolds.manifolds()) manifolds.push_back(own);
}

}  // namespace octobb::adapter
