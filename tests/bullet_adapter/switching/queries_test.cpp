// Asking a world, on stock Bullet and on octobb.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>

#include "bullet_adapter/test_world.h"

namespace octobb::test {
namespace {

struct Deepest : btCollisionWorld::ContactResultCallback {
  explicit Deepest(double threshold = 0) { m_closestDistanceThreshold = btScalar(threshold); }

  btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* a, int partA,
                           int indexA, const btCollisionObjectWrapper* /*b*/, int partB,
                           int indexB) override {
    if (point.getDistance() >= distance) return 0;
    distance = point.getDistance();
    first = a->getCollisionObject();
    normal = toOctobb(point.m_normalWorldOnB);
    ids = {partA, indexA, partB, indexB};
    return 0;
  }
  Vec3 normalTowards(const btCollisionObject& object) const {
    return first == &object ? normal : Vec3(-normal);
  }

  double distance = 1e9;
  Vec3 normal = Vec3::Zero();
  const btCollisionObject* first = nullptr;
  std::array<int, 4> ids{};
};

double leastInManifolds(btDispatcher& dispatcher) {
  double least = 1e9;
  for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
    const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
    for (int k = 0; k < manifold.getNumContacts(); ++k) {
      least = std::min<double>(least, manifold.getContactPoint(k).getDistance());
    }
  }
  return least;
}

// Each reaches 0.2 below its origin.
std::vector<btCollisionShape*> probes(World& w, Engine engine) {
  auto* compound = w.make<btCompoundShape>();
  compound->addChildShape(toBtTransform(at(0, 0, -0.1)), w.make<btSphereShape>(btScalar(0.1)));
  std::vector<btCollisionShape*> shapes{
      w.make<btSphereShape>(btScalar(0.2)), w.make<btBoxShape>(bt(0.2, 0.2, 0.2)),
      w.make<btCylinderShapeZ>(bt(0.2, 0.2, 0.2)),
      w.make<btCapsuleShapeX>(btScalar(0.2), btScalar(0.4)), compound};
  if (engine == Engine::kStock) return shapes;
  shapes.push_back(w.shapeOf(cubeShape(0.4)));
  shapes.push_back(w.shapeOf(cubeShape(0.4), Form::kGImpact));
  return shapes;
}

TEST(ContactTests, GiveTrueDistancesInEitherOrder) {
  onStockAndEachForm([](Engine engine, Form form) {
    World w(engine);
    btRigidBody& floor = w.addFloor(form);
    for (btCollisionShape* shape : probes(w, engine)) {
      for (const double gap : {-0.03, -0.001, 0.002, 0.1, 0.3}) {
        SCOPED_TRACE(std::string(shape->getName()) + " " + std::to_string(gap));
        btCollisionObject probe;
        probe.setCollisionShape(shape);
        probe.setWorldTransform(toBtTransform(turnedAboutZ(10, {0.4, 0.3, 0.2 + gap})));
        Deepest forwards(0.2), backwards(0.2), inWorld;
        w.world.contactPairTest(&probe, &floor, forwards);
        w.world.contactPairTest(&floor, &probe, backwards);
        w.world.contactTest(&probe, inWorld);
        // Stock Bullet looks no further than the boxes reach.
        if (engine == Engine::kStock && gap > 0) continue;
        const double tolerance = engine == Engine::kStock ? 1e-3 : 1e-5;
        EXPECT_NEAR(forwards.distance, gap < 0.2 ? gap : 1e9, tolerance);
        EXPECT_NEAR(backwards.distance, gap < 0.2 ? gap : 1e9, tolerance);
        EXPECT_NEAR(inWorld.distance, gap < 0 ? gap : 1e9, tolerance);
        if (gap > 0.2) continue;
        EXPECT_GT(forwards.normalTowards(probe).z(), 0.999);
        EXPECT_GT(backwards.normalTowards(probe).z(), 0.999);
      }
    }
    EXPECT_EQ(w.dispatcher.getNumManifolds(), 0);
  });
}

TEST(ContactTests, MeasureFlushBoxesCornersAndContainment) {
  for (const Form form : {Form::kMesh, Form::kGImpact}) {
    World w;
    btRigidBody& block = w.add(w.shapeOf(cubeShape(1), form));
    const auto distanceTo = [&](btCollisionShape* shape, const Pose& pose) {
      Deepest result(0.5);
      w.world.contactPairTest(&w.add(shape, 0, pose), &block, result);
      return result.distance;
    };
    for (btCollisionShape* twin : std::vector<btCollisionShape*>{
             w.shapeOf(cubeShape(1), form), w.make<btBoxShape>(bt(0.5, 0.5, 0.5))}) {
      EXPECT_NEAR(distanceTo(twin, at(0, 0, 1)), 0, 1e-5);
      EXPECT_NEAR(distanceTo(twin, at(0, 0, 0.99)), -0.01, 1e-5);
      EXPECT_NEAR(distanceTo(twin, at(0, 0, 0.8)), -0.2, 2e-3);
      EXPECT_NEAR(distanceTo(twin, at(1.1, 1.1, 1.1)), std::sqrt(0.03), 1e-5);
    }
    for (btCollisionShape* shape : probes(w, Engine::kOctobb)) {
      EXPECT_NEAR(distanceTo(shape, at(0, 0, 0.25)), -0.45, 5e-3) << shape->getName();
    }
    EXPECT_NEAR(distanceTo(w.make<btSphereShape>(btScalar(0.1)), at(0.7, 0.7, 0.7)),
                std::sqrt(0.12) - 0.1, 1e-5);
  }
}

TEST(ContactTests, NameTheTriangleAsStockBulletDoes) {
  std::array<int, 4> stock{};
  onStockAndEachForm(
      [&](Engine engine, Form form) {
        World w(engine);
        btRigidBody& floor = w.addFloor(form);
        Deepest result;
        w.world.contactPairTest(&w.add(w.make<btSphereShape>(btScalar(0.1)), 1, at(1.7, 0.3, 0.09)),
                                &floor, result);
        if (engine == Engine::kStock) stock = result.ids;
        EXPECT_GT(stock[3], 0);
        EXPECT_EQ(result.ids[2], stock[2]);
        EXPECT_EQ(result.ids[3], stock[3]);
      },
      false);
}

TEST(TrueDistances, ReachTriggersGhostsAndAPlainCollisionWorld) {
  onStockAndEachForm([](Engine engine, Form form) {
    for (int kind = 0; kind < 3; ++kind) {
      for (const double gap : {-0.05, 0.015}) {
        World w(engine);
        btDbvtBroadphase plainBroadphase;
        btCollisionWorld plain(&w.dispatcher, &plainBroadphase, &w.configuration);
        btRigidBody& floor = w.addFloor(form);
        btRigidBody& ball = w.add(w.make<btSphereShape>(btScalar(0.2)), 1, at(0.3, 0.1, 0.2 + gap));
        ball.setLinearVelocity(bt(0, 0, -5));
        if (kind == 0) {
          floor.setCollisionFlags(floor.getCollisionFlags() |
                                  btCollisionObject::CF_NO_CONTACT_RESPONSE);
        } else if (kind == 1) {
          auto* ghost = w.make<btGhostObject>();
          ghost->setCollisionShape(floor.getCollisionShape());
          w.world.removeRigidBody(&floor);
          w.world.addCollisionObject(ghost);
        } else {
          for (btRigidBody* body : {&floor, &ball}) {
            w.world.removeRigidBody(body);
            plain.addCollisionObject(body);
          }
          plain.performDiscreteCollisionDetection();
        }
        if (kind < 2) w.run(kStep);
        EXPECT_NEAR(leastInManifolds(w.dispatcher), gap < 0 ? gap : 1e9, 1e-4) << kind;
      }
    }
  });
}

TEST(RaysAndSweeps, HitWhereTheyDoOnStockBullet) {
  const Shape ring = torusShape(1, 0.3, 12);
  std::vector<double> stock;
  onStockAndEachForm(
      [&](Engine engine, Form form) {
        World w(engine);
        w.add(w.shapeOf(ring, form), 0, turned(30, {1, 1, 0}, {0.1, 0, 0}));
        const btBoxShape box(bt(0.2, 0.1, 0.05));
        Random random(1);
        std::vector<double> found;
        for (int i = 0; i < 100; ++i) {
          const btVector3 from = toBtVector(3 * random.direction()),
                          to = toBtVector(random.point(1));
          btCollisionWorld::ClosestRayResultCallback ray(from, to);
          w.world.rayTest(from, to, ray);
          btCollisionWorld::AllHitsRayResultCallback all(from, to);
          w.world.rayTest(from, to, all);
          btCollisionWorld::ClosestConvexResultCallback sweep(from, to);
          const btMatrix3x3 turn = toBtTransform(random.pose(0)).getBasis();
          w.world.convexSweepTest(&box, btTransform(turn, from), btTransform(turn, to), sweep);
          // Bullet itself sweeps against GImpact shapes, with their margin.
          found.insert(found.end(),
                       {ray.m_closestHitFraction, double(all.m_hitFractions.size()),
                        form == Form::kGImpact ? stock[3 * i + 2] : sweep.m_closestHitFraction});
        }
        if (engine == Engine::kStock) stock = found;
        for (std::size_t i = 0; i < found.size(); ++i) EXPECT_NEAR(found[i], stock[i], 2e-3) << i;
      },
      false);
}

}  // namespace
}  // namespace octobb::test
