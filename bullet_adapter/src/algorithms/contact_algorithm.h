#pragma once

#include <memory>

#include "algorithms/manifold_set.h"
#include "algorithms/pair_algorithm.h"
#include "geometry/prefetch.h"

namespace octobb::adapter {

/// A mesh against a mesh, a convex shape or a plane, for as long as the pair lasts.
class ContactAlgorithm final : public PairAlgorithm {
 public:
  explicit ContactAlgorithm(const btCollisionAlgorithmConstructionInfo& info);

  void gatherAhead(const btCollisionObjectWrapper& first, const btCollisionObjectWrapper& second,
                   const btDispatcherInfo& info, std::vector<ContactAlgorithm*>& jobs) override;
  void processCollision(const btCollisionObjectWrapper* first,
                        const btCollisionObjectWrapper* second, const btDispatcherInfo& info,
                        btManifoldResult* result) override;
  void getAllContactManifolds(btManifoldArray& manifolds) override;

  /// The work that gatherAhead() has added. Different pairs may do it on different threads.
  void compute();
  ContactJob& job() { return state_->job; }
  void prefetchState() const { prefetch(state_.get()); }
  /// The seconds that compute() took, as the balancer last put them.
  float& lastCost() { return lastCost_; }

 private:
  struct State {
    explicit State(btDispatcher& dispatcher) : manifolds(dispatcher) {}

    ManifoldSet manifolds;
    bool isAhead = false;  // the job is newer than the manifolds
    ContactJob job;
  };

  void prepare(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b,
               const btDispatcherInfo& info);

  std::unique_ptr<State> state_;
  float lastCost_ = 2e-6f;  // a guess, so that many new pairs are shared out at once
};

}  // namespace octobb::adapter
