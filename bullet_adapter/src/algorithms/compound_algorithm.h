#pragma once

#include <BulletCollision/CollisionShapes/btCompoundShape.h>

#include <vector>

#include "algorithms/pair_algorithm.h"

namespace octobb::adapter {

/// A compound against any shape, where a mesh takes part. Bullet's own algorithm skips a child
/// until the bare boxes overlap, which is too late for contacts that look ahead.
class CompoundAlgorithm final : public PairAlgorithm {
 public:
  CompoundAlgorithm(const btCollisionAlgorithmConstructionInfo& info, ebtDispatcherQueryType kind)
      : PairAlgorithm(info), kind_(kind) {}
  CompoundAlgorithm(const CompoundAlgorithm&) = delete;
  CompoundAlgorithm& operator=(const CompoundAlgorithm&) = delete;
  ~CompoundAlgorithm() override;

  void gatherAhead(const btCollisionObjectWrapper& first, const btCollisionObjectWrapper& second,
                   const btDispatcherInfo& info, std::vector<ContactAlgorithm*>& jobs) override;
  void processCollision(const btCollisionObjectWrapper* first,
                        const btCollisionObjectWrapper* second, const btDispatcherInfo& info,
                        btManifoldResult* result) override;
  void getAllContactManifolds(btManifoldArray& manifolds) override;

 private:
  struct Child {
    int index;
    const btCollisionShape* shape;
    int shapeType;
    btCollisionAlgorithm* algorithm;
  };

  /// Keeps an algorithm for just the children that may come near the other shape.
  void updateChildren(const btCollisionObjectWrapper& whole, const btCollisionObjectWrapper& other,
                      const btDispatcherInfo& info, double reach);
  void release(const Child& child);

  ebtDispatcherQueryType kind_;
  bool isAhead_ = false;                    // the children have been updated for this step
  std::vector<Child> children_, previous_;  // by index
  std::vector<int> near_;
};

}  // namespace octobb::adapter
