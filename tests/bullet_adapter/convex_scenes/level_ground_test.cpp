#include "convex_bodies.h"

namespace octobb::test {
namespace {

TEST(ConvexOnLevelGround, RestsStillAtItsTrueHeightInMetresAndMillimetres) {
  for (const double unit : {1.0, 1000.0}) {
    forEachStanceAndGround(
        [unit](World& w, const Stance& stance) {
          btRigidBody& body = addInStance(w, stance, unit * Vec3(0.01, 0.02, 0.05));
          w.run(1.5);
          double error = 0, speed = 0;
          w.run(0.5, [&] {
            error = std::max(error, std::abs(heightOf(body) - stance.height) / unit);
            speed = std::max(speed, body.getLinearVelocity().length() / unit);
          });
          EXPECT_LT(error, 1e-4);
          EXPECT_LT(speed, stance.rollingRadius > 0 ? 0.02 : 2e-3);
        },
        unit);
  }
}

TEST(ConvexOnLevelGround, SlidesOverSeamsWithoutABump) {
  forEachStanceAndGround([](World& w, const Stance& stance) {
    btRigidBody& body = addInStance(w, stance, {-1.4, -0.3, 0});
    body.setFriction(0);
    body.setLinearVelocity(bt(2, 0.5, 0));
    double error = 0;
    w.run(1.4, [&] { error = std::max(error, std::abs(heightOf(body) - stance.height)); });
    EXPECT_LT(error, 3e-4);
    EXPECT_NEAR(placeOf(body).x(), 1.4, 0.01);
  });
}

TEST(MeshOnLevelGround, SlidesOverSeamsWithoutABump) {
  for (const Ground& ground : grounds()) {
    World w;
    w.add(w.shapeOf(ground.shape, ground.form));
    btRigidBody& body = w.add(w.shapeOf(cubeShape(0.2)), 1, turnedAboutZ(20, {-1.4, -0.3, 0.1}));
    body.setFriction(0);
    body.setLinearVelocity(bt(2, 0.5, 0));
    w.run(1.4);
    EXPECT_NEAR(placeOf(body).x(), 1.4, 0.01) << ground.name;
  }
}

Vec3 lowestPointOf(const Shape& shape, const Pose& pose) {
  Vec3 lowest = pose * shape.vertices[0];
  for (const Vec3& vertex : shape.vertices) {
    if ((pose * vertex).z() < lowest.z()) lowest = pose * vertex;
  }
  return lowest;
}

// With no friction, a level floor cannot change the speed along it.
TEST(MeshOnLevelGround, LandsAslantAndTumblesWithoutCatchingOrSinking) {
  for (const Ground& ground : grounds()) {
    World w;
    w.add(w.shapeOf(ground.shape, ground.form));
    Random random(1);
    for (int i = 0; i < 200; ++i) {
      const Shape shape = i % 4 == 0 ? torusShape(0.1, 0.03, 8) : cubeShape(0.2);
      Pose pose = i % 4 == 1 ? Pose{} : random.pose(1);
      pose.position = Vec3(-1.15, 0, 0.4) + random.point(0.2);
      btRigidBody& body = w.add(w.shapeOf(shape), 1, pose);
      const double speed = random.between(2, 8);
      body.setFriction(0);
      body.setLinearVelocity(bt(speed, 0, -random.between(2, 8)));
      w.run(0.2, [&] {
        EXPECT_GT(lowestPointOf(shape, toOctobb(body.getWorldTransform())).z(), -0.01)
            << ground.name << i;
      });
      EXPECT_NEAR(body.getLinearVelocity().x(), speed, 0.2) << ground.name << i;
      w.world.removeRigidBody(&body);
    }
  }
}

TEST(LevelGround, StopsACornerThatFallsRightIntoASeam) {
  const Shape cube = cubeShape(0.2);
  for (const Ground& ground : grounds()) {
    World w;
    w.add(w.shapeOf(ground.shape, ground.form));
    btCollisionShape* const shapes[] = {w.shapeOf(cube), w.make<btBoxShape>(bt(0.1, 0.1, 0.1))};
    Random random(2);
    for (int i = 0; i < 40; ++i) {
      Pose pose{random.pose(1).rotation, Vec3::Zero()};
      pose.position = Vec3(-5e-6, 0.1, random.between(0.05, 0.1)) - lowestPointOf(cube, pose);
      btRigidBody& body = w.add(shapes[i % 2], 1, pose);
      body.setLinearVelocity(bt(0, 0, -3));
      w.run(0.1, [&] {
        EXPECT_GT(lowestPointOf(cube, toOctobb(body.getWorldTransform())).z(), -0.005)
            << ground.name << i;
      });
      w.world.removeRigidBody(&body);
    }
  }
}

TEST(ConvexOnLevelGround, ADiscThatFlipsOverComesDownOnItsOtherSide) {
  World w;
  w.addFloor(Form::kMesh, 20);
  auto* disc = w.make<btCylinderShapeZ>(bt(0.1, 0.1, 0.05));
  disc->setMargin(0);
  Random random(3);
  for (int i = 0; i < 200; ++i) {
    btRigidBody& body = w.add(disc, 1, {random.pose(1).rotation, {0, 0, 0.25}});
    body.setFriction(1);
    body.setLinearVelocity(bt(random.between(3, 8), 0, -random.between(0, 5)));
    w.run(0.4, [&] {
      const double axisUp = std::abs(body.getWorldTransform().getBasis()[2][2]);
      const double reach = 0.05 * axisUp + 0.1 * std::sqrt(std::max(0.0, 1 - axisUp * axisUp));
      EXPECT_GT(heightOf(body), reach - 0.015) << i;
    });
    w.world.removeRigidBody(&body);
  }
}

TEST(ConvexOnLevelGround, LandsAslantWithoutCatchingOnSeams) {
  forEachStanceAndGround([](World& w, const Stance& stance) {
    for (int i = 0; i < 5; ++i) {
      btRigidBody& body = addInStance(w, stance, {-1 + 0.1 * i, 0, 0.3});
      body.setFriction(0);
      body.setLinearVelocity(bt(8, 0, -8));
      w.run(0.15);
      EXPECT_NEAR(body.getLinearVelocity().x(), 8, 0.05) << i;
      w.world.removeRigidBody(&body);
    }
  });
}

TEST(ConvexOnLevelGround, RoundShapesRollOnWithoutLoss) {
  forEachStanceAndGround([](World& w, const Stance& stance) {
    if (stance.rollingRadius == 0) return;
    btRigidBody& body = addInStance(w, stance, {-1.4, 0.1, 0});
    body.setLinearVelocity(bt(1.5, 0, 0));
    body.setAngularVelocity(bt(0, 1.5 / stance.rollingRadius, 0));
    double error = 0;
    w.run(2, [&] { error = std::max(error, std::abs(heightOf(body) - stance.height)); });
    EXPECT_LT(error, 2e-4);
    EXPECT_NEAR(body.getLinearVelocity().x(), 1.5, 0.015);
  });
}

TEST(ConvexOnLevelGround, FrictionStopsASlideWhereCoulombSays) {
  forEachStanceAndGround([](World& w, const Stance& stance) {
    if (stance.rollingRadius > 0 || stance.name == "ellipsoid" || stance.name == "lying cone") {
      return;
    }
    btRigidBody& body = addInStance(w, stance, {-1, 0.1, 0});
    body.setFriction(0.2f);
    body.setLinearVelocity(bt(2, 0, 0));
    w.run(1.5);
    EXPECT_NEAR(placeOf(body).x() + 1, 4 / (2 * 0.2 * kGravity), 0.04);
  });
}

TEST(ConvexOnLevelGround, NeverTunnels) {
  Random random(1);
  forEachStanceAndGround([&](World& w, const Stance& stance) {
    for (const double speed : {3, 10, 40, 200}) {
      const Pose pose = at(0, 0, 1.5) * random.pose(0.5);
      btRigidBody& body = w.add(stance.shape, 1, pose);
      body.setLinearVelocity(bt(0, 0, -speed));
      body.setAngularVelocity(toBtVector(random.point(5)));
      double lowest = 1;
      w.run(0.6, [&] {
        if (placeOf(body).head<2>().norm() < 1.8) lowest = std::min(lowest, heightOf(body));
      });
      EXPECT_GT(lowest, speed < 100 ? 0.025 : 0) << speed;
      w.world.removeRigidBody(&body);
    }
  });
}

TEST(ConvexOnLevelGround, ClimbsOutOfAnOverlap) {
  forEachStanceAndGround([](World& w, const Stance& stance) {
    btRigidBody& body = addInStance(w, stance, {0.23, 0.02, -0.6 * stance.height});
    btRigidBody& halfSunk = addInStance(w, stance, {-0.77, 1.02, -stance.height});
    w.run(2);
    EXPECT_NEAR(heightOf(body), stance.height, 5e-4);
    EXPECT_GT(heightOf(halfSunk), 0.045);
  });
}

TEST(ConvexOnLevelGround, BouncesByItsRestitution) {
  forEachStanceAndGround([](World& w, const Stance& stance) {
    if (stance.name == "lying cone") return;
    w.world.getCollisionObjectArray()[0]->setRestitution(1);
    btRigidBody& body = addInStance(w, stance, {0.1, 0.2, 1});
    body.setRestitution(0.6f);
    body.setFriction(0);
    double rebound = 0;
    w.run(0.6, [&] { rebound = std::max<double>(rebound, body.getLinearVelocity().z()); });
    EXPECT_NEAR(rebound / std::sqrt(2 * kGravity), 0.6, 0.06);
  });
}

TEST(ConvexOnLevelGround, FallsAsleepAfterATumble) {
  Random random(2);
  forEachStanceAndGround([&](World& w, const Stance& stance) {
    btRigidBody& body = w.add(stance.shape, 1, at(0, 0, 0.3) * random.pose(0.1));
    body.forceActivationState(ACTIVE_TAG);
    body.setDamping(0.3f, 0.8f);
    w.run(8);
    EXPECT_FALSE(body.isActive());
    EXPECT_GT(heightOf(body), 0.048);
  });
}

}  // namespace
}  // namespace octobb::test
