// Bodies that cover half their size in a step, and are set spinning by what they strike.
#include <octobb/contacts.h>

#include "bullet_adapter/test_world.h"

namespace octobb::test {
namespace {

// Each has its top at zero, and its obstacle near the origin.
Shape obstacle(int kind, Random& random) {
  if (kind == 0) return holedBlock(6, random.between(0.03, 0.3), 1).moved(at(0, 0, -0.5));
  Shape shape = boxShape({-3, -3, kind == 1 ? -0.04 : -1}, {0, 3, 0});
  if (kind == 1) shape.add(boxShape({-3, -3, -1}, {3, 3, -0.4}));
  if (kind == 2) shape.add(boxShape({0, -3, -1}, {3, 3, -random.between(0.002, 0.1)}));
  if (kind == 3) shape.add(boxShape({random.between(0.005, 0.15), -3, -1}, {3, 3, 0}));
  return shape;
}

// Throws a block at a hole, a table's edge, a step or a slot. Returns how deep it gets.
double deepestOverlap(const Vec3& half, bool isMesh, int seed) {
  Random random(seed);
  const Shape ground = obstacle(seed % 4, random), block = boxShape(-half, half);
  World w;
  w.add(w.shapeOf(ground)).setRestitution(1);
  const Vec3 velocity(random.between(-8, 8), 0, -random.between(0, 5));
  const Vec3 start = random.point(0.1) + Vec3(0, 0, half.norm() + 0.1) - 0.08 * velocity;
  btRigidBody& body = w.add(isMesh ? w.shapeOf(block) : w.make<btBoxShape>(toBtVector(half)), 1,
                            {random.pose(1).rotation, start});
  body.setLinearVelocity(toBtVector(velocity));
  body.setAngularVelocity(toBtVector(random.point(10)));
  body.setFriction(btScalar(random.between(0, 1)));
  body.setRestitution(seed % 5 == 0 ? 0.5f : 0);
  const Mesh blockMesh = block.mesh(), groundMesh = ground.mesh();
  double deepest = 0;
  w.run(0.4, [&] {
    const Pose pose = toOctobb(body.getWorldTransform());
    deepest = std::max(deepest, interference(blockMesh, pose, groundMesh, {}).depth);
  });
  return deepest;
}

TEST(Throws, SeldomSinkIntoEdgesAndRims) {
  for (const Vec3& half : {Vec3(0.1, 0.1, 0.1), Vec3(0.2, 0.05, 0.02)}) {
    for (const bool isMesh : {true, false}) {
      int deepThrows = 0;
      for (int seed = 0; seed < 200; ++seed) {
        const double deepest = deepestOverlap(half, isMesh, seed);
        EXPECT_LT(deepest, 0.05) << seed;
        deepThrows += int(deepest > 0.01);
      }
      EXPECT_LE(deepThrows, 4) << half.transpose() << (isMesh ? " mesh" : " box");
    }
  }
}

// Its far end takes a light blow, and its near end hangs over an edge and is not held.
TEST(Throws, APlankThatFallsFlatAcrossAnEdgeStaysOut) {
  const Shape table = boxShape({0, -3, -1}, {3, 3, 0});
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    World w;
    w.add(w.shapeOf(table));
    const Vec3 place(random.between(0.1, 0.17), 0, random.between(0.025, 0.03));
    btRigidBody& plank =
        w.add(w.make<btBoxShape>(bt(0.2, 0.05, 0.02)), 1, turned(1, Vec3::UnitY(), place));
    const double fall = random.between(1, 4);
    plank.setLinearVelocity(bt(0, 0, -fall));
    plank.setAngularVelocity(bt(0, -fall / 0.2, 0));
    w.run(0.1, [&] { EXPECT_GT(heightOf(plank), 0.01) << i; });
  }
}

TEST(Throws, MaterialsOutOfAllRangeDoNoHarm) {
  for (const btScalar value : {btScalar(-1), SIMD_INFINITY, btScalar(NAN)}) {
    World w;
    w.addFloor(Form::kMesh, 20);
    btRigidBody& bystander = w.add(w.shapeOf(cubeShape(0.2)), 1, at(5, 5, 0.1));
    btRigidBody& body = w.add(w.shapeOf(cubeShape(0.2)), 1, turned(30, Vec3::UnitY(), {0, 0, 0.2}));
    w.world.getCollisionObjectArray()[0]->setRestitution(1);
    body.setFriction(value);
    body.setRestitution(value);
    body.setLinearVelocity(bt(4, 0, -4));
    w.world.getSolverInfo().m_minimumSolverBatchSize = 1;
    w.run(0.2);
    EXPECT_NEAR(heightOf(bystander), 0.1, 1e-3) << value;
  }
}

}  // namespace
}  // namespace octobb::test
