// What btBroadphaseInterface promises about the pair cache.
#include <BulletDynamics/Character/btKinematicCharacterController.h>

#include <functional>
#include <limits>

#include "bullet_adapter/broadphase/broadphase_world.h"

namespace octobb::broadphase_tests {
namespace {

struct Filter : btOverlapFilterCallback {
  bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override {
    return allows(indexOf(a), indexOf(b));
  }
  std::function<bool(int, int)> allows;
};

struct RemoveAll : btOverlapCallback {
  bool processOverlap(btBroadphasePair& /*pair*/) override { return true; }
};

class Pairs : public OnEachBroadphase {
 protected:
  btCollisionObject& addCube(const btVector3& position) { return world.addObject(cube, position); }
  void update() { world->performDiscreteCollisionDetection(); }
  bool isSorted() const { return GetParam().cache == Cache::kSorted; }

  btCollisionShape* cube = world.cube(0.5);
  const IndexPairs kFirstTwo{{0, 1}};
};

TEST_P(Pairs, AppearAtOnceAndGoWhenPairsAreCalculated) {
  addCube({0, 0, 0});
  btCollisionObject& mover = addCube({5, 0, 0});
  EXPECT_TRUE(world.cachedPairs().empty());
  world.moveTo(mover, {0.5, 0, 0});
  EXPECT_EQ(world.cachedPairs(), kFirstTwo);
  world.moveTo(mover, {5, 0, 0});
  EXPECT_EQ(world.cachedPairs(), kFirstTwo);
  update();
  EXPECT_TRUE(world.cachedPairs().empty());
}

TEST_P(Pairs, AreFoundWithNoStepBetween) {
  btCollisionObject& first = addCube({0, 0, 0});
  btCollisionObject& second = addCube({0.5, 0, 0});
  EXPECT_NE(world.cache().findPair(second.getBroadphaseHandle(), first.getBroadphaseHandle()),
            nullptr);
}

TEST_P(Pairs, MatchBruteForceAtEveryScale) {
  Random random(3);
  for (const double scale : {0.004, 1.0, 1000.0}) {
    btCollisionShape* ball = world.shape<btSphereShape>(btScalar(scale));
    std::vector<btCollisionObject*> objects(150);
    for (auto& object : objects) object = &world.addObject(ball, random.point(12 * scale));
    for (int frame = 0; frame < 12; ++frame) {
      for (btCollisionObject* object : objects) {
        object->getWorldTransform().getOrigin() += random.point(scale * frame * frame / 200);
      }
      world->updateAabbs();
      world->computeOverlappingPairs();
      ASSERT_NO_FATAL_FAILURE(expectTruePairs()) << "scale " << scale << ", frame " << frame;
    }
    for (btCollisionObject* object : objects) world.destroy(*object);
    EXPECT_EQ(world.cache().getNumOverlappingPairs(), 0);
  }
}

// A float's step is 1 m there, which a double-precision world must not notice.
TEST_P(Pairs, MatchBruteForceFarFromTheOrigin) {
  const btVector3 centre(1e7, -1e7, 0);
  Random random(9);
  std::vector<btCollisionObject*> objects(150);
  for (auto& object : objects) object = &addCube(centre + random.point(6));
  for (int frame = 0; frame < 12; ++frame) {
    for (btCollisionObject* object : objects) {
      world.moveTo(*object, object->getWorldTransform().getOrigin() + random.point(0.07 * frame));
    }
    world->computeOverlappingPairs();
    ASSERT_NO_FATAL_FAILURE(expectTruePairs()) << "frame " << frame;
  }
}

TEST_P(Pairs, AContactCallbackMayReadTheCacheAsItsBodyIsRemoved) {
  static btOverlappingPairCache* cache;
  static int reads;
  cache = &world.cache();
  reads = 0;
  addCube({0, 0, 0});
  btCollisionObject& doomed = addCube({0.5, 0, 0});
  update();
  for (int i = 0; i < 20; ++i) addCube({1, 0, 0});
  gContactEndedCallback = [](btPersistentManifold* const&) {
    reads += cache->getNumOverlappingPairs() > 0 ? 1 : 0;
  };
  world.broadphase().destroyProxy(doomed.getBroadphaseHandle(), world.dispatcher());
  gContactEndedCallback = nullptr;
  doomed.setBroadphaseHandle(nullptr);
  world.destroy(doomed);
  EXPECT_EQ(reads, 1);
  EXPECT_EQ(world.cache().getNumOverlappingPairs(), 21 * 20 / 2);
}

TEST_P(Pairs, ObeyGroupsAndMasks) {
  world.addBody(cube, {0, 0, 0}, 0);
  world.addBody(cube, {0.5, 0, 0}, 0);
  world.addBody(cube, {0, 0.5, 0});
  update();
  EXPECT_EQ(world.cachedPairs(), (IndexPairs{{0, 2}, {1, 2}}));
}

TEST_P(Pairs, ThatAFilterRefusedAreOfferedAgainWhenABodyMoves) {
  bool allowed = false;
  Filter filter;
  filter.allows = [&](int, int) { return allowed; };
  world.cache().setOverlapFilterCallback(&filter);
  addCube({0, 0, 0});
  btCollisionObject& mover = addCube({0.5, 0, 0});
  update();
  EXPECT_TRUE(world.cachedPairs().empty());
  allowed = true;
  world.moveTo(mover, {0.5, btScalar(0.1), 0});
  update();
  EXPECT_EQ(world.cachedPairs(), kFirstTwo);
  world.cache().setOverlapFilterCallback(nullptr);
}

TEST_P(Pairs, AFilterMayReadTheCacheAndQueryTheWorld) {
  Filter filter;
  filter.allows = [&](int a, int b) {
    btCollisionWorld::ClosestRayResultCallback ray({0, 5, 0}, {0, -5, 0});
    world->rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    return ray.hasHit() && world.cache().getNumOverlappingPairs() < 100 && a + b != 2;
  };
  world.cache().setOverlapFilterCallback(&filter);
  for (int i = 0; i < 3; ++i) world.moveTo(addCube({9, 0, 0}), {btScalar(0.1 * i), 0, 0});
  EXPECT_EQ(world.cachedPairs(), (IndexPairs{{0, 1}, {1, 2}}));
  world.cache().setOverlapFilterCallback(nullptr);
}

TEST_P(Pairs, ThatTheProgramRemovesComeBackWhenABodyMoves) {
  addCube({0, 0, 0});
  btCollisionObject& mover = addCube({0.5, 0, 0});
  btBroadphaseProxy* proxy = mover.getBroadphaseHandle();
  RemoveAll removeAll;
  const std::function<void()> removals[] = {
      [&] { world.cache().removeOverlappingPairsContainingProxy(proxy, world.dispatcher()); },
      [&] { world.cache().processAllOverlappingPairs(&removeAll, world.dispatcher()); }};
  btScalar height = 0;
  for (const auto& remove : removals) {
    update();
    remove();
    EXPECT_TRUE(world.cachedPairs().empty());
    world.moveTo(mover, {0.5, height += btScalar(0.1), 0});
    update();
    EXPECT_EQ(world.cachedPairs(), kFirstTwo);
  }
}

TEST_P(Pairs, ThatTheProgramAddsGoWithTheirObject) {
  btCollisionObject& first = addCube({0, 0, 0});
  btCollisionObject& second = addCube({9, 0, 0});
  world.cache().addOverlappingPair(first.getBroadphaseHandle(), second.getBroadphaseHandle());
  EXPECT_EQ(world.cachedPairs(), kFirstTwo);
  world.destroy(second);
  EXPECT_EQ(world.cache().getNumOverlappingPairs(), 0);
}

TEST_P(Pairs, ThatHaveJustPartedGoWithTheirObject) {
  addCube({0, 0, 0});
  btCollisionObject& mover = addCube({0.5, 0, 0});
  update();
  world.moveTo(mover, {50, 0, 0});
  ASSERT_EQ(world.cachedPairs(), kFirstTwo);
  world.destroy(mover);
  EXPECT_EQ(world.cache().getNumOverlappingPairs(), 0);
  EXPECT_EQ(world.dispatcher()->getNumManifolds(), 0);
}

TEST_P(Pairs, KeepTheirContactsWhenBodiesJumpTogether) {
  btCollisionObject& first = addCube({0, 0, 0});
  btCollisionObject& second = addCube({0.5, 0, 0});
  update();
  world.moveTo(first, {100, 0, 0});
  world.moveTo(second, {100.5, 0, 0});
  world->computeOverlappingPairs();
  ASSERT_EQ(world.cache().getNumOverlappingPairs(), 1);
  EXPECT_NE(world.cache().getOverlappingPairArrayPtr()->m_algorithm, nullptr);
}

TEST_P(Pairs, CleaningAProxyFreesItsContactsAndNoOthers) {
  btCollisionObject& first = addCube({0, 0, 0});
  addCube({btScalar(0.9), 0, 0});
  addCube({btScalar(1.8), 0, 0});
  update();
  ASSERT_EQ(world.dispatcher()->getNumManifolds(), 2);
  world.cache().cleanProxyFromPairs(first.getBroadphaseHandle(), world.dispatcher());
  EXPECT_EQ(world.dispatcher()->getNumManifolds(), 1);
  EXPECT_EQ(world.cache().getNumOverlappingPairs(), 2);
}

TEST_P(Pairs, SurviveSortingTheCache) {
  Random random(4);
  std::vector<btCollisionObject*> objects(40);
  for (auto& object : objects) object = &addCube(random.point(2));
  world.cache().sortOverlappingPairs(world.dispatcher());
  update();
  expectTruePairs();
  for (btCollisionObject* object : objects) world.moveTo(*object, random.point(4));
  update();
  expectTruePairs();
}

TEST_P(Pairs, ReachAGhostAtOnce) {
  world.enableGhosts();
  auto& ghost = world.addObject<btPairCachingGhostObject>(cube, {0, 0, 0});
  addCube({0.5, 0, 0});
  EXPECT_EQ(ghost.getNumOverlappingObjects(), 1);
  world.moveTo(addCube({9, 0, 0}), {0, 0.5, 0});
  EXPECT_EQ(ghost.getNumOverlappingObjects(), 2);
  addCube({20, 0, 0});
  world.moveTo(ghost, {20, 0, 0});
  EXPECT_EQ(ghost.getOverlappingPairCache()->getNumOverlappingPairs(), 3);
}

TEST_P(Pairs, ARemovedBodyLeavesNoneWithAGhost) {
  if (isSorted()) GTEST_SKIP() << "Bullet's sorted cache never tells a ghost of a removal";
  world.enableGhosts();
  world->setGravity({0, 0, 0});
  auto& ghost = world.addObject<btGhostObject>(world.cube(3), {0, 0, 0});
  ghost.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
  btRigidBody& doomed = world.addBody(cube, {-2, 0, 0});
  world.addBody(cube, {2, 0, 0});
  world.step();
  EXPECT_EQ(ghost.getNumOverlappingObjects(), 2);
  world.destroy(doomed);
  world.step();
  EXPECT_EQ(ghost.getNumOverlappingObjects(), 1);
  EXPECT_EQ(world.cachedPairs(), (IndexPairs{{0, 2}}));
  world.addBody(cube, {0, 2, 0});
  world.step();
  EXPECT_EQ(ghost.getNumOverlappingObjects(), 2);
  EXPECT_EQ(world.cachedPairs(), (IndexPairs{{0, 2}, {0, 3}}));
}

TEST_P(Pairs, StopACharacterAtAWall) {
  world.enableGhosts();
  world.addBody(world.shape<btBoxShape>(btVector3(50, 1, 50)), {0, -1, 0}, 0);
  world.addBody(world.shape<btBoxShape>(btVector3(1, 5, 50)), {4, 0, 0}, 0);
  auto* ball = world.shape<btSphereShape>(btScalar(0.5));
  auto& ghost = world.addObject<btPairCachingGhostObject>(ball, {0, 1.25, 0});
  ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
  btKinematicCharacterController character(&ghost, ball, 0.25, {0, 1, 0});
  character.setWalkDirection({btScalar(0.05), 0, 0});
  world->addAction(&character);
  for (int i = 0; i < 120; ++i) world.step();
  world->removeAction(&character);
  EXPECT_NEAR(ghost.getWorldTransform().getOrigin().x(), 2.5, 0.1);
  EXPECT_NEAR(ghost.getWorldTransform().getOrigin().y(), 0.5, 0.1);
}

TEST_P(Pairs, NanAndInvertedBoxesHaveNoneAndInfiniteOnesHaveAll) {
  if (isStock()) GTEST_SKIP() << "stock Bullet makes no such promise";
  const btScalar nan = std::numeric_limits<btScalar>::quiet_NaN();
  const btScalar infinity = std::numeric_limits<btScalar>::infinity();
  btBroadphaseProxy* odd = addCube({0, 0, 0}).getBroadphaseHandle();
  for (int i = 0; i < 200; ++i) addCube(btVector3(2 * i, 0, 0));
  const auto pairsWith = [&](const btVector3& lo, const btVector3& hi) {
    world.broadphase().setAabb(odd, lo, hi, world.dispatcher());
    world->computeOverlappingPairs();
    return world.cache().getNumOverlappingPairs();
  };
  const btVector3 far(infinity, infinity, infinity);
  EXPECT_EQ(pairsWith({-1, -1, -1}, {1, 1, 1}), 1);
  EXPECT_EQ(pairsWith({-1, nan, -1}, {1, 1, 1}), 0);
  EXPECT_EQ(pairsWith(-far, far), 200);
  EXPECT_EQ(pairsWith(far, -far), 0);
  EXPECT_EQ(pairsWith({-infinity, -1, -1}, {5, 1, 1}), 3);
  EXPECT_EQ(pairsWith({-1, -1, -1}, {1, 1, 1}), 1);
  EXPECT_EQ(pairsWith({-1, btScalar(0.1), -1}, {1, btScalar(-0.1), 1}), 0);
  EXPECT_EQ(pairsWith({nan, nan, nan}, {nan, nan, nan}), 0);
  EXPECT_EQ(pairsWith({-1, -1, -1}, {3, 1, 1}), 2);
}

TEST_P(Pairs, ComeInTheSameOrderAfterAReset) {
  const auto play = [&] {
    Random random(5);
    std::vector<btCollisionObject*> objects(200);
    for (auto& object : objects) object = &addCube(random.point(5));
    update();
    std::vector<int> order;
    const btBroadphasePairArray& pairs = world.cache().getOverlappingPairArray();
    for (int i = 0; i < pairs.size(); ++i) {
      order.insert(order.end(), {pairs[i].m_pProxy0->getUid(), pairs[i].m_pProxy1->getUid()});
    }
    for (btCollisionObject* object : objects) world.destroy(*object);
    world.broadphase().resetPool(world.dispatcher());
    return order;
  };
  const std::vector<int> first = play();
  EXPECT_GT(first.size(), 100u);
  EXPECT_EQ(play(), first);
}

OCTOBB_ON_EACH_BROADPHASE(Pairs);

}  // namespace
}  // namespace octobb::broadphase_tests
