// At Bullet's defaults, 60 Hz and ten iterations, and from bad starts.

#include <octobb/contacts.h>

#include "workshop.h"

namespace octobb::test {
namespace {

// The furthest that the top of five boxes strays.
double swayOfStack(Engine engine, double side, double disorder) {
  World world(engine);
  const auto boxOf = [&](const Vec3& half) {
    return engine == Engine::kStock ? world.make<btBoxShape>(toBtVector(half))
                                    : world.shapeOf(boxShape(-half, half));
  };
  world.add(boxOf(Vec3(10, 10, 0.5) * side), 0, at(0, 0, -side / 2));
  Random random(2);
  const btRigidBody* top = nullptr;
  for (int i = 0; i < 5; ++i) {
    const Vec3 place = Vec3(random.between(-1, 1) * disorder / 25, 0, 1.002 * (i + 0.5)) * side;
    top = &world.add(boxOf(Vec3::Constant(side / 2)), 1,
                     turnedAboutZ(disorder * random.between(0, 90), place));
  }
  const Vec3 start = placeOf(*top);
  double sway = 0;
  world.run(5, [&] { sway = std::max(sway, (placeOf(*top) - start).norm()); });
  return sway;
}

TEST(Rough, AStackOfMeshBoxesDoesAsWellAsOneOfBoxShapes) {
  for (const double side : {1.0, 0.2}) {
    for (const double disorder : {0.0, 1.0}) {
      EXPECT_LT(swayOfStack(Engine::kOctobb, side, disorder),
                std::max(swayOfStack(Engine::kStock, side, disorder), 0.02 * side));
    }
  }
}

TEST(Rough, NothingFallsThroughASheet) {
  const parts::Part kinds[] = {parts::washer(3.2 * kMm, 7 * kMm, 0.5 * kMm, 16),
                               parts::openSpanner(16 * kMm, 0.15, 6 * kMm),
                               parts::box({0.3, 0.2, 0.5 * kMm}), parts::torus(0.02, 0.004, 12)};
  World world;
  world.addFloor(Form::kMesh, 20, 1);
  Random random(4);
  std::vector<std::unique_ptr<MeshBody>>& bodies =
      *world.make<std::vector<std::unique_ptr<MeshBody>>>();
  for (int i = 0; i < 24; ++i) {
    const Pose place = at(0.7 * i - 8, 1, random.between(0.3, 2));
    bodies.push_back(makeRigidBody(kinds[i % 4], parts::kSteelDensity, place * random.pose(0)));
    world.world.addRigidBody(bodies.back().get());
  }
  world.run(4);
  for (const auto& body : bodies) {
    EXPECT_GT(heightOf(*body), 0);
    EXPECT_LT(body->getLinearVelocity().length(), 0.1);
  }
}

TEST(Rough, ShimsAtTenMetresASecondDoNotPassAThinPlate) {
  Workshop shop;
  shop.world.setGravity(bt(0, 0, 0));
  shop.fix(parts::box({2, 1, 1 * kMm}, {20, 10, 1}));
  Random random(5);
  std::vector<MeshBody*> shims;
  for (int i = 0; i < 12; ++i) {
    const Pose place = at(0.15 * i - 0.8, 0, random.between(0.1, 0.15));
    shims.push_back(&shop.put(parts::box(Vec3(30, 20, 1) * kMm), place * random.pose(0)));
    shims.back()->setLinearVelocity(bt(0, 0, -10));
  }
  shop.play(0.1);
  for (const MeshBody* shim : shims) {
    EXPECT_GT(heightOf(*shim), 0);
    EXPECT_LT(shim->getLinearVelocity().length(), 10);
  }
}

TEST(Rough, AThinKinematicTrayCarriesACubeUp) {
  for (const int substeps : {1, 4}) {
    World world;
    btRigidBody& tray = world.addKinematic(world.shapeOf(boxShape({-1, -1, -0.001}, {1, 1, 0})));
    btDefaultMotionState& motion = *world.make<btDefaultMotionState>();
    tray.setMotionState(&motion);
    const btRigidBody& cube = world.add(world.shapeOf(cubeShape(0.01)), 0.01, at(0, 0, 0.005));
    const auto step = btScalar(1.0 / 64 / substeps);
    for (int frame = 0; frame <= 30; ++frame) {
      motion.setWorldTransform(toBtTransform(at(0, 0, frame * 0.5 / 64)));
      world.world.stepSimulation(btScalar(1.0 / 64), substeps, step);
      EXPECT_NEAR(heightOf(cube) - heightOf(tray), 0.005, 0.2 * kMm);
    }
  }
}

TEST(Rough, AStruckCubeDoesNotPassTheWallBehindIt) {
  for (int i = 0; i < 8; ++i) {
    World world;
    world.world.setGravity(bt(0, 0, 0));
    world.add(world.shapeOf(boxShape({0, -1, -1}, {0.002, 1, 1})));
    btCollisionShape* cube = world.shapeOf(cubeShape(0.02));
    const btRigidBody& struck = world.add(cube, 0.06, at(-0.013, 0, 0));
    world.add(cube, 0.06, at(-0.2 - 0.007 * i, 0, 0)).setLinearVelocity(bt(4, 0, 0));
    world.run(0.3, [&] { EXPECT_LT(placeOf(struck).x(), -0.005); });
  }
}

TEST(Rough, ASheetPlacedExactlyOnAnotherStaysThere) {
  World world;
  world.addFloor(Form::kMesh);
  const btRigidBody& leaf = world.add(world.shapeOf(floorShape(0.2, 1)), 0.1, at(0.3, 0.2, 0));
  world.run(1);
  EXPECT_NEAR(heightOf(leaf), 0, 0.1 * kMm);
}

TEST(Rough, TangledToolsComeApartGently) {
  const parts::Part kinds[] = {parts::ringSpanner(16 * kMm, 0.1, 6 * kMm), parts::gear({}),
                               parts::hexNut(0.03, 0.018, 0.016), parts::torus(0.02, 0.004, 12)};
  Random random(6);
  for (int i = 0; i < 8; ++i) {
    Workshop shop;
    shop.world.setGravity(bt(0, 0, 0));
    const MeshBody& a = shop.put(kinds[i % 4], random.pose(8 * kMm));
    const MeshBody& b = shop.put(kinds[i / 2], random.pose(8 * kMm));
    shop.play(0.5, [&] { EXPECT_LT((a.getLinearVelocity() - b.getLinearVelocity()).length(), 1); });
    EXPECT_LT(interference(a.shape().mesh(), a.meshPose(), b.shape().mesh(), b.meshPose()).depth,
              0.1 * kMm);
  }
}

TEST(Rough, ACubeSpawnedFlushInsideAnotherComesOut) {
  Workshop shop;
  shop.fix(parts::box({1, 1, 1}));
  const MeshBody& cube = shop.put(parts::box({1, 1, 1}), at(0, 0, 0.8));
  shop.play(2);
  EXPECT_TRUE(placeOf(cube).isApprox(Vec3(0, 0, 1), 2e-3));
}

// At Bullet's defaults it wedges and sinks in, and the first way out leads into the other block.
TEST(Rough, APlankThatFallsAcrossASlotStaysOutOfTheBlocks) {
  Shape blocks = boxShape({-3, -3, -1}, {0, 3, 0});
  blocks.add(boxShape({0.08, -3, -1}, {3, 3, 0}));
  const Mesh solid = blocks.mesh();
  World w;
  w.add(w.shapeOf(blocks));
  btCollisionShape* plank = w.shapeOf(boxShape({-0.2, -0.05, -0.02}, {0.2, 0.05, 0.02}));
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    Pose pose = random.pose(0.1);
    pose.position.z() = random.between(0.3, 1.5);
    btRigidBody& body = w.add(plank, 1, pose);
    double least = 0;
    w.run(1.5, [&] { least = std::min(least, signedDistance(solid, {}, placeOf(body))); });
    EXPECT_GT(least, -0.02) << i;
    w.world.removeRigidBody(&body);
  }
}

}  // namespace
}  // namespace octobb::test
