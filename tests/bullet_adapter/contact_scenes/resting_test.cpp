#include "workshop.h"

namespace octobb::test {
namespace {

parts::Part cubeOf(double side) { return parts::box(Vec3::Constant(side)); }

TEST(Resting, TwoMovingCubesStack) {
  Workshop shop;
  shop.fixSlab(1, 4);
  const MeshBody &lower = shop.put(cubeOf(0.1), at(0, 0, 0.1)),
                 &upper = shop.put(cubeOf(0.1), at(0, 0, 0.25));
  shop.play(3);
  EXPECT_NEAR(heightOf(lower), 0.05, 0.1 * kMm);
  EXPECT_NEAR(heightOf(upper), 0.15, 0.1 * kMm);
}

// Friction carries them, and the solver starts it from nothing in every step.
TEST(Resting, NestedCupsDoNotCreep) {
  constexpr double kSlope = 0.27, kWall = 2 * kMm, kBase = 25 * kMm, kHeight = 60 * kMm;
  const Eigen::Vector2d outline[] = {{0, 0},
                                     {kBase, 0},
                                     {kBase + kSlope * kHeight, kHeight},
                                     {kBase + kSlope * kHeight - kWall, kHeight},
                                     {kBase + kSlope * kWall - kWall, kWall},
                                     {0, kWall}};
  for (const std::uint32_t sides : {32, 37, 44}) {
    const Shape cup = gridShape(sides, 5, [&](std::uint32_t side, std::uint32_t k) -> Vec3 {
      const double angle = 2 * kPi * (side % sides) / sides, radius = outline[k].x();
      return {radius * std::cos(angle), radius * std::sin(angle), outline[k].y()};
    });
    Workshop shop;
    shop.friction = 0.2;
    shop.fixSlab(1, 4);
    const MeshBody* top = nullptr;
    for (int i = 0; i < 4; ++i) {
      top = &shop.put({cup.vertices, cup.triangles}, at(0, 0, i * (kWall / kSlope + kMm)));
    }
    shop.play(1);
    const btVector3 rim = bt(kBase, 0, kHeight / 2), start = top->getWorldTransform()(rim);
    shop.play(1);
    EXPECT_LT(start.distance(top->getWorldTransform()(rim)), 0.05 * kMm) << sides;
  }
}

TEST(Resting, APartThatIsPushedALittleStaysThere) {
  Workshop shop;
  shop.fixSlab(1, 4);
  MeshBody& cube = shop.put(cubeOf(0.1), at(0, 0, 0.05));
  shop.play(0.2);
  // It just overcomes the friction.
  shop.play(0.3, [&] { cube.applyCentralForce(bt(0.501 * kGravity * cube.getMass(), 0, 0)); });
  const double pushedTo = placeOf(cube).x();
  shop.play(1);
  EXPECT_GT(pushedTo, 0.2 * kMm);
  EXPECT_NEAR(placeOf(cube).x(), pushedTo, 0.05 * kMm);
}

// Before the solver has acted, the cube is a little slower than the tray in every step.
TEST(Resting, ATrayThatSpeedsUpGentlyCarriesADampedCubeExactly) {
  Workshop shop;
  btRigidBody& tray = shop.addKinematic(shop.shapeOf(boxShape({-1, -1, -0.1}, {1, 1, 0})));
  tray.setFriction(1);
  MeshBody& cube = shop.put(cubeOf(0.1), at(0, 0, 0.05));
  cube.setDamping(0.3f, 0);
  shop.play(0.2);
  int steps = 0;
  shop.play(2, [&] {
    EXPECT_NEAR(placeOf(cube).x(), placeOf(tray).x(), 0.05 * kMm);
    const double time = ++steps / 240.0;
    tray.setWorldTransform(toBtTransform(at(0.1 * time * time, 0, 0)));
  });
}

TEST(Resting, NoMarginHoldsSmallPartsApart) {
  Workshop shop;
  shop.fixSlab(1, 4);
  const MeshBody& left = shop.put(cubeOf(10 * kMm), at(-6 * kMm, 0, 6 * kMm));
  const MeshBody& right = shop.put(cubeOf(10 * kMm), at(6 * kMm, 0, 6 * kMm));
  shop.play(1);
  EXPECT_NEAR(heightOf(left), 5 * kMm, 0.01 * kMm);
  EXPECT_NEAR(placeOf(right).x() - placeOf(left).x(), 12 * kMm, 0.01 * kMm);
  EXPECT_FALSE(touching(shop.dispatcher, left, right));
}

TEST(Resting, AFinelyCutRingIsKeptInABinOfFewTriangles) {
  Workshop shop;
  shop.friction = 0.1;
  shop.fix(parts::bin({0.1, 0.1, 0.1}, 4 * kMm, 0));
  const Shape shape = torusShape(0.02, 0.005, 48);
  MeshBody& ring = shop.put({shape.vertices, shape.triangles}, at(0, 0, 0.01));
  ring.setLinearVelocity(bt(1, 0.6, 0));
  shop.play(1, [&] {
    EXPECT_LT(placeOf(ring).head<2>().cwiseAbs().maxCoeff(), 0.025 + 0.2 * kMm);
    EXPECT_GT(heightOf(ring), 0.005 - 0.1 * kMm);
  });
  EXPECT_NEAR(heightOf(ring), 0.005, 0.1 * kMm);
}

TEST(Resting, SeamsAndCracksDoNotKickASlidingCube) {
  for (const double crack : {0.0, 1e-6}) {
    Workshop shop;
    shop.friction = 0;
    Shape floor = floorShape(4, 20).soup();
    Random random(1);
    for (Vec3& vertex : floor.vertices) vertex += random.point(crack);
    shop.fix({floor.vertices, floor.triangles});
    MeshBody& cube = shop.put(cubeOf(0.1), at(-1, 0.03, 0.05));
    cube.setLinearVelocity(bt(2, 0, 0));
    shop.play(1, [&] {
      EXPECT_NEAR(heightOf(cube), 0.05, 0.1 * kMm);
      for (int i = 0; i < shop.dispatcher.getNumManifolds(); ++i) {
        const btPersistentManifold& manifold = *shop.dispatcher.getManifoldByIndexInternal(i);
        for (int k = 0; k < manifold.getNumContacts(); ++k) {
          const btManifoldPoint& point = manifold.getContactPoint(k);
          const bool pushes = crack == 0 || point.getAppliedImpulse() > 0;
          EXPECT_TRUE(!pushes || std::abs(point.m_normalWorldOnB.z()) > 0.9999);
        }
      }
    });
    EXPECT_NEAR(placeOf(cube).x(), 1, 0.002);
  }
}

TEST(Resting, ACubeTipsOffAnEdgeOnlyIfItsCentreOverhangs) {
  for (const double overhang : {-0.1, 0.1}) {
    Workshop shop;
    shop.fixSlab(10, 1);
    const MeshBody& cube = shop.put(cubeOf(1), at(5 + overhang, 0, 0.499));
    shop.play(2.5);
    EXPECT_EQ(heightOf(cube) < 0, overhang > 0);
  }
}

TEST(Resting, SmallWashersStackFarFromTheOrigin) {
  Workshop shop;
  const Pose far = at(12, 12, 10);
  shop.fixSlab(1, 10, far);
  const MeshBody* top = nullptr;
  for (int i = 0; i < 3; ++i) {
    top = &shop.put(parts::washer(3.2 * kMm, 7 * kMm, 0.5 * kMm),
                    far * turned(3, {1, 1.0 * i, 0}, {0, 0, (1 + 1.5 * i) * kMm}));
  }
  shop.play(1.5);
  EXPECT_NEAR(heightOf(*top) - 10, 1.25 * kMm, 0.02 * kMm);
}

TEST(Resting, ALorryWheelRolls) {
  Workshop shop;
  shop.fixSlab(30, 30);
  MeshBody& wheel =
      shop.put(parts::washer(0.6, 1, 0.3, 256), turned(90, Vec3::UnitX(), {-10, 0, 0.5}));
  wheel.setLinearVelocity(bt(5, 0, 0));
  wheel.setAngularVelocity(bt(0, 10, 0));
  shop.play(2, [&] { EXPECT_NEAR(heightOf(wheel), 0.5, 0.5 * kMm); });
  EXPECT_NEAR(wheel.getLinearVelocity().x(), 5, 0.25);
}

TEST(Resting, ASheetLiesOnASheet) {
  Workshop shop;
  const Shape floor = floorShape(2, 5), leaf = floorShape(0.2, 2);
  shop.fix({floor.vertices, floor.triangles});
  const MeshBody& body =
      shop.put({leaf.vertices, leaf.triangles}, turned(10, {1, 2, 0}, {0, 0, 0.1}), 1);
  shop.play(2);
  EXPECT_NEAR(heightOf(body), 0, 0.1 * kMm);
}

TEST(Resting, FrictionHoldsBelowItsAngleAndSlipsAbove) {
  for (const double excess : {-0.04, 0.04}) {
    Workshop shop;
    shop.fixSlab(2, 8);
    const MeshBody& block = shop.put(parts::box({0.05, 0.04, 0.02}), at(-0.5, 0, 0.01));
    const double slope = std::atan(shop.friction) + excess;
    shop.world.setGravity(kGravity * bt(std::sin(slope), 0, -std::cos(slope)));
    shop.play(1);
    const double speed = kGravity * (std::sin(slope) - shop.friction * std::cos(slope));
    EXPECT_NEAR(block.getLinearVelocity().x(), std::max(0.0, speed), 0.02);
  }
}

TEST(Resting, ACubeReboundsAsItsRestitutionSays) {
  Workshop shop;
  shop.fixSlab(1, 4).setRestitution(1);
  MeshBody& cube = shop.put(cubeOf(0.02), at(0, 0, 0.21));
  cube.setRestitution(0.6f);
  shop.play(0.25);
  double top = 0;
  shop.play(0.2, [&] { top = std::max(top, heightOf(cube) - 0.01); });
  EXPECT_NEAR(top, 0.36 * 0.2, 0.008);
}

TEST(Resting, AWasherBearsAHundredTimesItsMass) {
  Workshop shop;
  shop.fixSlab(1, 4);
  const MeshBody& washer = shop.put(parts::washer(10 * kMm, 20 * kMm, 2 * kMm), {});
  const double side = std::cbrt(100 * washer.getMass() / parts::kSteelDensity);
  const MeshBody& block = shop.put(cubeOf(side), at(0, 0, 2 * kMm + side / 2));
  shop.play(2);
  EXPECT_NEAR(heightOf(block) - side / 2, 2 * kMm, 0.3 * kMm);
}

}  // namespace
}  // namespace octobb::test
