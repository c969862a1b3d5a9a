// A Bullet world on any of the broad phases that the tests compare.
#pragma once

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <btBulletDynamicsCommon.h>
#include <gtest/gtest.h>
#include <octobb/bullet/octree_broadphase.h>

#include <memory>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace octobb::broadphase_tests {

enum class Phase { kDbvt, kOctree, kPaper };
enum class Cache { kOwn, kOwnWithGhosts, kHashed, kSorted };

struct Contender {
  std::string name;
  Phase phase;
  Cache cache;
};

inline std::ostream& operator<<(std::ostream& out, const Contender& contender) {
  return out << contender.name;
}

inline std::vector<Contender> contenders() {
  return {{"Dbvt", Phase::kDbvt, Cache::kOwn},
          {"Octree", Phase::kOctree, Cache::kOwn},
          {"Paper", Phase::kPaper, Cache::kOwn},
          {"OctreeWithGhosts", Phase::kOctree, Cache::kOwnWithGhosts},
          {"OctreeWithHashedCache", Phase::kOctree, Cache::kHashed},
          {"OctreeWithSortedCache", Phase::kOctree, Cache::kSorted}};
}

using IndexPairs = std::set<std::pair<int, int>>;

inline int indexOf(const btBroadphaseProxy* proxy) {
  return static_cast<const btCollisionObject*>(proxy->m_clientObject)->getUserIndex();
}

inline btTransform at(const btVector3& position) {
  return btTransform(btQuaternion::getIdentity(), position);
}

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  btScalar within(double reach) { return btScalar(reach * (double(engine_()) / 0x1p31 - 1)); }
  btVector3 point(double reach) { return {within(reach), within(reach), within(reach)}; }

 private:
  std::mt19937 engine_;
};

/// Objects' user indices count up from zero, in the order of adding.
class World {
 public:
  explicit World(const Contender& contender)
      : callersCache_(makeCache(contender.cache)),
        broadphase_(makeBroadphase(contender.phase, callersCache_.get())),
        world_(&dispatcher_, broadphase_.get(), &solver_, &configuration_) {
    if (contender.cache == Cache::kOwnWithGhosts) enableGhosts();
  }

  btDiscreteDynamicsWorld* operator->() { return &world_; }
  btBroadphaseInterface& broadphase() { return *broadphase_; }
  btOverlappingPairCache& cache() { return *broadphase_->getOverlappingPairCache(); }
  btDispatcher* dispatcher() { return &dispatcher_; }
  void enableGhosts() { cache().setInternalGhostPairCallback(&ghostCallback_); }

  template <class Shape, class... Arguments>
  Shape* shape(const Arguments&... arguments) {
    shapes_.push_back(std::make_unique<Shape>(arguments...));
    return static_cast<Shape*>(shapes_.back().get());
  }
  btBoxShape* cube(btScalar half) { return shape<btBoxShape>(btVector3(half, half, half)); }

  btRigidBody& addBody(btCollisionShape* shape, const btVector3& position, btScalar mass = 1) {
    btVector3 inertia(0, 0, 0);
    if (mass > 0) shape->calculateLocalInertia(mass, inertia);
    auto& body = own(std::make_unique<btRigidBody>(mass, nullptr, shape, inertia));
    body.setCenterOfMassTransform(at(position));
    world_.addRigidBody(&body);
    return body;
  }

  template <class Object = btCollisionObject>
  Object& addObject(btCollisionShape* shape, const btVector3& position) {
    Object& object = own(std::make_unique<Object>());
    object.setCollisionShape(shape);
    object.setWorldTransform(at(position));
    object.setCollisionFlags(0);
    world_.addCollisionObject(&object, btBroadphaseProxy::DefaultFilter,
                              btBroadphaseProxy::AllFilter);
    return object;
  }

  void destroy(btCollisionObject& object) {
    world_.removeCollisionObject(&object);
    objects_[object.getUserIndex()].reset();
  }

  void moveTo(btCollisionObject& object, const btVector3& position) {
    object.setWorldTransform(at(position));
    world_.updateSingleAabb(&object);
  }
  void step() { world_.stepSimulation(btScalar(1.0 / 120), 0); }

  IndexPairs cachedPairs() {
    IndexPairs pairs;
    const btBroadphasePairArray& array = cache().getOverlappingPairArray();
    for (int i = 0; i < array.size(); ++i) {
      pairs.emplace(indexOf(array[i].m_pProxy0), indexOf(array[i].m_pProxy1));
    }
    return pairs;
  }

  /// By brute force: the pairs that the filter allows whose boxes are at most `gap` apart.
  IndexPairs pairsWithin(btScalar gap) {
    IndexPairs pairs;
    const btVector3 reach(gap, gap, gap);
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      for (std::size_t j = i + 1; j < objects_.size(); ++j) {
        if (!objects_[i] || !objects_[j]) continue;
        btBroadphaseProxy* a = objects_[i]->getBroadphaseHandle();
        btBroadphaseProxy* b = objects_[j]->getBroadphaseHandle();
        if (TestAabbAgainstAabb2(a->m_aabbMin - reach, a->m_aabbMax + reach, b->m_aabbMin,
                                 b->m_aabbMax) &&
            cache().needsBroadphaseCollision(a, b)) {
          pairs.emplace(int(i), int(j));
        }
      }
    }
    return pairs;
  }

 private:
  static std::unique_ptr<btOverlappingPairCache> makeCache(Cache cache) {
    if (cache == Cache::kHashed) return std::make_unique<btHashedOverlappingPairCache>();
    if (cache == Cache::kSorted) return std::make_unique<btSortedOverlappingPairCache>();
    return nullptr;
  }

  static std::unique_ptr<btBroadphaseInterface> makeBroadphase(Phase phase,
                                                               btOverlappingPairCache* cache) {
    if (phase == Phase::kDbvt) return std::make_unique<btDbvtBroadphase>(cache);
    return std::make_unique<OctreeBroadphase>(
        cache, phase == Phase::kPaper ? OctreeOptions::paper() : OctreeOptions());
  }

  template <class Object>
  Object& own(std::unique_ptr<Object> object) {
    object->setUserIndex(int(objects_.size()));
    objects_.push_back(std::move(object));
    return static_cast<Object&>(*objects_.back());
  }

  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btCollisionObject>> objects_;
  btGhostPairCallback ghostCallback_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btSequentialImpulseConstraintSolver solver_;
  std::unique_ptr<btOverlappingPairCache> callersCache_;
  std::unique_ptr<btBroadphaseInterface> broadphase_;
  btDiscreteDynamicsWorld world_;
};

/// Runs a test once for each of contenders(). Stock Bullet is among them, so what a test expects is
/// what Bullet does.
class OnEachBroadphase : public testing::TestWithParam<Contender> {
 protected:
  bool isStock() const { return GetParam().phase == Phase::kDbvt; }

  /// No pair is missing or repeated, the older object comes first, and the octree has no pair that
  /// is further apart than two boxes' padding allows.
  void expectTruePairs() {
    const IndexPairs cached = world.cachedPairs();
    ASSERT_EQ(int(cached.size()), world.cache().getNumOverlappingPairs());
    for (const auto& pair : world.pairsWithin(0)) {
      ASSERT_EQ(cached.count(pair), 1u) << pair.first << " and " << pair.second;
    }
    if (isStock()) return;
    const IndexPairs near = world.pairsWithin(4 * gContactBreakingThreshold);
    for (const auto& pair : cached) {
      ASSERT_EQ(near.count(pair), 1u) << pair.first << " and " << pair.second;
    }
  }

  World world{GetParam()};
};

#define OCTOBB_ON_EACH_BROADPHASE(Suite)                             \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(contenders()), \
                           testing::PrintToStringParamName())

}  // namespace octobb::broadphase_tests
