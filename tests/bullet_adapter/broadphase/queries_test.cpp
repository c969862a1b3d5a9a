// Rays, sweeps and box queries through the broad phase.
#include <algorithm>
#include <functional>
#include <limits>
#include <thread>

#include "bullet_adapter/broadphase/broadphase_world.h"

namespace octobb::broadphase_tests {
namespace {

struct Collector : btBroadphaseRayCallback {
  bool process(const btBroadphaseProxy* proxy) override {
    hits.push_back(indexOf(proxy));
    if (onHit) onHit();
    return true;
  }
  std::vector<int> sortedHits() {
    std::sort(hits.begin(), hits.end());
    return hits;
  }

  std::vector<int> hits;
  std::function<void()> onHit;
};

class Queries : public OnEachBroadphase {
 protected:
  void scatter(int count) {
    btCollisionShape* ball = world.shape<btSphereShape>(btScalar(0.6));
    for (int i = 0; i < count; ++i) objects.push_back(&world.addObject(ball, random.point(10)));
  }

  std::vector<int> inBox(const btVector3& lo, const btVector3& hi) {
    Collector collector;
    world.broadphase().aabbTest(lo, hi, collector);
    return collector.sortedHits();
  }

  std::vector<int> rayHits(const btVector3& from, const btVector3& to) {
    btCollisionWorld::AllHitsRayResultCallback ray(from, to);
    world->rayTest(from, to, ray);
    return indicesOf(ray);
  }

  std::vector<int> bruteRayHits(const btVector3& from, const btVector3& to) {
    btCollisionWorld::AllHitsRayResultCallback ray(from, to);
    for (btCollisionObject* object : objects) {
      // Bullet's convex cast also accepts rays that pass just outside a shape's box.
      const btBroadphaseProxy& proxy = *object->getBroadphaseHandle();
      btScalar fraction = 1;
      btVector3 normal;
      if (!btRayAabb(from, to, proxy.m_aabbMin, proxy.m_aabbMax, fraction, normal)) continue;
      btCollisionWorld::rayTestSingle(at(from), at(to), object, object->getCollisionShape(),
                                      object->getWorldTransform(), ray);
    }
    return indicesOf(ray);
  }

  static std::vector<int> indicesOf(const btCollisionWorld::AllHitsRayResultCallback& ray) {
    std::vector<int> hits(ray.m_collisionObjects.size());
    for (int i = 0; i < int(hits.size()); ++i) hits[i] = ray.m_collisionObjects[i]->getUserIndex();
    std::sort(hits.begin(), hits.end());
    return hits;
  }

  Random random{6};
  std::vector<btCollisionObject*> objects;
};

TEST_P(Queries, RaysHitEachObjectOnceAndSeeEveryMoveAtOnce) {
  scatter(400);
  world->updateAabbs();
  std::size_t hits = 0;
  for (int i = 0; i < 150; ++i) {
    const btVector3 from = random.point(12);
    const btVector3 to = i % 3 == 0 ? from - btVector3(0, 9, 0) : random.point(12);
    world.moveTo(*objects[i], from.lerp(to, 0.5));
    const std::vector<int> expected = bruteRayHits(from, to);
    ASSERT_EQ(rayHits(from, to), expected);
    hits += expected.size();
  }
  EXPECT_GT(hits, 200u);
}

TEST_P(Queries, ASweepMeetsWhatItsCentreLineMisses) {
  scatter(300);
  const btCollisionObject& target = world.addObject(world.cube(0.5), {0, 30, 2});
  const btSphereShape probe(2);
  btCollisionWorld::ClosestConvexResultCallback sweep({-20, 30, 0}, {20, 30, 0});
  world->convexSweepTest(&probe, at(sweep.m_convexFromWorld), at(sweep.m_convexToWorld), sweep);
  EXPECT_EQ(sweep.m_hitCollisionObject, &target);
}

TEST_P(Queries, BoxesMatchBruteForce) {
  scatter(400);
  for (int i = 0; i < 100; ++i) {
    const btVector3 lo = random.point(10);
    const btVector3 hi = lo + random.point(8).absolute();
    std::vector<int> expected;
    for (btCollisionObject* object : objects) {
      const btBroadphaseProxy& proxy = *object->getBroadphaseHandle();
      if (TestAabbAgainstAabb2(lo, hi, proxy.m_aabbMin, proxy.m_aabbMax)) {
        expected.push_back(object->getUserIndex());
      }
    }
    ASSERT_EQ(inBox(lo, hi), expected);
  }
}

TEST_P(Queries, AnInfinitePlaneIsHitFarFromEverything) {
  world.addBody(world.shape<btStaticPlaneShape>(btVector3(0, 1, 0), -20), {0, 0, 0}, 0);
  scatter(300);
  btCollisionWorld::ClosestRayResultCallback ray({5000, 0, 5000}, {5000, -40, 5000});
  world->rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
  EXPECT_NEAR(ray.m_closestHitFraction, 0.5, 1e-4);
}

TEST_P(Queries, BoxesAreKeptExactly) {
  btBroadphaseProxy* proxy = world.addObject(world.cube(1), {0, 0, 0}).getBroadphaseHandle();
  for (const btScalar shift : {btScalar(0.001), btScalar(0.002)}) {
    const btVector3 lo(shift - 1, -1, -1);
    const btVector3 hi(shift + 1, 1, 1);
    world.broadphase().setAabb(proxy, lo, hi, world.dispatcher());
    btVector3 gotLo;
    btVector3 gotHi;
    world.broadphase().getAabb(proxy, gotLo, gotHi);
    EXPECT_EQ(gotLo, lo);
    EXPECT_EQ(gotHi, hi);
    world.broadphase().getBroadphaseAabb(gotLo, gotHi);
    EXPECT_LT(gotLo.distance(lo) + gotHi.distance(hi), 0.25);
  }
}

TEST_P(Queries, MayBeNested) {
  if (isStock()) GTEST_SKIP() << "btDbvtBroadphase shares one stack between rays";
  scatter(400);
  const btVector3 from(-10, -10, -10);
  const btVector3 to(10, 10, 10);
  const btVector3 extent(2, 2, 2);
  Collector plain;
  world.broadphase().rayTest(from, to, plain, -extent, extent);
  const std::vector<int> innerRay = rayHits({-10, 1, 0}, {10, 0, 1});
  Collector outer;
  outer.onHit = [&] {
    EXPECT_EQ(rayHits({-10, 1, 0}, {10, 0, 1}), innerRay);
    EXPECT_EQ(inBox(2 * from, 2 * to).size(), 400u);
  };
  world.broadphase().rayTest(from, to, outer, -extent, extent);
  EXPECT_GT(plain.hits.size(), 20u);
  EXPECT_EQ(outer.hits, plain.hits);
}

TEST_P(Queries, TakeRaysOfNoLengthAndIgnoreNan) {
  if (isStock()) GTEST_SKIP() << "stock Bullet makes no such promise";
  const btScalar nan = std::numeric_limits<btScalar>::quiet_NaN();
  world.addObject(world.cube(1), {30, 0, 0});
  scatter(300);
  Collector collector;
  world.broadphase().rayTest({30, 0, 0}, {30, 0, 0}, collector);
  world.broadphase().rayTest({32, 0, 0}, {32, 0, 0}, collector);
  world.broadphase().rayTest({0, 0, 0}, {nan, 0, 0}, collector);
  world.broadphase().aabbTest({-9, -9, nan}, {9, 9, 9}, collector);
  world.broadphase().aabbTest({9, 9, 9}, {-9, -9, -9}, collector);
  EXPECT_EQ(collector.hits, std::vector<int>{0});
}

// The threads start with changes outstanding, so they race to bring the broad phase up to date.
TEST_P(Queries, ManyThreadsGetOneThreadsAnswers) {
  if (isStock()) GTEST_SKIP() << "btDbvtBroadphase shares one stack between rays";
  scatter(400);
  const auto ask = [&] {
    Random own(7);
    std::vector<std::vector<int>> answers;
    for (int i = 0; i < 50; ++i) {
      Collector collector;
      world.broadphase().rayTest(own.point(10), btVector3(0, 0, 0), collector);
      answers.push_back(collector.sortedHits());
      answers.push_back({world.cache().getNumOverlappingPairs()});
      answers.push_back(inBox(own.point(5), {6, 6, 6}));
    }
    return answers;
  };
  for (int round = 0; round < 4; ++round) {
    for (int i = 0; i < (round % 2 == 0 ? 400 : 20); ++i) {
      world.moveTo(*objects[i], random.point(10));
    }
    std::vector<std::vector<std::vector<int>>> answers(6);
    std::vector<std::thread> threads;
    threads.reserve(answers.size());
    for (auto& answer : answers) threads.emplace_back([&ask, &answer] { answer = ask(); });
    for (std::thread& thread : threads) thread.join();
    for (const auto& answer : answers) EXPECT_EQ(answer, ask());
  }
}

OCTOBB_ON_EACH_BROADPHASE(Queries);

TEST(OctreeBroadphase, DrawsFiniteCellsBesideAnInfinitePlane) {
  World world({"", Phase::kOctree, Cache::kOwn});
  const auto& broadphase = static_cast<OctreeBroadphase&>(world.broadphase());
  EXPECT_TRUE(broadphase.leafCells().empty());
  world.addBody(world.shape<btStaticPlaneShape>(btVector3(0, 1, 0), 0), {0, 0, 0}, 0);
  Random random(8);
  for (int i = 0; i < 600; ++i) world.addObject(world.cube(0.5), random.point(10));
  EXPECT_GE(broadphase.leafCells().size(), 4u);
  for (const Box& cell : broadphase.leafCells()) {
    EXPECT_TRUE(Box(Vec3::Constant(-11), Vec3::Constant(11)).contains(cell));
  }
}

}  // namespace
}  // namespace octobb::broadphase_tests
