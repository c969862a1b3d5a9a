#pragma once

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

#include <memory>

#include "algorithms/pair_algorithm.h"

namespace octobb::adapter {

/// Serves contactTest and contactPairTest: true distances, handed over one point at a time.
class QueryAlgorithm final : public PairAlgorithm {
 public:
  using PairAlgorithm::PairAlgorithm;

  void processCollision(const btCollisionObjectWrapper* first,
                        const btCollisionObjectWrapper* second, const btDispatcherInfo& info,
                        btManifoldResult* result) override;
  void getAllContactManifolds(btManifoldArray& manifolds) override;

 private:
  // Not the dispatcher's, so that a query leaves the world as it is.
  std::unique_ptr<btPersistentManifold> manifold_;
};

}  // namespace octobb::adapter
