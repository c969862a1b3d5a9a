#pragma once

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/BroadphaseCollision/btDispatcher.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

#include <vector>

#include "algorithms/contact_job.h"

namespace octobb::adapter {

/// The manifolds of one pair of shapes. Bullet's own way in holds four points and merges them
/// whatever their normals, so points are written directly, into as many manifolds as they fill.
/// The started and ended callbacks fire once for a touch, with the first manifold.
class ManifoldSet {
 public:
  explicit ManifoldSet(btDispatcher& dispatcher) : dispatcher_(dispatcher) {}
  ManifoldSet(const ManifoldSet&) = delete;
  ManifoldSet& operator=(const ManifoldSet&) = delete;
  ~ManifoldSet();

  /// Gives each of the last step's contacts the impulse that the solver applied.
  void readImpulses(std::vector<contact::Contact>& contacts) const;

  void write(const ContactJob& job, const btCollisionObjectWrapper& a,
             const btCollisionObjectWrapper& b);

  const std::vector<btPersistentManifold*>& manifolds() const { return manifolds_; }

 private:
  /// What a point hands on to the next step's point of the same features.
  struct Legacy {
    std::uint64_t id;
    int lifeTime;
    void* userData;
  };

  btManifoldPoint* pointAt(std::size_t index) const;
  bool takeLegacies();
  void handOn(std::uint64_t id, btManifoldPoint& point);
  void dropLegacies();
  void resize(std::size_t points, const btCollisionObject* a, const btCollisionObject* b);
  void setTouching(bool touching);

  btDispatcher& dispatcher_;
  std::vector<btPersistentManifold*> manifolds_;
  std::vector<Legacy> legacies_;
  std::vector<std::uint64_t> ids_;
  bool touching_ = false;
};

}  // namespace octobb::adapter
