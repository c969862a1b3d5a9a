// The same dynamics worlds on each broad phase, held to brute-force pairs and to one outcome.
#include <limits>

#include "bullet_adapter/broadphase/broadphase_world.h"

namespace octobb::broadphase_tests {
namespace {

class Worlds : public OnEachBroadphase {
 protected:
  void addGround() {
    world.addBody(world.shape<btStaticPlaneShape>(btVector3(0, 1, 0), 0), {0, 0, 0}, 0);
  }

  void run(int steps) {
    for (int i = 0; i < steps; ++i) {
      world.step();
      if (i % 20 != 0) continue;
      ASSERT_NO_FATAL_FAILURE(expectTruePairs()) << "step " << i;
    }
  }
};

TEST_P(Worlds, StacksLandAndFallAsleep) {
  world.addBody(world.shape<btBoxShape>(btVector3(50, 1, 50)), {0, -1, 0}, 0);
  btCollisionShape* cube = world.cube(0.5);
  std::vector<btRigidBody*> bodies;
  for (int i = 0; i < 48; ++i) {
    const btVector3 position(2 * (i & 3), btScalar(0.55 + 1.05 * (i >> 4)), 2 * (i >> 2 & 3));
    bodies.push_back(&world.addBody(cube, position));
  }
  run(400);
  for (int i = 0; i < 48; ++i) {
    const btVector3 expected(2 * (i & 3), btScalar(0.5 + (i >> 4)), 2 * (i >> 2 & 3));
    EXPECT_LT(bodies[i]->getCenterOfMassPosition().distance(expected), 0.03) << i;
    EXPECT_FALSE(bodies[i]->isActive()) << i;
  }
}

TEST_P(Worlds, BallsRainOnAnInfinitePlane) {
  addGround();
  Random random(1);
  btCollisionShape* ball = world.shape<btSphereShape>(btScalar(0.25));
  std::vector<btRigidBody*> bodies;
  for (int i = 0; i < 144; ++i) {
    const int row = i / 12;
    bodies.push_back(&world.addBody(ball, btVector3(i % 12, 2 + random.within(1.5), row)));
  }
  run(180);
  for (const btRigidBody* body : bodies) {
    EXPECT_NEAR(body->getCenterOfMassPosition().y(), 0.25, 0.02);
  }
}

TEST_P(Worlds, BallsThatMeetHeadOnSwapSpeeds) {
  world->setGravity({0, 0, 0});
  btCollisionShape* ball = world.shape<btSphereShape>(btScalar(0.5));
  std::vector<btRigidBody*> bodies;
  for (int i = 0; i < 60; ++i) {
    const int lane = i / 2;
    const btScalar side = i % 2 == 0 ? -1 : 1;
    bodies.push_back(&world.addBody(ball, btVector3(side * (2 + lane % 5), 3 * lane, 0)));
    bodies.back()->setLinearVelocity({-side * 6, 0, 0});
    bodies.back()->setRestitution(1);
  }
  run(150);
  for (int i = 0; i < 60; ++i) {
    EXPECT_NEAR(bodies[i]->getLinearVelocity().x(), i % 2 == 0 ? -6 : 6, 0.01) << i;
  }
}

TEST_P(Worlds, APileStaysInItsBinAsBodiesComeAndGo) {
  addGround();
  for (const btVector3& normal :
       {btVector3(1, 0, 0), btVector3(-1, 0, 0), btVector3(0, 0, 1), btVector3(0, 0, -1)}) {
    world.addBody(world.shape<btStaticPlaneShape>(normal, -2), {0, 0, 0}, 0);
  }
  Random random(2);
  btCollisionShape* ball = world.shape<btSphereShape>(btScalar(0.3));
  std::vector<btRigidBody*> bodies;
  for (int round = 0; round < 6; ++round) {
    for (int i = 0; i < 16; ++i) {
      const btVector3 slot(btScalar((i & 3) - 1.5), 3, btScalar((i >> 2) - 1.5));
      bodies.push_back(&world.addBody(ball, slot + random.point(0.15)));
    }
    run(50);
    world.destroy(*bodies.front());
    bodies.erase(bodies.begin());
  }
  run(100);
  for (const btRigidBody* body : bodies) {
    const btVector3& centre = body->getCenterOfMassPosition();
    EXPECT_GT(centre.y(), 0.25);
    EXPECT_LT(btMax(btFabs(centre.x()), btFabs(centre.z())), 1.75);
    for (const btRigidBody* other : bodies) {
      if (other == body) break;
      EXPECT_GT(centre.distance(other->getCenterOfMassPosition()), 0.5);
    }
  }
}

// With one contact an island, the order of the pairs cannot matter, so nothing may differ.
TEST_P(Worlds, ALoneTumblingBoxMovesExactlyAsInStockBullet) {
  const auto tumble = [](World& in) {
    in.addBody(in.shape<btBoxShape>(btVector3(50, 1, 50)), {0, -1, 0}, 0);
    btRigidBody& box = in.addBody(in.cube(0.5), {0, 2, 0});
    box.setAngularVelocity({1, 2, 3});
    for (int i = 0; i < 200; ++i) in.step();
    return box.getCenterOfMassPosition();
  };
  World stock(contenders().front());
  EXPECT_LT(tumble(world).distance(tumble(stock)), 1e-6);
}

TEST_P(Worlds, ABodyWithANanTransformHarmsNoOther) {
  if (isStock()) GTEST_SKIP() << "stock Bullet makes no such promise";
  const btScalar nan = std::numeric_limits<btScalar>::quiet_NaN();
  addGround();
  btCollisionShape* cube = world.cube(0.5);
  world.addBody(cube, {nan, nan, nan});
  world.addBody(cube, {0, nan, 0}, 0);
  btRigidBody& spoilt = world.addBody(cube, {-5, 1, 0});
  std::vector<btRigidBody*> bodies;
  bodies.reserve(20);
  for (int i = 0; i < 20; ++i) bodies.push_back(&world.addBody(cube, btVector3(2 * i, 1, 0)));
  for (int i = 0; i < 200; ++i) {
    if (i == 60) spoilt.setCenterOfMassTransform(at({nan, 0, 0}));
    world.step();
  }
  for (int i = 0; i < 20; ++i) {
    EXPECT_LT(bodies[i]->getCenterOfMassPosition().distance(btVector3(2 * i, 0.5, 0)), 0.05) << i;
  }
}

OCTOBB_ON_EACH_BROADPHASE(Worlds);

}  // namespace
}  // namespace octobb::broadphase_tests
